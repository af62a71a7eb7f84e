// Whether knowledge is used faster than it decays. These are figures of use, not proof that agents got better.

import { addTo } from '../../lib/base/groups.ts';
import { byId } from '../../lib/base/order.ts';
import { DAY } from '../../lib/base/time.ts';
import { percent } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import { type Lesson, placeKeyOf } from '../../model/lessons/lesson.ts';
import { TIERS } from '../../model/vocabulary.ts';
import { curatedPartOf } from '../../snapshot/indexes.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { isCurated, isServedByUs } from '../../stores/lookup.ts';
import { isEnforced } from '../constraints/lifecycle.ts';
import { storedUseOf, WEEK } from '../usage/use.ts';

const WEEKS = 12;
const MAX_MOST_USED = 10;
const AGES = [
  ['under a day', DAY],
  ['under a week', WEEK],
  ['under 4 weeks', 4 * WEEK],
  ['older', Number.POSITIVE_INFINITY],
] as const;

type Groups = Record<string, readonly Knowledge[]>;

function grouped<T extends Knowledge>(
  items: readonly T[],
  names: readonly string[],
  nameOf: (item: T) => string,
): Groups {
  const groups = new Map(names.map((name) => [name, [] as T[]]));
  for (const item of items) addTo(groups, nameOf(item), item);
  return Object.fromEntries(groups);
}

/** Returns counts for each of the last twelve weeks, oldest first, and the events counted. */
function weekly<T>(events: readonly T[], timeOf: (event: T) => number | null | undefined, now: number) {
  const counts = new Array<number>(WEEKS).fill(0);
  const within = events.filter((event) => {
    const time = timeOf(event);
    const week = time == null || time > now ? -1 : WEEKS - 1 - Math.floor((now - time) / WEEK);
    if (week >= 0) counts[week] = (counts[week] ?? 0) + 1;
    return week >= 0;
  });
  return { counts, events: within };
}

function verdictOf(
  hasData: boolean,
  sigma: number,
  rho: number,
  delta: number,
): { status: 'no data' | 'compounding' | 'decaying'; verdict: string } {
  if (!hasData)
    return {
      status: 'no data',
      verdict: 'No data: no lesson has been cited yet. `assay init` installs the hooks that record this.',
    };
  const figures = `${percent(sigma * rho)} were used in the last 7 days, and ${percent(delta)} fade in a week`;
  // Rounding must not decide: 17 of 100 is not more than 0.17.
  return sigma * rho > delta + 1e-9
    ? { status: 'compounding', verdict: `Lessons are used faster than they fade: ${figures}.` }
    : { status: 'decaying', verdict: `Lessons fade faster than they are used: ${figures}.` };
}

/** Computes the metrics, with the items behind each. Omits stores that a host loads, as it records no use. */
export function flywheelOf(snapshot: Snapshot, now: number) {
  const { entries } = curatedPartOf(snapshot);
  const live = snapshot.lessons.filter(isServedByUs);
  const byPlace = new Map(live.map((lesson) => [placeKeyOf(lesson), lesson]));
  const events = snapshot.citations.events.filter(({ time }) => time <= now);
  const timesCited = new Map<Lesson, number>();
  const [surfaced, used] = [new Set<Lesson>(), new Set<Lesson>()];
  for (const { path, time, isEvidence } of events) {
    const lesson = byPlace.get(path);
    if (!lesson) continue;
    timesCited.set(lesson, (timesCited.get(lesson) ?? 0) + 1);
    if (now - time < WEEK) surfaced.add(lesson);
    // Hooks record only that a lesson was shown. Use is known from an agent's feedback.
    const wasHelpful = lesson.fields.last_reward === 1 && now - (lesson.fields.last_reward_at ?? 0) < WEEK;
    if (now - time < WEEK && (isEvidence || wasHelpful)) used.add(lesson);
  }
  const sigma = surfaced.size / (live.length || 1);
  const rho = used.size / (surfaced.size || 1);
  const delta = snapshot.config.decay.utility_per_week;
  const entriesIn = (status: Entry['status']) => entries.filter((entry) => entry.status === status);
  const [pending, staged] = [entriesIn('pending'), entriesIn('staged')];
  const backlog = [...pending, ...staged];
  const arrival = (item: Knowledge) => storedUseOf(item).since;
  const ageOf = (item: Knowledge) => now - (arrival(item) ?? now);
  const liveEvents = events.filter(({ path }) => byPlace.has(path));
  const use = weekly(liveEvents, ({ time }) => time, now);
  return {
    sigma,
    rho,
    delta,
    ...verdictOf(events.length > 0, sigma, rho, delta),
    personal: snapshot.lessons.length - live.length,
    surfaced: [...surfaced],
    used: [...used],
    funnel: {
      pending,
      staged,
      live,
      cited: [...timesCited.keys()],
      constrained: live.filter((lesson) => isEnforced(snapshot, lesson)),
    } as Groups,
    tiers: grouped([...backlog, ...live.filter(isCurated)], TIERS, ({ tier }) => tier ?? 'unscored'),
    maturity: grouped(
      live,
      ['provisional', 'candidate', 'established', 'anti-pattern'],
      ({ fields }) => fields.maturity || 'provisional',
    ),
    backlog: grouped(
      backlog,
      AGES.map(([name]) => name),
      (item) => AGES.find(([, limit]) => ageOf(item) < limit)?.[0] ?? 'older',
    ),
    weekly: {
      intake: weekly(
        [...entries, ...live],
        (item) =>
          item.kind === 'entry' && item.original
            ? detailsOf(item).candidate.source?.timestamp
            : arrival(item),
        now,
      ),
      rejection: weekly(
        entriesIn('rejected'),
        (entry) => detailsOf(entry).rejection?.rejected_at ?? entry.updatedAt,
        now,
      ),
      use: {
        counts: use.counts,
        events: [...new Set(use.events.flatMap(({ path }) => byPlace.get(path) ?? []))],
      },
    },
    mostUsed: [...timesCited]
      .sort((a, b) => b[1] - a[1] || byId(a[0], b[0]))
      .slice(0, MAX_MOST_USED)
      .map(([lesson, citations]) => ({ lesson, citations })),
    neverUsed: live.filter((lesson) => !timesCited.has(lesson)),
  };
}

export type Flywheel = ReturnType<typeof flywheelOf>;
