// The sections that assay writes into instruction files.

import { hostsInUse, hostsNamed, INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import { findManagedBlock } from '../../lib/markdown/managed-blocks.ts';
import { andList } from '../../lib/text/words.ts';
import { AGENT_FILES } from '../../model/paths.ts';
import type { Plan, RecordsStep } from '../../model/plan/plan.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import {
  type AgentFile,
  describeExport,
  exportedRequest,
  exportSteps,
  sectionSteps,
} from '../../rules/exports/export.ts';
import { LEARN_SECTION, learnExportSteps } from '../../rules/exports/learn-export.ts';
import { floorFor } from '../../rules/learn/records.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Machine } from '../../stores/store.ts';
import { readAgentFile } from '../../workspace/project/agent-files.ts';
import { agentName } from '../../workspace/system/environment.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import { askInApp, type Question } from '../questions.ts';
import { completeRequest } from './assembly.ts';
import { filesReaching, machineAfter, missWarnings, usableAgentFiles } from './targets.ts';

interface Destination {
  /** Defaults to the files that have the section, or else those that the hosts in use load. */
  file?: string;
  /** The hosts that must load the section, through a new file if necessary. */
  host?: readonly string[];
  remove?: boolean;
}

interface ExportSection {
  name: string;
  /** Formats the file for the plan's summary. */
  describe(file: AgentFile): string;
  stepsFor(file: AgentFile): RecordsStep[];
  questionsFor?(file: AgentFile): Question[];
}

function targetsOf(machine: Machine, section: string, { file, host = [], remove }: Destination): AgentFile[] {
  const named = hostsNamed(INSTALLABLE_HOSTS, host);
  if (file) return [readAgentFile(machine.root, file)];
  const existing = usableAgentFiles(machine.root);
  const exported = existing.filter(({ content }) => findManagedBlock(content?.text ?? '', section));
  const first = existing[0] ?? readAgentFile(machine.root, AGENT_FILES[0]);
  if (remove) return exported.length > 0 ? exported : [first];
  const files =
    named.length > 0 || exported.length > 0
      ? filesReaching(named, machine, exported)
      : filesReaching(hostsInUse(machine), machine, [first], { mayCreate: false });
  return files.length > 0 ? files : [first];
}

function writeSection(caller: Caller, section: ExportSection, destination: Destination): Change {
  const { remove, host = [] } = destination;
  const machine = machineAt(caller.workspace.root);
  const files = targetsOf(machine, section.name, destination);
  const steps = files.flatMap((file) =>
    remove ? sectionSteps(file, section.name, {}, null) : section.stepsFor(file),
  );
  const names = andList(files.map((file) => (remove ? file.path : section.describe(file))));
  const plan: Plan = {
    role: 'decision',
    action: 'export',
    summary: remove
      ? `Removed the ${section.name} from ${names}`
      : `Exported the ${section.name} to ${names}`,
    subjects: [],
    steps,
  };
  if (remove) return changeIfAny(caller, plan, `${names} has no exported section.`);
  const after = machineAfter(machine, steps);
  const readers = host.length > 0 ? hostsNamed(INSTALLABLE_HOSTS, host) : hostsInUse(machine);
  return changeIfAny(caller, plan, `${names} ${files.length > 1 ? 'are' : 'is'} up to date.`, {
    questions: section.questionsFor?.(files[0] as AgentFile),
    warnings: missWarnings(readers, after, section.name),
  });
}

/** Options that are omitted keep their values from the file's last export. */
export async function exportContext(caller: Caller, options: Partial<ContextRequest> & Destination) {
  const snapshot = await caller.read(...ALL_AREAS).then(() => caller.checkAgainstCode());
  const requestOf = (file: AgentFile) => completeRequest(snapshot, options, exportedRequest(file));
  const section: ExportSection = {
    name: 'context',
    describe: (file) => `${file.path} (${describeExport(requestOf(file))})`,
    stepsFor: (file) => exportSteps(snapshot, file, requestOf(file), caller.actor.now),
    questionsFor: (file) =>
      askInApp('preview', [
        `For ${describeExport(requestOf(file))}.`,
        'It goes into a section of its own, which every later decision refreshes. The rest of the file stays as it is.',
      ]),
  };
  return writeSection(caller, section, options);
}

/** Exports the loaded learn records that meet the agent's confidence floor. */
export async function exportLearnings(caller: Caller, options: { agent?: string } & Destination) {
  const snapshot = await caller.read('rejected');
  const floor = floorFor(snapshot, options.agent ?? agentName());
  const section: ExportSection = {
    name: LEARN_SECTION,
    describe: ({ path }) => path,
    stepsFor: (file) => learnExportSteps(snapshot, file, floor, caller.actor.now),
  };
  return writeSection(caller, section, options);
}
