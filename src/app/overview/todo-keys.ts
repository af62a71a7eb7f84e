// The keys that answer a todo, and that go through them. A todo also takes the keys of its subject's own list.

import { excerpt } from '../../lib/text/words.ts';
import { fixAlertsOf } from '../../operations/grounding/corrections.ts';
import { type FormerRule, restoreRemoved } from '../../operations/grounding/former-rules.ts';
import { openInEditor } from '../../operations/grounding/references.ts';
import { dismiss } from '../../operations/outline/dismissals.ts';
import { askInApp } from '../../operations/questions.ts';
import { whyNoFix } from '../../rules/review/corrections.ts';
import { whyNoReturn } from '../../rules/team/lost-rules.ts';
import { offerHooks } from '../constraints/hook-offer.ts';
import { previewCuration } from '../curation/preview.ts';
import { type Action, forTodos, onScreens } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { goToItem, moveBy } from '../lists/navigation.ts';
import { cursorIndex, selectedOfKind, selectedTodo } from '../lists/selectors.ts';
import { offerSlimming } from '../outline/keys.ts';
import type { App } from '../state/app.ts';
import { openChecklist } from '../state/ask.ts';
import type { TabId } from '../state/ids.ts';
import { isItem, type LostRules, type Todo } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { type Acceptance, acceptanceOf } from './acceptance.ts';
import { refreshBreaches } from './breaches.ts';
import { COMPARISON_KEYS } from './comparison-keys.ts';
import { needWith } from './needs.ts';
import { subjectsOf } from './topic.ts';
import { leaveWalk, skipNeed, skipTodo, walkTo } from './walk.ts';

const TODO_TABS: readonly TabId[] = ['overview/needs', 'overview/walk'];

const needsTodo = (state: State) => (selectedTodo(state) ? null : 'Nothing needs you.');

export function selectedAcceptance(state: State): Acceptance | null {
  const todo = selectedTodo(state);
  return todo ? acceptanceOf(todo, state) : null;
}

const whyNoAcceptance = (state: State) =>
  needsTodo(state) ??
  (selectedAcceptance(state)
    ? null
    : 'No change is sure enough to accept here. The bottom line has the choices.');

async function accept(app: App, state: State): Promise<void> {
  const { change, checks = [] } = selectedAcceptance(state) as Acceptance;
  await confirmAndCommit(app, await change(callerOf(app)), { after: () => offerHooks(app, checks) });
}

const fixableInRow = (state: State) =>
  subjectsOf(needWith(state, selectedTodo(state))?.todos ?? [], 'lesson').filter(
    (lesson) => !whyNoFix(lesson),
  );

function fixRow(app: App, state: State): Promise<void> {
  const lessons = fixableInRow(state);
  const lines = lessons.flatMap(({ path, proofs = [] }) =>
    proofs.flatMap(({ line, text, correction }) =>
      correction ? `• ${path}:${line}  ${excerpt(text, 80)} → ${excerpt(correction, 80)}` : [],
    ),
  );
  const change = fixAlertsOf(callerOf(app), lessons);
  const questions = [...askInApp('reach', lines), ...change.questions];
  return confirmAndCommit(app, { ...change, questions }, { title: 'Make these fixes?' });
}

/** Asks which, if there are several. */
function restoreLost(app: App, { removals }: LostRules): unknown {
  const restore = (chosen: readonly FormerRule[]) =>
    confirmAndCommit(app, restoreRemoved(callerOf(app), chosen));
  if (removals.length === 1) return restore(removals);
  return openChecklist(app, removals, {
    title: 'Put these back?',
    yes: 'restore the ticked',
    rowOf: ({ rule }) => ({
      group: rule.headings?.at(-1) ?? rule.path,
      label: rule.title,
      detail: '',
      item: rule.file.text,
    }),
    startsTicked: () => true,
    submit: (ticked) => ticked.size > 0 && restore([...ticked]),
  });
}

/** The id of the row that stands for the todo on the other screens. */
function rowIdOf(state: State): string | undefined {
  const subject = selectedTodo(state)?.subject;
  if (subject?.kind === 'comparison') return subject.items[0].id;
  if (subject?.kind === 'move') return subject.move.rules[0]?.id;
  if (subject?.kind === 'fault') return subject.rule.id;
  if (subject?.kind === 'draft') return subject.source.id;
  return subject && (isItem(subject) || ['suggestion', 'proposal', 'remark'].includes(subject.kind))
    ? subject.id
    : undefined;
}

