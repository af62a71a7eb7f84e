import { withScore } from '../curation/scoring/scores.ts';
import { OWN_METADATA } from '../model/entry.ts';
import { Refusal } from '../model/errors.ts';
import { CANDIDATE_PREFIX, contentHashOf } from '../model/essence.ts';
import { setKeys } from '../model/json-patch.ts';
import type { Lesson } from '../model/lesson.ts';
import { OWN_STORE } from '../model/lesson.ts';
import type { Actor, Plan } from '../model/plan.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { ownPartOf } from '../model/snapshot.ts';
import { formatTime } from '../model/time.ts';
import { titleOf } from '../model/title.ts';
import { profileOf } from '../relations/profile.ts';
import { quote } from '../text/words.ts';
import { chainStep, createEntry, replaceEntry, rewriteEntry } from './entry-writing.ts';
import { ownFlagsOf } from './flags.ts';

export function whyNotShare(lesson: Lesson): string | null {
  if (lesson.store === OWN_STORE) return 'is in .agents/ already.';
  return ownFlagsOf(lesson).some(({ name }) => name === 'secret')
    ? 'holds a secret, which must not get into the repository. Edit it first.'
    : null;
}

/** Copies a lesson from another store into the pool. Only its words and its id go along. */
export function planShare(snapshot: Snapshot, lesson: Lesson, actor: Actor): Plan {
  const reason = whyNotShare(lesson);
  if (reason) throw new Refusal(`${quote(lesson.title)} ${reason}`);
  const id = CANDIDATE_PREFIX + contentHashOf(lesson.body);
  const own = ownPartOf(snapshot);
  const known = [...own.entries, ...own.lessons].find(
    (item) => item.id === id || item.aliases.includes(id) || profileOf(item).hash === profileOf(lesson).hash,
  );
  if (known) throw new Refusal(`${quote(lesson.title)} is ${known.status} already, as ${known.id}.`);
  const content = titleOf(lesson.body) === lesson.title ? lesson.body : `# ${lesson.title}\n\n${lesson.body}`;
  const created = createEntry(
    {
      id,
      type: 'learning',
      content,
      source: { path: lesson.id, position: 0, session: '', time: lesson.date ?? actor.now },
      metadata: { source_skill: 'share' },
    },
    actor.now,
  );

  const entry = withScore(
    rewriteEntry(created, actor.now, {
      patches: setKeys(OWN_METADATA, { shared_at: formatTime(actor.now) }),
    }),
    snapshot.config,
    actor.now,
    null,
  );
  return {
    role: 'decision',
    action: 'share',
    summary: `Copied ${quote(lesson.title)} into the pool`,
    subjects: [{ id, title: entry.title }],
    steps: [...replaceEntry(null, entry), chainStep(actor, 'add', id, { to_status: 'pending' })],
  };
}
