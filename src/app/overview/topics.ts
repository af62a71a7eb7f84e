// Everything that is worth doing, the most valuable first.

import { forEach, type Job } from '../../lib/base/job.ts';
import { count, plural } from '../../lib/text/words.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import { type LoadedContext, unreachedBy } from '../../operations/context/loaded.ts';
import { isDismissed } from '../../operations/outline/dismissals.ts';
import { describeMove, movesStillOpen } from '../../operations/outline/slimming.ts';
import { timesBroken } from '../../rules/constraints/breaks.ts';
import { suggestionsOf } from '../../rules/conversations/suggestions.ts';
import { tokensOfLessons } from '../../rules/details/facts.ts';
import { titleOf } from '../../rules/outline/sections.ts';
import { proposalsByStatus } from '../../rules/proposals/targets.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { ALIKE } from '../../rules/relations/likeness.ts';
import { groupOverlaps, isNotable, type OverlapGroup } from '../../rules/relations/overlap-groups.ts';
import {
  describeOverlap,
  type Overlap,
  overlapOfNewRule,
  overlapsIn,
} from '../../rules/relations/overlaps.ts';
import { pairKeyOf } from '../../rules/relations/profile.ts';
import { unreviewedFindings } from '../../rules/review/document-review.ts';
import { droppableIn, idsIn, type RepeatedFile, repeatedFilesIn } from '../../rules/review/repeated-files.ts';
import { causesOf } from '../../rules/review/suggestions.ts';
import { isSince } from '../../rules/upkeep/undo.ts';
import { knowledgeNamed, lessonsAt } from '../../snapshot/indexes.ts';
import type { Comparison, FileOfRepeats, SuggestedMove, Todo, UnreachedHost } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { findingRows, suggestedRows } from '../tabs/constraints.ts';
import { loadedOf } from '../tabs/loaded-rows.ts';
import { brokenChecks } from './breaches.ts';
import { fileFaults } from './file-faults.ts';
import { itemTopics } from './item-topics.ts';
import { lostRules } from './removals.ts';
import { subjectsOf, type Topic, todoOn } from './topic.ts';

/** A smaller saving in all is not worth a person's time. */
const MIN_TOTAL_SAVING = 500;

/** In a big store the analysis lags, and still has the pairs that were just settled. */
function comparisonTodos(
  { snapshot }: State,
  comparisons: readonly Omit<Comparison, 'kind' | 'id'>[],
): Todo[] {
  return comparisons.flatMap((comparison) => {
    const { items, conflict } = comparison;
    const id = pairKeyOf(items[0], items[1]);
    const isOpen =
      items.every((item) => knowledgeNamed(snapshot, item.id)?.status === item.status) &&
      !conflict?.keys.every((key) => Object.hasOwn(snapshot.marks.conflicts, key));
    return isOpen
      ? todoOn('compare', { kind: 'comparison', id, ...comparison }, { title: items[0].title })
      : [];
  });
}

const conflicts = (state: State): Topic => ({
  words: ['contradiction', 'contradictions'],
  todos: comparisonTodos(
    state,
    (state.analysis?.conflicts ?? []).map((conflict) => ({
      title: 'They disagree',
      items: conflict.sides,
      conflict,
    })),
  ),
});

const notableGroups = new WeakMap<Analysis, OverlapGroup[]>();

/** A shared subject alone is no evidence that something needs doing, so such pairs are left to `M`. */
const hasEvidence = ({ hint, similarity }: Overlap): boolean =>
  hint !== 'same subject' || similarity >= ALIKE;

/** Found once for each analysis, as a decision should not wait for that. */
function* notableGroupsOf({ analysis, snapshot }: State): Job<OverlapGroup[]> {
  if (!analysis) return [];
  const groups =
    notableGroups.get(analysis) ??
    groupOverlaps(yield* overlapsIn(analysis, snapshot), analysis).filter(
      (group) => isNotable(analysis, group) && group.overlaps.some(hasEvidence),
    );
  notableGroups.set(analysis, groups);
  return groups;
}

