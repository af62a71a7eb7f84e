// What a change would do to the files that people read, without assay's own bookkeeping.

import { groupsOf } from '../lib/base/groups.ts';
import { AGENTS_FOLDER } from '../model/paths.ts';
import type { Step } from '../model/plan/plan.ts';
import { lessonsAt } from '../snapshot/indexes.ts';
import { formatOf } from '../snapshot/record-formats.ts';
import { containerAt } from '../stores/store.ts';
import { readShared } from '../workspace/system/disk.ts';
import type { Caller } from './caller.ts';
import type { Change } from './change.ts';
import type { FormerRule } from './grounding/former-rules.ts';

interface FileChange {
  path: string;
  /** Null where the file does not exist. */
  before: string | null;
  after: string | null;
}

export interface Preview {
  files: FileChange[];
  /** What a diff does not show, in sentences. */
  effects: string[];
  warnings: string[];
  /** For a rule that someone else has reworded: what it said before. */
  former?: FormerRule;
}

function fileChangeOf({ workspace, snapshot }: Caller, path: string, steps: readonly Step[]): FileChange {
  const [first] = steps;
  const current = () => containerAt(snapshot, path)?.file ?? readShared(workspace.root, path);
  const before = (first?.kind === 'file' ? first.before : current())?.text ?? null;
  const after = steps.reduce((text, step) => {
    if (step.kind === 'file')
      return step.after && (step.isLink ? `a link to ${step.after.text}` : step.after.text);
    return step.kind === 'records' ? formatOf(step).write(text, step.changes) : text;
  }, before);
  return { path, before, after };
}

export function previewOf(caller: Caller, { plan, warnings }: Change, effects: string[] = []): Preview {
  const { workspace, snapshot } = caller;
  const isBookkeeping = (path: string) =>
    path.startsWith(workspace.stateFolder) ||
    (path.startsWith(`${AGENTS_FOLDER}/`) &&
      !path.startsWith(`${AGENTS_FOLDER}/skills/`) &&
      lessonsAt(snapshot, path).length === 0);
  const files = [...groupsOf(plan.steps, ({ path }) => path)]
    .filter(([path]) => !isBookkeeping(path))
    .map(([path, steps]) => fileChangeOf(caller, path, steps))
    .filter(({ before, after }) => before !== after)
    // The file that is changed says more than one that is new.
    .sort((a, b) => Number(a.before === null) - Number(b.before === null));
  return { files, effects, warnings };
}
