import { naming, Refusal, retrying } from '../../lib/base/errors.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { firstFew, indented, plural } from '../../lib/text/words.ts';
import type { LessonType } from '../../model/vocabulary.ts';
import {
  type CurationOptions,
  prepareCuration,
  surveyWorkspace,
} from '../../operations/curation/curation.ts';
import { lapsesOnRejecting } from '../../rules/constraints/lifecycle.ts';
import { sourceLineOf } from '../../rules/curation/catalog.ts';
import {
  accepted,
  type CurationReport,
  candidateLine,
  describeCuration,
  discarded,
  type SweepReport,
} from '../../rules/curation/report.ts';
import { STAGES, type Stage } from '../../rules/curation/stages.ts';
import { curationStatus } from '../../rules/curation/status.ts';
import type { Rejectable } from '../../rules/curation/sweep.ts';
import type { Surroundings } from '../../rules/flags/kinds.ts';
import { parseNote } from '../../rules/notes/note.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { headCommit } from '../../workspace/system/git.ts';
import { readInput } from '../../workspace/system/input.ts';
import { askForAgreement, listed, mayRun } from '../shared/consent.ts';
import { ask, canAsk, progressOnStderr } from '../shared/interaction.ts';
import { carryOut, type Invocation, load, loadAnalysis, surroundingsOf } from '../shared/invocation.ts';
import { itemJson, problemJson, problemWarnings, tallyLines } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

const MOST_DETAILS = 40;

const heldLive = (report: SweepReport | null) =>
  report?.held.filter(({ isSuggestion }) => !isSuggestion) ?? [];

function reportJson(
  { catalog, verify, index, score, reject, promote, constrain }: CurationReport,
  surroundings: Surroundings,
) {
  const json = (item: Knowledge) => itemJson(item, surroundings);
  const candidateJson = ({ item, reason, topic }: Rejectable) => ({
    ...json(item),
    reason: reason.code,
    detail: reason.detail,
    topic,
  });
  const sources = new Map(catalog?.fresh.map(({ id, lesson }) => [id, sourceLineOf(lesson)]));
  const entries = [...(catalog?.entries ?? []), ...(score ?? [])];
  const withSource = (entry: (typeof entries)[number]) => ({
    ...json(entry),
    source: sources.get(entry.id),
  });
  return {
    ...(catalog && {
      added: accepted(catalog.entries).map(withSource),
      known: catalog.known,
      empty: catalog.empty,
      harvested: catalog.followUps,
    }),
    ...((catalog || score) && { discarded: discarded(entries).map(withSource) }),
    ...(verify && { verified: verify.verified, unverified_commits: [...verify.waiting.keys()] }),
    ...(index && { indexed: index }),
    ...(score && { scored: accepted(score).map(json) }),
    ...(reject && {
      rejected: reject.rejected.map(candidateJson),
      needs_confirmation: heldLive(reject).map(candidateJson),
      suggested: reject.held.filter(({ isSuggestion }) => isSuggestion).map(candidateJson),
    }),
    ...(constrain && { ...constrain, offered: constrain.offered.map(json) }),
    ...(promote && {
      promoted: promote.map(({ entry, lesson }) => ({
        ...json(entry),
        status: 'live',
        path: lesson.path,
      })),
    }),
  };
}

function reportLines(report: CurationReport): string[] {
  return describeCuration(report).flatMap(({ stage, headline, details }) => [
    `${stage.padEnd(10)}${headline}`,
    ...indented(firstFew(details, MOST_DETAILS, visibleLine, '; --json lists them all')),
  ]);
}

function questionAbout(live: readonly Rejectable[], snapshot: Snapshot): string {
  const lessons = live.map(({ item }) => item);
  const lines = [listed(live.map(candidateLine)).slice(1), ...lapsesOnRejecting(snapshot, lessons)];
  return `${visible(lines.join('\n'))}\nReject ${plural(live.length, 'live lesson')}?`;
}

