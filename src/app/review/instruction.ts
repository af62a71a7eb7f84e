// The dialogs for promoting an item into an instruction file: file, heading, confirmation.

import { andList, joinParts, plural, quote } from '../../lib/text/words.ts';
import { promoteIntoFile } from '../../operations/review/instruction.ts';
import { headingsIn, instructionFilesIn } from '../../rules/review/insertion.ts';
import { whyNotInstruct } from '../../rules/review/instruction.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import { isKnowledge, type Snapshot } from '../../snapshot/snapshot.ts';
import { containerAt } from '../../stores/store.ts';
import { loadedRuleFileOf } from '../conversations/destination.ts';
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

/** Asks for a heading of a file, or a new one. The cursor starts on the heading that holds `line`. */
export function askHeading(
  app: App,
  snapshot: Snapshot,
  path: string,
  then: (heading: string) => unknown,
  line = 0,
): void {
  const askNew = () => openPrompt(app, `A new heading in ${path}`, (text) => then(text.trim()));
  const headings = headingsIn(snapshot, path);
  const options = headings.map(({ name, address, node }) => ({
    label: '  '.repeat(node.level - 1) + name,
    run: () => then(address),
  }));
  const cursor = Math.max(
    0,
    headings.findLastIndex(({ lines }) => lines[0] <= line),
  );
  openMenu(
    app,
    `Under which heading of ${path}?`,
    [...options, { label: 'a new heading…', run: askNew }],
    cursor,
  );
}

function describeFile(snapshot: Snapshot, path: string): string {
  const rules = lessonsAt(snapshot, path);
  const readers = andList([...new Set(rules[0]?.loading?.meantFor)]);
  return containerAt(snapshot, path)
    ? joinParts([readers && `for ${readers}`, plural(rules.length, 'rule')])
    : 'new';
}

/** The cursor starts on the file that the user's agent loads. */
export function askFile(app: App, state: State, title: string, then: (path: string) => unknown): void {
  const paths = instructionFilesIn(state.snapshot);
  const options = paths.map((path) => ({
    label: path,
    hint: describeFile(state.snapshot, path),
    run: () => then(path),
  }));
  chooseAmong(app, title, options, Math.max(0, paths.indexOf(loadedRuleFileOf(state) ?? '')));
}

export function askInstructionFile(app: App, state: State): void {
  const caller = callerOf(app);
  const item = selectedKnowledge(state);
  askFile(app, state, `Promote ${quote(item.title)} into`, (path) =>
    askHeading(app, state.snapshot, path, async (heading) =>
      confirmAndCommit(app, await promoteIntoFile(caller, item, path, heading), {
        title: `Add this to ${[path, heading].filter(Boolean).join(' › ')}?`,
      }),
    ),
  );
}
