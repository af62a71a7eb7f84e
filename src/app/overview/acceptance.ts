// What `y` does to a todo. The pane previews the same change that the key commits.

import { HOSTS, hostsNamed } from '../../hosts/all.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Verb } from '../../model/lessons/intent.ts';
import type { Caller } from '../../operations/caller.ts';
import type { Change } from '../../operations/change.ts';
import { followMoves } from '../../operations/constraints/drafts.ts';
import { activateSuggested } from '../../operations/constraints/suggestions.ts';
import { acceptSuggestions, instructSuggestion } from '../../operations/conversations/settling.ts';
import { fixAlerts, fixAlertsOf } from '../../operations/grounding/corrections.ts';
import { describeEffects } from '../../operations/outline/arrival.ts';
import { dismiss } from '../../operations/outline/dismissals.ts';
import { shareWithHosts } from '../../operations/outline/one-source.ts';
import { slim } from '../../operations/outline/slimming.ts';
import { acceptProposals } from '../../operations/proposals/settling.ts';
import { dropRepeats, keepOneCopy } from '../../operations/relations/groups.ts';
import { decide, findDecisionScope } from '../../operations/review/decisions.ts';
import { actionableAlertsOf, isHolding, isProvedWrong } from '../../rules/alerts/alerts.ts';
import { DEAD_SCOPE } from '../../rules/alerts/kinds/dead-scope.ts';
import { DUPLICATE } from '../../rules/alerts/kinds/duplicate.ts';
import { sureMovesOf } from '../../rules/constraints/upkeep.ts';
import type { Suggestion } from '../../rules/conversations/suggestions.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import { needsPerson } from '../../rules/lists/priority.ts';
import { whyNoFix } from '../../rules/review/corrections.ts';
import { whyNot } from '../../rules/review/decision.ts';
import { whyNoReturn } from '../../rules/team/lost-rules.ts';
import type { Item, Knowledge } from '../../snapshot/snapshot.ts';
import { isCurated } from '../../stores/lookup.ts';
import { fileForCorrections } from '../conversations/destination.ts';
import type { Todo } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { isOneEnough } from './item-topics.ts';

/** `effects` are sentences on what the diff does not show. */
type Explained = Change & { effects?: string[] };

export interface Acceptance {
  /** For the footer. */
  label: string;
  change(caller: Caller): Explained | Promise<Explained>;
  /** A sentence that is shown instead of the diff. Empty for a pane that shows the change already. */
  outcome?: string;
  /** The checks that it activates, which may need a hook. */
  checks?: Check[];
}

function deciding(
  { snapshot }: State,
  { copies = [] }: Todo,
  item: Item,
  verb: Extract<Verb, 'keep' | 'promote' | 'activate'>,
  words: Pick<Acceptance, 'label' | 'outcome' | 'checks'>,
): Acceptance | null {
  if (whyNot(snapshot, verb, item, 'screen')) return null;
  const targets = { items: [item], isBulk: false, copiesOf: () => copies };
  return {
    ...words,
    change: async (caller) => decide(caller, { verb }, await findDecisionScope(caller, verb, targets)),
  };
}

/** Null where nothing is safe to accept at a glance: a flagged text, or a false one without a sure fix. */
function forKnowledge(item: Knowledge, todo: Todo, state: State): Acceptance | null {
  const { analysis } = state;
  const alerts = actionableAlertsOf(item, state);
  if (alerts.some(isHolding)) return null;
  if (isProvedWrong(item))
    return whyNoFix(item) ? null : { label: 'fix', change: (caller) => fixAlertsOf(caller, [item]) };
  const isRepeat = alerts.some(({ name }) => name === DUPLICATE.name) && isOneEnough(item, state);
  if (analysis && !todo.copies?.length && isRepeat)
    return { label: 'keep one', change: (caller) => keepOneCopy(caller, analysis, item, true) };
  if (item.kind === 'entry')
    return deciding(state, todo, item, 'promote', {
      label: 'make it live',
      outcome: '`y` makes it live: agents get it when it fits their task.',
    });
  const isDoubtful = alerts.length > 0 || (isCurated(item) && item.tier === 'discard');
  return isDoubtful || !needsPerson(item)
    ? null
    : deciding(state, todo, item, 'keep', {
        label: 'keep',
        outcome: '`y` keeps it. It comes up again only if it changes.',
      });
}

function forConstraint(constraint: Constraint, todo: Todo, state: State): Acceptance | null {
  if (constraint.status === 'draft')
    return deciding(state, todo, constraint, 'activate', {
      label: 'enforce',
      outcome: '',
      checks: [constraint].filter(isForAgentsOnly),
    });
  if (!actionableAlertsOf(constraint, state).some(({ name }) => name === DEAD_SCOPE.name))
    return deciding(state, todo, constraint, 'keep', { label: 'still holds', outcome: '' });
  const moves = sureMovesOf(state.snapshot, constraint).map(([from, to]) => `\`${from}\` to \`${to}\``);
  return moves.length === 0
    ? null
    : {
        label: 'fix',
        outcome: `\`y\` changes ${moves.join(', ')}, also in its message. The check stays enforced.`,
        change: (caller) => followMoves(caller, constraint),
      };
}

function forSuggestion(suggestion: Suggestion, state: State): Acceptance {
  const file = fileForCorrections(state);
  return file
    ? { label: `add to ${file}`, change: (caller) => instructSuggestion(caller, suggestion, file, '') }
    : {
        label: 'make it live',
        outcome: '`y` makes it a lesson, which agents get when it fits their task.',
        change: (caller) => acceptSuggestions(caller, [suggestion]),
      };
}

const ENFORCED =
  '`y` enforces this check: an agent that fails it is stopped and told why. The rest of the rule, if any, stays advice.';

export function acceptanceOf(todo: Todo, state: State): Acceptance | null {
  const { subject } = todo;
  switch (subject.kind) {
    case 'entry':
    case 'lesson':
      return forKnowledge(subject, todo, state);
    case 'suggestion':
      return forSuggestion(subject, state);
    case 'proposal':
      return { label: 'accept', outcome: '', change: (caller) => acceptProposals(caller, [subject]) };
    case 'draft':
      return {
        label: 'enforce',
        outcome: ENFORCED,
        checks: [subject.check],
        change: (caller) => activateSuggested(caller, [subject]),
      };
    case 'constraint':
      return forConstraint(subject, todo, state);
    case 'move':
      return {
        label: 'move',
        change(caller) {
          const change = slim(caller, { host: subject.host, moves: [subject.move] });
          return { ...change, effects: describeEffects(change.effects) };
        },
      };
    case 'fault':
      return subject.proof.correction === undefined
        ? null
        : {
            label: 'fix',
            change: (caller) => fixAlerts(caller, [{ item: subject.rule, proofs: [subject.proof] }]),
          };
    case 'lost':
      return {
        label: 'that is fine',
        outcome: `\`y\` takes this off the list. ${whyNoReturn(state.snapshot, subject.place.path) ?? '`r` puts back what was removed.'}`,
        change: (caller) => dismiss(caller, subject),
      };
    case 'repeats':
      return { label: 'take them out', change: (caller) => dropRepeats(caller, subject.repeated) };
    case 'reach':
      return {
        label: 'share the rules',
        async change(caller) {
          const change = await shareWithHosts(caller, hostsNamed(HOSTS, [subject.host]));
          return { ...change, effects: change.preview };
        },
      };
    default:
      return null;
  }
}