async function curate(
  invocation: Invocation,
  request: CurationOptions,
  role?: 'background',
): Promise<Report> {
  const { workspace, actor, options } = invocation;
  const progress = progressOnStderr();
  await load(invocation, 'pool', 'library', 'citations', 'constraints');
  const prepare = (rejectsLive?: boolean) =>
    prepareCuration(workspace, { ...request, rejectsLive }, actor, progress).finally(progress.clear);
  let curation = await prepare(options.yes && !actor.isAgent);
  const live = heldLive(curation.report.reject);
  if (live.length > 0 && !options.dryRun && canAsk() && (await ask(questionAbout(live, workspace.snapshot))))
    curation = await prepare(true);
  const { commands, problems } = curation;
  const runs = commands.length > 0 && !options.dryRun && (await mayRun(invocation, 'Verifying', commands));
  const skipped = commands.length > 0 && !runs && !options.dryRun;
  const howToAgree = askForAgreement('Verifying', curation.unagreed);
  if (skipped && request.stages.length === 1) throw new Refusal(howToAgree);
  if (runs) curation = await curation.withChecks(actor, progress).finally(progress.clear);
  const { plan, report } = curation;
  const outcome =
    plan.steps.length > 0
      ? await carryOut(invocation, { ...plan, role: role ?? (actor.isAgent ? 'background' : plan.role) })
      : null;
  const allProblems = [...problems, ...workspace.problems()];
  const named = problems.filter(() => request.paths?.length);
  return {
    json: () => ({
      id: null,
      steps: [],
      ...outcome?.json(),
      ...reportJson(report, surroundingsOf(invocation)),
      commands,
      problems: allProblems.map(problemJson),
    }),
    text: () => [
      ...reportLines(report),
      ...(options.dryRun && commands.length > 0 ? [visible(`Verifying would run:${listed(commands)}`)] : []),
      ...(outcome ? outcome.text().slice(0, role && !options.dryRun ? 0 : 1) : ['Nothing changed.']),
    ],
    warnings: [
      ...(skipped ? [howToAgree] : []),
      ...(heldLive(report.reject).length > 0
        ? ['Live lessons are rejected only with --yes, or from the checklist in the app (X).']
        : []),
      ...problemWarnings(allProblems),
    ],
    failure:
      named.length > 0
        ? `${plural(named.length, 'source')} could not be read: ${named.map(({ path }) => path).join(', ')}`
        : undefined,
  };
}

interface StageOptions {
  atCommit?: boolean;
  reverify?: boolean;
  reindex?: boolean;
  rescore?: boolean;
  rebuild?: boolean;
  stale?: boolean;
  threshold?: number;
}

export const curateAll = (invocation: Invocation) => curate(invocation, { stages: STAGES });

export const curateStage =
  (stage: Stage) =>
  (
    invocation: Invocation,
    { atCommit, rebuild, reverify, reindex, rescore, stale, threshold }: StageOptions,
  ) =>
    curate(invocation, {
      stages: [stage],
      atCommit,
      rebuild,
      onlyStale: stale,
      threshold,
      again: reverify || reindex || rescore,
    });

export const catalog = (invocation: Invocation, paths: string[]) =>
  curate(invocation, { stages: ['catalog'], paths });

interface AddOptions {
  type?: LessonType;
  tag?: string[];
  session?: string;
}

export async function add(
  invocation: Invocation,
  words: string[],
  { type, tag = [], session }: AddOptions,
): Promise<Report> {
  const readsInput = words.join(' ') === '-' || (words.length === 0 && !process.stdin.isTTY);
  const text = readsInput ? await readInput('-') : words.join(' ');
  const found = naming('The text', () => parseNote('', text, true, 'one')?.lessons ?? []);
  if (found.length === 0)
    throw new Refusal('There is no text to add. Give the lesson as an argument, or on standard input.');
  const commit = headCommit(invocation.workspace.root);
  const lessons = found.map(({ source, ...lesson }) => ({
    ...lesson,
    type: type ?? lesson.type,
    tags: [...lesson.tags, ...tag],
    source: {
      ...source,
      line: 0,
      skill: 'add',
      session: session ?? source.session,
      commit: source.commit ?? commit,
    },
  }));
  // Agents add lessons, and that must not come between a person and their undo.
  return retrying(() =>
    curate(invocation, { stages: ['catalog'], notes: [{ path: '', lessons }] }, 'background'),
  );
}

export async function status(invocation: Invocation): Promise<Report> {
  const { workspace } = invocation;
  const analysis = await loadAnalysis(invocation);
  const { notes, survey, problems: unreadable } = await surveyWorkspace(workspace);
  const counts = curationStatus(surroundingsOf(invocation, analysis), notes.length, survey);
  const problems = [...unreadable, ...workspace.problems()];
  return {
    json: () => ({ ...counts, problems: problems.map(problemJson) }),
    text: () => tallyLines(counts),
    warnings: problemWarnings(problems),
  };
}
