// The keys for an item's references to the code.

import { plural } from '../../lib/text/words.ts';
import { fixAlertsOf, waiveAlerts } from '../../operations/grounding/corrections.ts';
import { diffOf, filesToOpen, openInEditor } from '../../operations/grounding/references.ts';
import { changesSince, uniqueByPath } from '../../rules/grounding/evidence.ts';
import { labelOf, whyNoFix } from '../../rules/review/corrections.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { LESSON_SCREENS, needsCodebase, onScreens, withTitle } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { pickedItems, selectedKnowledge, selectedRow } from '../lists/selectors.ts';
import { type App, clearPicks, notify } from '../state/app.ts';
import { chooseAmong, setDialog } from '../state/ask.ts';
import type { State } from '../state/state.ts';

/** Builds an action's `blocked` from a reason that is worded to follow the selected item's title. */
const blockedBy = (reasonOf: (item: Knowledge, state: State) => string | null) => (state: State) => {
  const row = selectedRow(state);
  if (!isKnowledge(row)) return 'Nothing is selected.';
  return needsCodebase(state) ?? withTitle(row, reasonOf(row, state));
};

function fix(app: App, state: State): Promise<void> {
  const picked = pickedItems(state).filter(isKnowledge);
  const items = picked.length > 0 ? picked : [selectedKnowledge(state)];
  return confirmAndCommit(app, fixAlertsOf(callerOf(app), items), { after: () => clearPicks(app) });
}

function whyNoFixNow(state: State): string | null {
  if (state.picked.size === 0) return blockedBy(whyNoFix)(state);
  const canFix = pickedItems(state).some((item) => isKnowledge(item) && whyNoFix(item) === null);
  return canFix ? null : 'None of the marked has a fix that is sure.';
}

function askWaive(app: App, state: State): unknown {
  const [caller, item] = [callerOf(app), selectedKnowledge(state)];
  const optionFor = (label: string, name?: string) => ({
    label,
    run: () => confirmAndCommit(app, waiveAlerts(caller, item, name)),
  });
  const options = uniqueByPath(item.proofs ?? []).map((proof) => optionFor(labelOf(proof), proof.path));
  if (options.length > 1) options.push(optionFor('all of them'));
  return chooseAmong(app, 'Which is right as it stands?', options);
}

async function showChanges(app: App, state: State): Promise<void> {
  const caller = callerOf(app);
  const changes = changesSince(caller.snapshot, selectedKnowledge(state));
  if (!changes) return;
  const title = `${plural(changes.commits.length, 'commit')} since it was ${changes.since}`;
  setDialog(app, { kind: 'info', title, lines: await diffOf(caller, changes), scroll: 0, isDiff: true });
}

function openFile(app: App, state: State): unknown {
  const caller = callerOf(app);
  const options = filesToOpen(caller, selectedKnowledge(state)).map((opening) => ({
    label: opening.line > 1 ? `${opening.path}:${opening.line}` : opening.path,
    hint: opening.what,
    run: () => app.terminal.lend(() => openInEditor(caller, opening)),
  }));
  return options.length > 0
    ? chooseAmong(app, 'Open in the editor', options)
    : notify(app, 'info', 'It has no source note here, and names no file.');
}

export const CHECK = onScreens(LESSON_SCREENS, [
  {
    id: 'follow-move',
    keys: ['F'],
    label: 'fix',
    description: 'Fix what is proved wrong, where the answer is sure: a new path, name or version',
    todos: ['entry', 'lesson'],
    decides: true,
    isBulk: true,
    blocked: whyNoFixNow,
    run: fix,
  },
  {
    id: 'waive',
    keys: ['W'],
    label: 'it is right',
    description: 'Say that the text is right as it stands, which ends its alert',
    todos: ['entry', 'lesson'],
    decides: true,
    blocked: blockedBy(({ proofs }) => (proofs ? null : 'says nothing that is proved wrong.')),
    run: askWaive,
  },
  {
    id: 'show-changes',
    keys: ['H'],
    label: 'changes',
    isMinor: true,
    description: 'Show what has changed in the files that it names, since it was written or kept',
    blocked: blockedBy((item, { snapshot }) =>
      changesSince(snapshot, item) ? null : 'names no file that has changed since.',
    ),
    run: showChanges,
  },
  {
    id: 'open-file',
    keys: ['O'],
    description: 'Open its file at its line, its source note, or a file that it names',
    todos: ['entry', 'lesson'],
    blocked: blockedBy(() => null),
    run: openFile,
  },
]);
