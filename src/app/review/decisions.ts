import { capitalize, count, plural, quote } from '../../lib/text/words.ts';
import type { Intent, Verb } from '../../model/lessons/intent.ts';
import { isRule, placeOf } from '../../model/lessons/lesson.ts';
import { PERSON_REASONS } from '../../model/lessons/reason.ts';
import type { Caller } from '../../operations/caller.ts';
import type { Change } from '../../operations/change.ts';
import { editInEditor } from '../../operations/editable.ts';
import { decide, findDecisionScope } from '../../operations/review/decisions.ts';
import { editableItem, questionsBeforeEditing } from '../../operations/review/edits.ts';
import { editableSkillFile } from '../../operations/skills/edits.ts';
import { needsPerson } from '../../rules/lists/priority.ts';
import { titleOf } from '../../rules/outline/sections.ts';
import { areCopies } from '../../rules/relations/copies.ts';
import { whyNot } from '../../rules/review/decision.ts';
import type { DecisionScope } from '../../rules/review/reach.ts';
import { describeCopy } from '../../rules/review/supersession.ts';
import { type Item, isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { SKILL_FILE } from '../../stores/skills/store.ts';
import { followActivation } from '../constraints/hook-offer.ts';
import { whyNoItem } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { askFirst, confirmAndCommit } from '../effects/changes.ts';
import { moveToId } from '../lists/navigation.ts';
import {
  copiesOf,
  cursorIndex,
  foldedUnder,
  selectedItem,
  selectedSection,
  shownRows,
  targetsOf,
} from '../lists/selectors.ts';
import { type App, clearPicks } from '../state/app.ts';
import { type MenuOption, openMenu, openPrompt } from '../state/ask.ts';
import type { Row } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { isExpanded } from '../tabs/copies.ts';
import { isGrouped } from '../tabs/library.ts';
import { offerSimilar } from './similar.ts';

/** Why a verb applies to none of the targets, or null when it applies to some. */
export function whyNotNow(state: State, verb: Verb): string | null {
  const targets = targetsOf(state);
  const [first] = targets;
  if (!first) return whyNoItem(state);
  if (targets.some((item) => !whyNot(state.snapshot, verb, item, 'screen'))) return null;
  return `${quote(first.title)} ${whyNot(state.snapshot, verb, first, 'screen')}`;
}

/** A decision in progress, on the snapshot that was shown at the key press. */
interface Pending {
  caller: Caller;
  reach: DecisionScope;
  /** Names its items in a dialog's title. */
  name: string;
}

/** Whether the item's group of copies is expanded, so that the user means this copy alone. */
const isUnfolded = (state: State, { id }: Item) => isExpanded(copiesOf(state, id), state.expanded);

async function begin(app: App, verb: Verb): Promise<Pending> {
  const state = app.ui.getState();
  const caller = callerOf(app);
  const section = selectedSection(state);
  const reach = await findDecisionScope(caller, verb, {
    items: targetsOf(state),
    isBulk: state.picked.size > 0 || section !== undefined,
    copiesOf: (item) => foldedUnder(state, item.id).filter(({ id }) => !state.picked.has(id)),
    isAlone: (item) => isUnfolded(state, item),
  });
  const { items, isBulk, tied } = reach;
  const title = quote(items[0]?.title ?? '');
  const number = items.length - tied.length;
  const alone = number > 1 ? `${count(number)} copies of ${title}` : title;
  const many = section
    ? `${quote(titleOf(section))}, with ${plural(items.length, 'rule')}`
    : plural(items.length, 'marked item');
  return { caller, reach, name: isBulk ? many : alone };
}

/** The id to select after deciding on `items`: the next other row, else the previous. By file, prefers one that needs a person. */
function successorOf(state: State, items: readonly Item[]): string | undefined {
  const rows = shownRows(state);
  const decided = new Set(items.map(({ id }) => id));
  const cursor = cursorIndex(state);
  const remains = ({ id }: { id: string }) => !decided.has(id);
  const waits = (row: Row) => isGrouped(state) && row.kind === 'lesson' && needsPerson(row) && remains(row);
  const findNext = (test: (row: Row) => boolean) => rows.find((row, index) => index >= cursor && test(row));
  return (findNext(waits) ?? rows.find(waits) ?? findNext(remains) ?? rows.findLast(remains))?.id;
}

function detailLines(
  { items, superseded, isBulk, along }: DecisionScope,
  verb: Verb,
  heading: string,
): string[] {
  // A rule's copies in other files are meant to be rejected with it.
  const isOnePerFile = items.every(isRule) && new Set(items.map(({ path }) => path)).size === items.length;
  const rejectsGroup = verb === 'reject' && !isBulk && along.size > 0 && !isOnePerFile;
  return [
    ...(rejectsGroup
      ? ['None of them stays. To keep the best and reject the rest, answer n and press b.', '']
      : []),
    ...(superseded.length > 0 ? [heading] : []),
    ...items.map((item) => {
      const leader = along.get(item);
      if (leader && isKnowledge(item) && !areCopies(item, leader)) return describeCopy(item, leader);
      return `• ${item.kind === 'lesson' && isRule(item) ? `${placeOf(item)}  ` : ''}${item.title}`;
    }),
    ...superseded.flatMap(({ kept, copies }) => [
      '',
      `Reject as copies of ${quote(kept.title)}`,
      ...copies.map((copy) => describeCopy(copy, kept)),
    ]),
  ];
}

function commitPending(app: App, { caller, reach, name }: Pending, intent: Intent): Promise<void> {
  const successor = successorOf(app.ui.getState(), reach.items);
  const verb = intent.verb === 'object' ? 'Hold back' : capitalize(intent.verb);
  return confirmAndCommit(app, decide(caller, intent, reach), {
    title: `${verb} ${name}${reach.flags.length > 0 ? ' anyway' : ''}?`,
    details: detailLines(reach, intent.verb, verb),
    after() {
      clearPicks(app);
      if (successor) moveToId(app, successor);
      if (intent.verb === 'reject') offerSimilar(app, reach.items);
      if (intent.verb === 'activate')
        return followActivation(
          app,
          reach.items.filter((item) => item.kind === 'constraint'),
        );
    },
  });
}

export const decideNow = async (app: App, intent: Intent) =>
  commitPending(app, await begin(app, intent.verb), intent);

export async function decideWithNote(app: App, verb: 'approve' | 'keep'): Promise<void> {
  const pending = await begin(app, verb);
  const submit = (note: string) => commitPending(app, pending, { verb, note: note.trim() });
  openPrompt(app, `${capitalize(verb)} ${pending.name}, with the note`, submit, app.unsent);
}

export async function askReason(app: App): Promise<void> {
  const pending = await begin(app, 'reject');
  const title = `Reject ${pending.name}`;
  const reject = (code: string, detail = '') =>
    commitPending(app, pending, { verb: 'reject', reason: { code, detail } });
  const askText = () =>
    openPrompt(app, `${title}, because`, (text) => reject('other', text.trim()), app.unsent);
  const options = Object.entries(PERSON_REASONS).map(
    ([code, label]): MenuOption =>
      code === 'other' ? { label: 'in your own words…', run: askText } : { label, run: () => reject(code) },
  );
  const [first] = pending.reach.items;
  const cursor = isKnowledge(first) && first.proofs ? Object.keys(PERSON_REASONS).indexOf('outdated') : 0;
  // A todo stands beside a suggested change, so "reject" could be read as "leave it".
  const effect = app.ui.getState().screen === 'overview' && first?.kind === 'lesson' && first.part;
  openMenu(app, effect ? `Take ${pending.name} out of ${first.path}` : title, options, cursor);
}

/** For a skill with further files, asks which of them. */
export function editSelected(app: App, state: State): unknown {
  const caller = callerOf(app);
  const item = selectedItem(state) as Knowledge;
  const isAlone = isUnfolded(state, item);
  const commit = (change: Change) => confirmAndCommit(app, change, { after: () => clearPicks(app) });
  const edit = () =>
    askFirst(app, questionsBeforeEditing(caller, item, isAlone), () =>
      editInEditor(caller, editableItem(caller, item, isAlone), app.terminal.lend, commit),
    );
  if (item.kind !== 'lesson' || !item.skill?.files.length) return edit();
  const others = item.skill.files.map((name) => ({
    label: name,
    run: () =>
      editInEditor(caller, editableSkillFile(caller, { skill: item, name }), app.terminal.lend, commit),
  }));
  return openMenu(app, `Edit ${quote(item.title)}`, [{ label: SKILL_FILE, run: edit }, ...others]);
}
