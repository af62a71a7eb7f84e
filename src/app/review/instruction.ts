// The dialogs for promoting an item into an instruction file: file, heading, confirmation.

import { plural, quote } from '../../lib/text/words.ts';
import type { Caller } from '../../operations/caller.ts';
import { promoteIntoFile } from '../../operations/review/instruction.ts';
import { headingsIn, instructionFilesIn } from '../../rules/review/insertion.ts';
import { whyNotInstruct } from '../../rules/review/instruction.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { containerAt } from '../../stores/store.ts';
import { withTitle } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { selectedKnowledge, selectedRow } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import { chooseAmong, openMenu, openPrompt } from '../state/ask.ts';
import type { State } from '../state/state.ts';

export function whyNoInstruction(state: State): string | null {
  const row = selectedRow(state);
  if (!isKnowledge(row)) return 'Nothing is selected.';
  return withTitle(row, whyNotInstruct(state.snapshot, row, 'screen'));
}

function askHeading(app: App, caller: Caller, item: Knowledge, path: string): void {
  const promote = async (heading: string) =>
    confirmAndCommit(app, await promoteIntoFile(caller, item, path, heading), {
      title: `Add this to ${[path, heading].filter(Boolean).join(' › ')}?`,
    });
  const askNew = () => openPrompt(app, `A new heading in ${path}`, (text) => promote(text.trim()));
  const sections = headingsIn(caller.snapshot, path);
  const options = sections.map(({ name, address, node }) => ({
    label: '  '.repeat(node.level - 1) + name,
    run: () => promote(address),
  }));
  openMenu(app, `Under which heading of ${path}?`, [...options, { label: 'a new heading…', run: askNew }]);
}

export function askInstructionFile(app: App, state: State): void {
  const caller = callerOf(app);
  const item = selectedKnowledge(state);
  const options = instructionFilesIn(state.snapshot).map((path) => ({
    label: path,
    hint: containerAt(state.snapshot, path) ? plural(lessonsAt(state.snapshot, path).length, 'rule') : 'new',
    run: () => askHeading(app, caller, item, path),
  }));
  chooseAmong(app, `Promote ${quote(item.title)} into`, options);
}
