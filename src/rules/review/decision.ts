// Turns an intent and its items into a plan, for both the app and commands.

import { posix } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import { countStoredReplacements, encodingFaults } from '../../lib/formats/encoding.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { plural, quote } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { checkIntent, type Intent, type Verb } from '../../model/lessons/intent.ts';
import { type Lesson, placeKeyOf } from '../../model/lessons/lesson.ts';
import { describeReason } from '../../model/lessons/reason.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { slug } from '../../model/paths.ts';
import { pastTenseOf } from '../../model/plan/actions.ts';
import { type Actor, normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Item, Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { isCurated } from '../../stores/lookup.ts';
import { DISPUTED, disputeKeyOf, disputeOf, disputeSteps, unseenKeepOf } from '../alerts/kinds/disputed.ts';
import { rejectionAgainst, stillRejectedNote } from '../alerts/kinds/rejected-before.ts';
import {
  andRetired,
  dependantsOf,
  displacedBy,
  planConstraint,
  statusSteps,
  whyNotConstraint,
} from '../constraints/lifecycle.ts';
import { writtenTextOf } from '../grounding/items.ts';
import { isGuess } from '../scoring/guess.ts';
import { escapeFor } from './agent-text.ts';
import { flaggedRefusal } from './authority.ts';
import { bundledIn, splitLesson } from './bundles.ts';
import {
  editLesson,
  markLesson,
  rejectLesson,
  restoreLesson,
  spareOnRestore,
  whyNotRestoreLesson,
} from './library.ts';
import * as pool from './pool.ts';
import { promote } from './promotion.ts';

function whyApprovalIsNeeded(entry: Entry): string {
  if (entry.scope === 'personal') return 'is personal';
  if (entry.objectedAt !== null) return 'was held back';
  if (entry.testsPassed === false) return 'comes from a commit whose tests failed';
  if (entry.tier === null || entry.estimate) return 'has no stored score';
  if (entry.tier !== 'gold' && entry.tier !== 'silver') return `is ${entry.tier}`;
  return isGuess(entry) ? 'is a guess, by its own words,' : 'is held for review';
}

function whyNotEntry(snapshot: Snapshot, verb: Verb, entry: Entry, via: Actor['via']): string | null {
  if (verb === 'activate' || verb === 'retire' || verb === 'keep' || verb === 'split')
    return 'is a pool entry: approve, promote or reject it.';
  if (snapshot.shadowed.some(({ id }) => id === entry.id))
    return 'stands in two pool folders. Run `assay doctor --fix` first.';
  if (verb === 'restore') {
    if (entry.status !== 'rejected') return `is ${entry.status}; only what was rejected can be restored.`;
    return entry.original && whyNotRestoreLesson(snapshot, entry, entry.original);
  }
  if (verb === 'reject' && disputeOf(entry, snapshot)) return null;
  if (entry.status === 'rejected')
    return verb === 'reject' ? 'is rejected already.' : 'is rejected. Restore it first.';
  if (verb === 'approve' && isVouchedFor(entry) && entry.status === 'staged' && !disputeOf(entry, snapshot))
    return 'is approved already. Promote it to make it live.';
  if ((verb === 'approve' || verb === 'promote') && entry.body.trim() === '')
    return 'has no text. Edit it, or reject it.';
  if (verb === 'stage' && entry.status === 'staged') return 'is staged already.';
  const isGated =
    verb === 'promote'
      ? via === 'command'
      : verb === 'stage' && (entry.tier === 'discard' || entry.scope === 'personal');
  if (isGated && pool.needsApproval(entry)) {
    return `${whyApprovalIsNeeded(entry)} and needs a person's approval first: \`assay pool approve ${entry.id}${entry.scope === 'personal' ? ' --yes' : ''}\`.`;
  }
  return null;
}

function whyNotLesson(snapshot: Snapshot, verb: Verb, lesson: Lesson): string | null {
  if (verb === 'split' && !isCurated(lesson))
    return 'is in another store, and only files in .agents/ are split.';
  if (verb === 'split')
    return bundledIn(lesson).length > 1 ? null : 'holds one lesson, so there is nothing to split.';
  if (verb === 'keep')
    return isVouchedFor(lesson) && !rejectionAgainst(lesson, snapshot) && !disputeOf(lesson, snapshot)
      ? 'is kept already.'
      : null;
  return verb === 'reject' || verb === 'edit' || verb === 'object'
    ? null
    : 'is live already: keep, edit or reject it.';
}

/** Why the verb does not apply to the item, worded to follow its name, or null if it applies. */
export function whyNot(snapshot: Snapshot, verb: Verb, item: Item, via: Actor['via']): string | null {
  const leavesFileAlone = item.kind === 'lesson' && verb !== 'edit';
  if (item.newerVersion !== null && !leavesFileAlone) {
    return `is of format version ${item.newerVersion}, so only a newer assay may change it. Upgrade assay.`;
  }
  if (item.kind === 'constraint') return whyNotConstraint(snapshot, verb, item);
  return item.kind === 'entry' ? whyNotEntry(snapshot, verb, item, via) : whyNotLesson(snapshot, verb, item);
}

export const refusalFor = ({ id, title }: Item, reason: string, { via }: Actor): Refusal =>
  new Refusal(`${via === 'screen' ? quote(title) : id} ${reason}`);

/** Removes a teammate's conflicting keep: rejecting again settles the dispute. */
function overruleKeep(snapshot: Snapshot, entry: Entry): Step[] {
  const key = unseenKeepOf(entry, snapshot);
  return key ? markSteps(snapshot, 'reviews', key, null) : [];
}

/** The verbs with which a person settles a dispute. */
const SETTLING: readonly Verb[] = ['approve', 'promote', 'keep', 'reject', 'restore', 'activate', 'retire'];

/** The verbs that, applied to a single item, share its text with the team. */
const SHARING: readonly Verb[] = ['approve', 'promote', 'restore'];

function entrySteps(snapshot: Snapshot, intent: Intent, entry: Entry, actor: Actor): Step[] {
  switch (intent.verb) {
    case 'approve':
      return pool.approve(entry, actor, intent.note).steps;
    case 'object':
      return pool.object(entry, actor, intent.note).steps;
    case 'stage':
      return pool.stage(entry, actor).steps;
    case 'reject':
      return [...pool.reject(snapshot, entry, actor, intent.reason).steps, ...overruleKeep(snapshot, entry)];
    case 'edit':
      return pool.editEntry(entry, actor, intent.text, snapshot.config).steps;
    case 'restore':
      return [
        ...(entry.original
          ? restoreLesson(snapshot, entry, entry.original, actor)
          : pool.restore(entry, actor).steps),
        ...spareOnRestore(snapshot, entry, actor),
      ];
    default: {
      // A key press counts as approval. So does a person's command if `review.required` is set.
      const approves = !actor.isAgent && (actor.via === 'screen' || snapshot.config.review.required);
      const staged = approves ? pool.approve(entry, actor) : pool.stage(entry, actor);
      return [...staged.steps, ...promote(snapshot, staged.entry, actor)];
    }
  }
}

function lessonSteps(
  snapshot: Snapshot,
  intent: Intent,
  lesson: Lesson,
  actor: Actor,
  items: readonly Item[],
): Step[] {
  if (intent.verb === 'reject') return rejectLesson(snapshot, lesson, actor, intent.reason, items);
  if (intent.verb === 'split') return splitLesson(snapshot, lesson, actor);
  if (intent.verb === 'edit') {
    const text = actor.isAgent ? escapeFor(lesson, intent.text) : intent.text;
    const steps = editLesson(snapshot, lesson, text, actor.now);
    const act = { verdict: 'edited', ...signatureOf(actor) };
    return isCurated(lesson) ? [...steps, ...markSteps(snapshot, 'acts', placeKeyOf(lesson), act)] : steps;
  }
  const verdict = intent.verb === 'keep' ? 'kept' : 'objected';
  return markLesson(snapshot, lesson, actor, verdict, 'note' in intent ? intent.note : undefined);
}

/** Refuses an edit that stores U+FFFD over an invalid byte, after which no conversion could read that character. */
function assertInvalidBytesKept({ path, file }: Knowledge, steps: readonly Step[]): void {
  if (file.bytes === undefined) return;
  const written = steps.flatMap((step) => (step.kind === 'file' && step.path === path && step.after) || []);
  if (written.some((after) => countStoredReplacements(after) > countStoredReplacements(file)))
    throw new Refusal(
      `Nothing was changed, as the edit would store \ufffd in the place of an invalid byte. ${path} ${encodingFaults(file)[0]}`,
    );
}

const inOneFile = (items: readonly Item[]): string =>
  items.every((item) => item.kind === 'lesson' && item.words && item.path === items[0]?.path)
    ? ` in ${items[0]?.path}`
    : '';

/** Plans one undo step for all the items. If one is refused, all are. */
export function planDecision(snapshot: Snapshot, intent: Intent, items: readonly Item[], actor: Actor): Plan {
  checkIntent(intent);
  const [only] = items.length === 1 ? items : [];
  const reason = intent.verb === 'reject' ? ` (${describeReason(intent.reason)})` : '';
  const parts =
    intent.verb === 'split' && only?.kind === 'lesson' ? ` into ${bundledIn(only).length} files` : '';
  const disputed = SETTLING.includes(intent.verb) ? items.filter((item) => disputeOf(item, snapshot)) : [];
  if (disputed[0] && actor.isAgent)
    throw flaggedRefusal(disputed[0], [{ name: DISPUTED.name, evidence: '' }], actor);
  function stepsFor(item: Item): Step[] {
    const obstacle = whyNot(snapshot, intent.verb, item, actor.via);
    if (obstacle) throw refusalFor(item, obstacle, actor);
    if (item.kind === 'constraint') return planConstraint(snapshot, intent.verb, item, actor);
    const steps =
      item.kind === 'entry'
        ? entrySteps(snapshot, intent, item, actor)
        : lessonSteps(snapshot, intent, item, actor, items);
    if (intent.verb === 'edit') assertInvalidBytesKept(item, steps);
    return steps;
  }
  const steps = [
    ...items.flatMap(stepsFor),
    ...disputed.flatMap((item) => disputeSteps(snapshot, disputeKeyOf(item), null)),
  ];
  const displaced = intent.verb === 'activate' ? displacedBy(snapshot, items.length) : [];
  const retiring = andRetired(
    intent.verb === 'reject' ? dependantsOf(snapshot, items as Knowledge[]) : displaced,
  );
  const keptOut = intent.verb === 'restore' ? stillRejectedNote(snapshot, items) : '';
  return {
    role: 'decision',
    action: intent.verb,
    summary: `${pastTenseOf(intent.verb)} ${only ? quote(only.title) : plural(items.length, 'item') + inOneFile(items)}${reason}${parts}${retiring}${keptOut}`,
    subjects: items.map(subjectOf),
    isChosen: intent.verb === 'edit' || (only !== undefined && SHARING.includes(intent.verb)),
    steps: normalizeSteps([...steps, ...displaced.flatMap((each) => statusSteps(snapshot, each, 'retired'))]),
  };
}

/** The text to edit: a whole file, the source of a Markdown part, or else the item's text. */
export const editableText = (item: Knowledge): string =>
  item.kind === 'entry' || item.part ? `${writtenTextOf(item).trimEnd()}\n` : item.file.text;

export const isUnchanged = (item: Knowledge, text: string): boolean =>
  withUnixLines(text).trim() === withUnixLines(editableText(item)).trim();

export const editorFileName = (item: Knowledge): string =>
  item.kind === 'entry' || item.part ? `${slug(item.id).slice(-100)}.md` : posix.basename(item.path);
