// The sections that assay writes into AGENTS.md and CLAUDE.md.

import type { Plan, Step } from '../../model/plan/plan.ts';
import {
  type AgentFile,
  describeExport,
  exportedRequest,
  exportSteps,
  sectionSteps,
} from '../../rules/context/export.ts';
import { LEARN_SECTION, learnExportSteps } from '../../rules/context/learn-export.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { floorFor } from '../../rules/learn/records.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import { exportTargets, readAgentFile, silencingWarnings } from '../../workspace/project/agent-files.ts';
import { agentName } from '../../workspace/system/environment.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import { askedOnScreen, type Question } from '../questions.ts';
import { completeRequest } from './assembly.ts';

interface Destination {
  /** By default, where the section is, or else the first file that exists. */
  file?: string;
  remove?: boolean;
}

interface Section {
  name: string;
  /** The file as a summary names it. */
  describe(file: AgentFile): string;
  stepsFor(file: AgentFile): Step[];
  questionsFor?(file: AgentFile): Question[];
}

function writeSection(caller: Caller, section: Section, { file, remove }: Destination): Change {
  const { root } = caller.workspace;
  const files = file ? [readAgentFile(root, file)] : exportTargets(root, section.name);
  const names = files.map((each) => (remove ? each.path : section.describe(each))).join(' and ');
  const plan: Plan = {
    role: 'decision',
    action: 'export',
    summary: remove
      ? `Removed the ${section.name} from ${names}`
      : `Exported the ${section.name} to ${names}`,
    subjects: [],
    steps: files.flatMap((each) =>
      remove ? sectionSteps(each, section.name, {}, null) : section.stepsFor(each),
    ),
  };
  if (remove) return changeIfAny(caller, plan, `${names} has no exported section.`);
  return changeIfAny(caller, plan, `${names} is up to date.`, {
    questions: section.questionsFor?.(files[0] as AgentFile),
    warnings: silencingWarnings(root, files),
  });
}

/** What is not given stays as the file's section was last exported. */
export async function exportContext(
  caller: Caller,
  given: Partial<ContextRequest> & Destination,
): Promise<Change> {
  const snapshot = await caller.read(...ALL_AREAS).then(() => caller.ground());
  const requestOf = (file: AgentFile) => completeRequest(snapshot, given, exportedRequest(file));
  const section: Section = {
    name: 'context',
    describe: (file) => `${file.path} (${describeExport(requestOf(file))})`,
    stepsFor: (file) => exportSteps(snapshot, file, requestOf(file), caller.actor.now),
    questionsFor: (file) =>
      askedOnScreen('preview', [
        `For ${describeExport(requestOf(file))}.`,
        'It goes into a marked section, which every later decision refreshes. The rest of the file stays as it is.',
      ]),
  };
  return writeSection(caller, section, given);
}

/** Exports the learn records that have been read, down to this agent's confidence floor. */
export async function exportLearnings(
  caller: Caller,
  given: { agent?: string } & Destination,
): Promise<Change> {
  const snapshot = await caller.read('rejected');
  const floor = floorFor(snapshot, given.agent ?? agentName());
  const section: Section = {
    name: LEARN_SECTION,
    describe: ({ path }) => path,
    stepsFor: (file) => learnExportSteps(snapshot, file, floor, caller.actor.now),
  };
  return writeSection(caller, section, given);
}