/** The `added` rules that are in none of the `known` groups, each beside the old rule that it resembles. */
function* groupsOfNewRules(
  { analysis, seen }: State,
  added: Topic,
  known: readonly OverlapGroup[],
): Job<OverlapGroup[]> {
  const grouped = new Set(known.flatMap(({ items }) => items.map(({ id }) => id)));
  const rules = subjectsOf(added.todos, 'lesson').filter((rule) => isRule(rule) && !grouped.has(rule.id));
  const groups: OverlapGroup[] = [];
  yield* forEach('', rules, (rule) => {
    const overlap = analysis && overlapOfNewRule(analysis, rule, ({ id }) => seen.has(id));
    if (overlap) groups.push({ items: overlap.sides, overlaps: [overlap] });
  });
  return groups;
}

/** The repeats in a `repeated` file are left to the todo for that file. */
function* repeats(state: State, repeated: readonly RepeatedFile[], added: Topic): Job<Topic> {
  const inRepeatedFiles = idsIn(repeated);
  const isSettled = ({ sides }: Overlap) =>
    Object.hasOwn(state.snapshot.marks.conflicts, pairKeyOf(...sides));
  const notable = yield* notableGroupsOf(state);
  const groups = [...notable, ...(yield* groupsOfNewRules(state, added, notable))].filter(
    ({ items, overlaps }) => !items.some(({ id }) => inRepeatedFiles.has(id)) && !overlaps.every(isSettled),
  );
  const comparisons = groups.map((group) => {
    const items = group.items as Comparison['items'];
    const title = items.length > 2 ? `${items.length} on one subject` : describeOverlap(group.overlaps[0]);
    return { title, items, group };
  });
  return {
    words: ['pair of texts is much alike', 'pairs of texts are much alike'],
    todos: comparisonTodos(state, comparisons),
  };
}

function repeatedFiles({ snapshot }: State, files: readonly RepeatedFile[]): Topic {
  const subjects = files.flatMap((repeated): FileOfRepeats | [] => {
    const { path, source, rules } = repeated;
    if (droppableIn(snapshot, repeated).length === 0) return [];
    const body = `${count(rules.length)} of its ${plural(lessonsAt(snapshot, path).length, 'rule')} stand word for word in ${source}, and an agent gets both files. \`y\` takes them out of ${path}, and leaves what differs.`;
    return { kind: 'repeats', id: `${path} ${source}`, title: `${path} repeats ${source}`, body, repeated };
  });
  const tokensOf = (todos: readonly Todo[]) =>
    tokensOfLessons(subjectsOf(todos, 'repeats').flatMap(({ repeated }) => droppableIn(snapshot, repeated)));
  return {
    words: ['file repeats another', 'files repeat others'],
    todos: subjects
      .filter((subject) => !isDismissed(snapshot, subject))
      .map((subject) => todoOn('repeats', subject)),
    aside: (todos) => `−${count(tokensOf(todos))} tokens`,
  };
}

const proposals = ({ snapshot }: State): Topic => ({
  words: ['proposal from an agent', 'proposals from agents'],
  todos: proposalsByStatus(snapshot).waiting.map((proposal) => todoOn('proposal', proposal)),
});

/** The rule may be newer than what agents did. One that another contradicts is not ready to be enforced. */
const brokenRules = (state: State): Topic => ({
  words: ['rule forbids what agents did', 'rules forbid what agents did'],
  todos: suggestedRows(state)
    .filter(
      (draft) => timesBroken(state.snapshot, draft) > 0 && !state.analysis?.conflictsOf.has(draft.source.id),
    )
    .map((draft) => todoOn('enforce', draft)),
  aside: ({ length }) => (length === 1 ? 'enforce it?' : 'enforce them?'),
});

/** A failure that a rule causes is that rule's todo. */
const suggestions = ({ snapshot }: State): Topic => ({
  words: ['lesson from your conversations', 'lessons from your conversations'],
  todos: suggestionsOf(snapshot)
    .filter((suggestion) => causesOf(snapshot, suggestion).length === 0)
    .map((suggestion) => todoOn('suggestion', suggestion)),
});

const savingOf = (moves: readonly SuggestedMove[]) => moves.reduce((sum, { move }) => sum + move.tokens, 0);

