// Describes what a curation did or would do, for both the preview and the command.

import { countsOf } from '../../lib/base/groups.ts';
import { count, plural, quote, score } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { describeReason } from '../../model/lessons/reason.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import type { Subject } from '../../model/plan/plan.ts';
import type { Inventory } from './catalog.ts';
import type { SearchIndexReport } from './search-index.ts';
import type { Rejectable } from './sweep.ts';
import type { VerifyReport } from './verification.ts';

export interface SweepReport {
  rejected: Rejectable[];
  /** Live items, which wait for a person, and suggestions. */
  held: Rejectable[];
}

export interface ConstrainReport {
  drafted: Subject[];
  compiled: Subject[];
  offered: Entry[];
  notes: string[];
}

/** A stage that was not asked for is null. */
export interface CurationReport {
  catalog: (Inventory & { entries: Entry[]; followUps: string[] }) | null;
  verify: VerifyReport | null;
  index: (SearchIndexReport & { entries: number }) | null;
  score: Entry[] | null;
  reject: SweepReport | null;
  promote: { entry: Entry; lesson: Lesson }[] | null;
  heldBack: number;
  constrain: ConstrainReport | null;
}

export const accepted = (entries: readonly Entry[] = []): Entry[] =>
  entries.filter(({ status }) => status !== 'rejected');
export const discarded = (entries: readonly Entry[] = []): Entry[] =>
  entries.filter(({ status }) => status === 'rejected');

const tally = (counts: Record<string, number | undefined>): string =>
  Object.entries(counts)
    .flatMap(([what, number]) => (number ? `${count(number)} ${what}` : []))
    .join(', ');

export function summarizeCuration(report: CurationReport): string {
  const { catalog, verify, index, score: scored, reject, promote, heldBack, constrain } = report;
  const counts = tally({
    added: accepted(catalog?.entries).length,
    'kept personal': catalog?.personal.length,
    discarded: discarded(catalog?.entries).length + discarded(scored ?? []).length,
    tested: verify?.verified.filter(({ tests_passed }) => tests_passed !== null).length,
    scored: accepted(scored ?? []).length,
    rejected: reject?.rejected.length,
    promoted: promote?.length,
    'held back': heldBack,
    queued: catalog?.followUps.length,
    drafted: constrain?.drafted.length,
    compiled: constrain?.compiled.length,
  });
  return `Tidied up: ${counts || tally({ indexed: index?.entries || index?.appended, 'without a test verdict': verify?.verified.length }) || 'the search index'}`;
}

interface StageText {
  headline: string;
  details: string[];
}

/** Every run finds the same known lessons, so only a few are listed. */
const MAX_KNOWN = 5;

const formatGrade = (entry: Entry) =>
  `${(entry.tier ?? '').padEnd(7)} ${score(entry.score ?? 0)}  ${entry.title}`;
const bestFirst = (entries: readonly Entry[]) =>
  entries.toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0)).map(formatGrade);

function catalogText(catalog: NonNullable<CurationReport['catalog']>): StageText {
  const { entries, fresh, personal, known, empty, followUps } = catalog;
  return {
    headline:
      tally({
        added: accepted(entries).length,
        'discarded (kept in Rejected)': discarded(entries).length,
        'from ignored notes, kept out of git until you approve': personal.length,
        'already known': known.length,
        'queued as next work': followUps.length,
        [empty.length === 1 ? 'note without a lesson' : 'notes without a lesson']: empty.length,
      }) || 'no notes in .agents/forge, knowledge/pending, retro, retros or council',
    details: [
      ...bestFirst(entries),
      ...fresh.flatMap(({ id, isRedacted }) =>
        isRedacted ? `redacted     a secret was left out of ${id}` : [],
      ),
      ...followUps.map((title) => `next work    ${title}`),
      ...empty.map((path) => `no lesson    ${withinAgentsFolder(path)}`),
      ...known
        .slice(0, MAX_KNOWN)
        .map(
          ({ title, status, id, path }) =>
            `known        ${status === 'repeated' ? `from ${withinAgentsFolder(path)}` : `${status} as ${id}`}: ${title}`,
        ),
    ],
  };
}

function verifyText({ verified, waiting }: VerifyReport): StageText {
  const withVerdict = (passed: boolean | null) =>
    verified.filter(({ tests_passed }) => tests_passed === passed).length;
  const reasons = countsOf(verified, ({ detail }) => detail);
  return {
    headline: tally({
      'with tests passed': withVerdict(true),
      'with tests failed': withVerdict(false),
      'without a verdict': withVerdict(null),
      'waiting for a test run': [...waiting.values()].reduce((sum, number) => sum + number, 0),
    }),
    details: [...reasons].map(([detail, number]) => `${plural(number, 'entry', 'entries')}: ${detail}`),
  };
}

export const rejectableLine = ({ item, reason, topic }: Rejectable): string =>
  `[${topic}] ${item.status} ${quote(item.title)}: ${describeReason(reason)}`;

function sweepText({ rejected, held }: SweepReport): StageText {
  const suggested = held.filter(({ isSuggestion }) => isSuggestion);
  return {
    headline: tally({
      rejected: rejected.length,
      'live, left for you to confirm': held.length - suggested.length,
      suggested: suggested.length,
    }),
    details: [
      ...rejected.map(rejectableLine),
      ...held.map((each) => `${each.isSuggestion ? 'suggested' : 'left'}: ${rejectableLine(each)}`),
    ],
  };
}

export function describeCuration(report: CurationReport): (StageText & { stage: string })[] {
  const { catalog, verify, index, score: scored, reject, promote, heldBack, constrain } = report;
  const stages = {
    catalog: catalog && catalogText(catalog),
    verify: verify && verifyText(verify),
    index: index && {
      headline: tally({
        tagged: index.entries,
        'added to the search index': index.appended,
        'removed from it': index.removed,
      }),
      details: [],
    },
    score: scored && {
      headline: tally({ scored: accepted(scored).length, discarded: discarded(scored).length }),
      details: bestFirst(scored),
    },
    reject: reject && sweepText(reject),
    promote: promote && {
      headline: tally({ 'into the Library': promote.length, 'held back by you': heldBack }),
      details: promote.map(({ entry }) => formatGrade(entry)),
    },
    constrain: constrain && {
      headline: tally({
        drafted: constrain.drafted.length,
        'compiled from findings': constrain.compiled.length,
        'could be drafted': constrain.offered.length,
      }),
      details: [
        ...(['drafted', 'compiled', 'offered'] as const).flatMap((what) =>
          constrain[what].map(({ id, title }) => `${what.padEnd(9)}${id}: ${title}`),
        ),
        ...constrain.notes,
      ],
    },
  };
  return Object.entries(stages).flatMap(([stage, text]) =>
    text ? { stage, ...text, headline: text.headline || 'nothing to do' } : [],
  );
}