export const TODO_KEYS: Action[] = onScreens('overview', [
  {
    id: 'open',
    keys: ['enter'],
    label: 'go through these',
    description: 'Go through what needs you, one at a time, from this row on',
    tabs: ['overview/needs'],
    blocked: needsTodo,
    run: (app, state) => walkTo(app, selectedTodo(state) as Todo),
  },
  {
    id: 'accept-todo',
    keys: ['y'],
    label: (state) => selectedAcceptance(state)?.label,
    description: 'Yes: make the change that is shown',
    tabs: TODO_TABS,
    decides: true,
    blocked: whyNoAcceptance,
    run: accept,
  },
  {
    id: 'fix-row',
    keys: ['Y'],
    label: (state) => `fix all ${fixableInRow(state).length}`,
    isMinor: true,
    description: 'Make all the sure fixes of this row, after a look at them',
    tabs: TODO_TABS,
    decides: true,
    blocked: (state) => (fixableInRow(state).length > 1 ? null : 'This row has no more than one sure fix.'),
    run: fixRow,
  },
  ...forTodos(
    ['move', 'fault'],
    [
      {
        id: 'slim',
        keys: ['<'],
        label(state) {
          const { kind, host } = selectedOfKind(state, 'move', 'fault');
          return kind === 'move' ? 'all at once' : host && 'shorten it';
        },
        description: 'Move several sections at once, from a checklist',
        run: (app, state) => offerSlimming(app, selectedOfKind(state, 'move', 'fault').host),
      },
    ],
  ),
  ...forTodos(
    ['lost'],
    [
      {
        id: 'restore',
        keys: ['r'],
        label: 'restore',
        description: 'Put removed rules back where they stood',
        decides: true,
        blocked: (state) => whyNoReturn(state.snapshot, selectedOfKind(state, 'lost').place.path),
        run: (app, state) => restoreLost(app, selectedOfKind(state, 'lost')),
      },
    ],
  ),
  ...forTodos(
    ['fault', 'lost', 'breach'],
    [
      {
        id: 'open-fault',
        keys: ['e', 'O'],
        label: 'open the file',
        description: 'Open the file at that place, in $VISUAL or $EDITOR',
        async run(app, state) {
          const { kind, place } = selectedOfKind(state, 'fault', 'lost', 'breach');
          await app.terminal.lend(() => openInEditor(callerOf(app), { what: 'itself', ...place }));
          // The project's code is not watched.
          if (kind === 'breach') await refreshBreaches(app);
        },
      },
    ],
  ),
  ...forTodos(
    ['move', 'repeats', 'reach', 'fault', 'breach'],
    [
      {
        id: 'dismiss',
        keys: ['x'],
        label: 'dismiss',
        description: 'Dismiss it for good',
        decides: true,
        run: (app, state) =>
          confirmAndCommit(
            app,
            dismiss(callerOf(app), selectedOfKind(state, 'move', 'repeats', 'reach', 'fault', 'breach')),
          ),
      },
    ],
  ),
  ...forTodos(
    ['notes'],
    [
      {
        id: 'curate',
        keys: ['c'],
        label: 'collect them',
        description: 'Preview the lessons that notes would give',
        run: (app) => previewCuration(app),
      },
    ],
  ),
  ...COMPARISON_KEYS,
  {
    id: 'skip',
    keys: [' ', 'n', 'enter', 'l', 'right'],
    label: 'skip',
    description: 'Not now: go on to the next one',
    tabs: ['overview/walk'],
    blocked: needsTodo,
    run: skipTodo,
  },
  {
    id: 'skip-row',
    keys: ['tab', ']'],
    label: 'skip all these',
    isMinor: true,
    description: 'Skip the rest of this kind',
    tabs: ['overview/walk'],
    blocked: needsTodo,
    run: skipNeed,
  },
  {
    id: 'previous-todo',
    keys: ['h', 'left', 'shift-tab', '['],
    description: 'Back to the one before',
    tabs: ['overview/walk'],
    blocked: (state) => (cursorIndex(state) > 0 ? null : 'This is the first.'),
    run: (app) => moveBy(app, -1),
  },
  {
    id: 'go-to-lesson',
    keys: ['t'],
    label: 'to its list',
    isMinor: true,
    description: 'Go to it in the Pool, the Library or Constraints',
    tabs: TODO_TABS,
    blocked: (state) => (rowIdOf(state) ? null : 'It is on no other list.'),
    run: (app, state) => goToItem(app, rowIdOf(state) ?? ''),
  },
  {
    id: 'back',
    keys: ['escape'],
    label: 'finish',
    description: 'Stop going through them, and sum up',
    tabs: ['overview/walk'],
    run: leaveWalk,
  },
]);