function moves({ slimming, snapshot, needs }: State): Topic {
  const planned = slimming
    ? movesStillOpen(snapshot, slimming.moves).map(
        (move): SuggestedMove => ({
          kind: 'move',
          id: move.id,
          title: move.sections.map(titleOf).join(),
          host: slimming.host,
          move,
          destination: describeMove(move),
        }),
      )
    : [];
  const open = planned
    .filter((move) => !isDismissed(snapshot, move))
    .sort((a, b) => b.move.tokens - a.move.tokens);
  // Once the row is there it stays, or the last moves would vanish while a person goes through them.
  const isListed =
    needs?.some(({ todos }) => todos[0].subject.kind === 'move') || savingOf(open) >= MIN_TOTAL_SAVING;
  return {
    words: ['section could load later', 'sections could load later'],
    todos: isListed ? open.map((move) => todoOn('move', move)) : [],
    aside: (todos) => `−${count(savingOf(subjectsOf(todos, 'move')))} tokens`,
  };
}

const ruleCountOf = ({ files }: LoadedContext) =>
  files.flatMap(({ lessons }) => lessons).filter(isRule).length;

/** Only for a client that shows signs of being in use. */
function unreachedHosts({ loaded, snapshot }: State): Topic[] {
  const shown = loadedOf({ loaded, host: null });
  if (!shown) return [];
  return unreachedBy(shown, loaded).flatMap((other) => {
    const { host, label, isInUse } = other;
    const own = ruleCountOf(other);
    // It has instructions of its own on purpose.
    if (2 * own >= ruleCountOf(shown)) return [];
    const subject: UnreachedHost = {
      kind: 'reach',
      id: host,
      host,
      title: `${label} gets none of ${own > 0 ? `${shown.label}'s` : 'your'} rules`,
      body: `${label} is in use here, and starts with none of the rules that ${shown.label} loads from ${shown.files.map(({ path }) => path).join(', ')}.`,
    };
    return isInUse && !isDismissed(snapshot, subject)
      ? { words: subject.title, todos: [todoOn('reach', subject)] }
      : [];
  });
}

const findings = ({ snapshot }: State): Topic => ({
  words: ['finding reaches agents unread', 'findings reach agents unread'],
  todos: findingRows(snapshot)
    .filter(({ id }) => unreviewedFindings(snapshot).some((finding) => finding.id === id))
    .map((row) => todoOn('finding', row)),
});

/** What an agent adds or proposes has a todo of its own. */
const agentsDecisions = ({ history, lastVisitAt }: State): Topic => ({
  words: ['decision was made by an agent', 'decisions were made by agents'],
  todos: history.byAgents
    .filter((action) => action.role === 'decision' && !action.undone && isSince(action, lastVisitAt))
    .map((decision) => todoOn('decision', decision)),
});

const problems = ({ problems }: State): Topic => ({
  words: ['file has a problem that assay can fix', 'files have problems that assay can fix'],
  todos: problems.filter(({ fixable }) => fixable).map((problem) => todoOn('problem', problem)),
});

function notes({ offer }: State): Topic[] {
  if (!offer?.lessons) return [];
  const title = `${plural(offer.lessons, 'lesson')} can be collected from agents' notes`;
  const body = offer.notes.map((path) => `• ${path}`).join('\n');
  return [{ words: title, todos: [todoOn('notes', { kind: 'notes', id: 'notes', title, body })] }];
}

export function* topicsOf(state: State): Job<Topic[]> {
  const repeated = state.analysis ? repeatedFilesIn(state.snapshot) : [];
  const { urgentAlerts, routineAlerts, topicFor } = yield* itemTopics(state, repeated);
  const added = topicFor('added');
  const pairs = yield* repeats(state, repeated, added);
  // A new rule that repeats another is decided beside that one.
  const paired = new Set(
    subjectsOf(pairs.todos, 'comparison').flatMap(({ items }) => items.map(({ id }) => id)),
  );
  return [
    ...urgentAlerts,
    ...fileFaults(state.snapshot),
    conflicts(state),
    topicFor('goesLive'),
    proposals(state),
    brokenChecks(state),
    brokenRules(state),
    suggestions(state),
    topicFor('changed'),
    { ...added, todos: added.todos.filter(({ subject }) => !paired.has(subject.id)) },
    lostRules(state),
    agentsDecisions(state),
    problems(state),
    repeatedFiles(state, repeated),
    moves(state),
    ...unreachedHosts(state),
    pairs,
    ...routineAlerts,
    findings(state),
    ...(['waiting', 'approved', 'junk', 'drafted', 'overdue'] as const).map(topicFor),
    ...notes(state),
  ];
}
