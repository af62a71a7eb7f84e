import { visibleLine } from '../../lib/text/safe-text.ts';
import { plural } from '../../lib/text/words.ts';
import { planRepair } from '../../rules/review/doctor.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import { existingAgentFiles } from '../../workspace/project/agent-files.ts';
import { findChecks } from '../../workspace/project/checks.ts';
import { ignoredFolderWarnings, missingHookWarnings } from '../../workspace/project/git-setup.ts';
import { readNotes } from '../../workspace/project/notes.ts';
import { carryOut, type Invocation, load } from '../shared/invocation.ts';
import { problemJson } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function doctor(invocation: Invocation, { fix }: { fix?: boolean }): Promise<Report> {
  const { workspace, actor } = invocation;
  await load(invocation, ...ALL_AREAS);
  const plan = fix ? planRepair(workspace.snapshot, actor) : null;
  const repair = plan && (await carryOut(invocation, plan));
  workspace.chain.refresh();
  const sources = [
    ...existingAgentFiles(workspace.root).problems,
    ...(await readNotes(workspace.root)).problems,
    ...findChecks(workspace.root, workspace.snapshot.config).problems,
  ];
  const problems = [
    ...workspace.problems(),
    ...sources.filter(({ path }) => !workspace.snapshot.faults.has(path)),
    ...workspace.journalProblems(),
  ];
  const { entries, lessons, constraints } = workspace.snapshot;
  const read = [
    plural(entries.length, 'pool entry', 'pool entries'),
    plural(lessons.length, 'Library file'),
    plural(constraints.length, 'constraint'),
  ];
  const warnings = [
    ...ignoredFolderWarnings(workspace.root),
    ...(constraints.some(({ status }) => status === 'active') ? missingHookWarnings(workspace.root) : []),
  ];
  return {
    warnings,
    json: () => ({ problems: problems.map(problemJson), warnings, fixed: repair?.json() ?? null }),
    text: () => [
      ...(repair?.text() ?? []),
      ...problems.map(({ path, message }) => visibleLine(`${path} ${message}`)),
      ...(problems.length === 0
        ? [`No problems in ${read.join(', ')}, under ${visibleLine(workspace.root)}.`]
        : []),
    ],
    failure: problems.length > 0 ? `${plural(problems.length, 'problem')} found.` : undefined,
  };
}
