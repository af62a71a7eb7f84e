import { Refusal, retrying } from '../../lib/base/errors.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { firstFew, indented, plural, score } from '../../lib/text/words.ts';
import { DIMENSIONS } from '../../model/lessons/score.ts';
import { type Addition, additionOf } from '../../operations/curation/additions.ts';
import { type CurationOptions, prepareCuration, takeInventory } from '../../operations/curation/curation.ts';
import { scoreFiles } from '../../operations/curation/file-scores.ts';
import { curationChange, heldLive, questionAboutLive } from '../../operations/curation/outcome.ts';
import { addRule } from '../../operations/outline/new-rule.ts';
import { commandLines } from '../../operations/permissions.ts';
import { nearestTo } from '../../operations/relations/overlaps.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import type { ReviewContext } from '../../rules/alerts/kind.ts';
import { sourceLineOf } from '../../rules/curation/catalog.ts';
import { accepted, type CurationReport, describeCuration, discarded } from '../../rules/curation/report.ts';
import { STAGES, type Stage } from '../../rules/curation/stages.ts';
import { curationStatus } from '../../rules/curation/status.ts';
import type { Rejectable } from '../../rules/curation/sweep.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { readInput } from '../../workspace/system/input.ts';
import { agrees, commitAndReport } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import { itemJson, problemJson, problemWarnings, tallyLines } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

const MAX_DETAILS = 40;

function reportJson(report: CurationReport, context: ReviewContext) {
  const { catalog, verify, index, score: scored, reject, promote, constrain } = report;
  const json = (item: Knowledge) => itemJson(item, context);
  const candidateJson = ({ item, reason, topic }: Rejectable) => ({
    ...json(item),
    reason: reason.code,
    detail: reason.detail,
    topic,
  });
  const sources = new Map(catalog?.fresh.map(({ id, lesson }) => [id, sourceLineOf(lesson)]));
  const entries = [...(catalog?.entries ?? []), ...(scored ?? [])];
  const withSource = (entry: Knowledge) => ({ ...json(entry), source: sources.get(entry.id) });
  return {
    ...(catalog && {
      added: accepted(catalog.entries).map(withSource),
      redacted: catalog.fresh.filter(({ isRedacted }) => isRedacted).map(({ id }) => id),
      personal: catalog.personal.map(({ id }) => id),
      known: catalog.known,
      empty: catalog.empty,
      harvested: catalog.followUps,
    }),
    ...((catalog || scored) && { discarded: discarded(entries).map(withSource) }),
    ...(verify && { verified: verify.verified, unverified_commits: [...verify.waiting.keys()] }),
    ...(index && { indexed: index }),
    ...(scored && { scored: accepted(scored).map(json) }),
    ...(reject && {
      rejected: reject.rejected.map(candidateJson),
      needs_confirmation: heldLive({ reject }).map(candidateJson),
      suggested: reject.held.filter(({ isSuggestion }) => isSuggestion).map(candidateJson),
    }),
    ...(constrain && { ...constrain, offered: constrain.offered.map(json) }),
    ...(promote && {
      promoted: promote.map(({ entry, lesson }) => ({ ...json(entry), status: 'live', path: lesson.path })),
    }),
  };
}

const reportLines = (report: CurationReport): string[] =>
  describeCuration(report).flatMap(({ stage, headline, details }) => [
    `${stage.padEnd(10)}${headline}`,
    ...indented(firstFew(details, MAX_DETAILS, visibleLine, '; --json lists them all')),
  ]);

/** Prepares a curation, and puts its questions. What was not agreed to is left out, with a warning. */
async function agreedCuration(invocation: Invocation, request: CurationOptions) {
  const { workspace, actor, options } = invocation;
  await invocation.read('pool', 'library', 'citations', 'constraints');
  const prepare = (rejectsLive?: boolean) =>
    withProgress((job) => prepareCuration(workspace, { ...request, rejectsLive }, actor, job));
  let curation = await prepare(options.yes);
  const aboutLive = questionAboutLive(invocation, curation);
  if (aboutLive && !options.dryRun && (await agrees(invocation, aboutLive))) curation = await prepare(true);

  const { commands, consent, withChecks } = curation;
  const refusals: (string | null | undefined)[] = [];
  if (commands.length > 0 && !options.dryRun) {
    if (!consent || (await agrees(invocation, consent)))
      curation = await withProgress((job) => withChecks(actor, job));
    else if (request.stages.length === 1) throw new Refusal(consent.refusal ?? '');
    else refusals.push(consent.refusal);
  }
  refusals.push(questionAboutLive(invocation, curation)?.refusal);
  return { curation, warnings: refusals.filter((refusal) => typeof refusal === 'string') };
}

async function curate(invocation: Invocation, request: CurationOptions): Promise<Report> {
  const { workspace, options } = invocation;
  const { curation, warnings } = await agreedCuration(invocation, request);
  const { report, commands, problems } = curation;
  const change = curationChange(invocation, curation, request);
  const outcome = change.isNeedless ? null : await commitAndReport(invocation, change);
  const allProblems = [...problems, ...workspace.problems()];
  const [added] = (request.notes && report.catalog?.entries) || [];
  const nearest = (added ? await nearestTo(invocation, added) : []).map(
    ({ sides: [, { id, title }], similarity, hint }) => ({
      id,
      title,
      similarity: Math.round(similarity * 100) / 100,
      hint,
    }),
  );
  const named = request.paths?.length ? problems : [];
  return {
    json: () => ({
      id: null,
      steps: [],
      ...outcome?.json(),
      ...reportJson(report, invocation.reviewContext()),
      ...(request.notes && { nearest }),
      commands,
      problems: allProblems.map(problemJson),
    }),
    text: () => [
      ...reportLines(report),
      ...nearest.map(({ id, title, hint }) => visibleLine(`${'near'.padEnd(10)}${id}  ${title} (${hint})`)),
      ...(options.dryRun && commands.length > 0
        ? [visible(['Verifying would run:', ...commandLines(commands)].join('\n'))]
        : []),
      ...(outcome ? outcome.text().slice(0, request.notes && !options.dryRun ? 0 : 1) : ['Nothing changed.']),
    ],
    warnings: [...warnings, ...(outcome?.warnings ?? []), ...problemWarnings(allProblems)],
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

export const curateStage = (stage: Stage) => (invocation: Invocation, options: StageOptions) => {
  const { atCommit, rebuild, reverify, reindex, rescore, stale, threshold } = options;
  const again = reverify || reindex || rescore;
  return curate(invocation, { stages: [stage], atCommit, rebuild, onlyStale: stale, threshold, again });
};

/** Scores the pool, or with files only prints their scores. */
export async function scoreStage(
  invocation: Invocation,
  files: string[],
  options: StageOptions,
): Promise<Report> {
  if (files.length === 0) return curateStage('score')(invocation, options);
  const { items, problems } = await scoreFiles(invocation, files);
  const lines = items.flatMap(({ path, tier, rubric, evidence, hints, score: value }) => [
    `${tier} ${score(value)}  ${path}`,
    ...DIMENSIONS.map(
      (name) =>
        `  ${name.padEnd(14)}${score(rubric[name])}  ${evidence[name]}${hints[name] && ` → ${hints[name]}`}`,
    ),
  ]);
  return {
    json: () => ({ items, problems: problems.map(problemJson) }),
    text: () => lines.map(visibleLine),
    warnings: problemWarnings(problems),
    failure: problems.length > 0 ? `${plural(problems.length, 'file')} could not be read.` : undefined,
  };
}

export const runCatalog = (invocation: Invocation, paths: string[]) =>
  curate(invocation, { stages: ['catalog'], paths });

export async function add(
  invocation: Invocation,
  words: string[],
  { into, heading, ...addition }: Addition & { into?: string; heading?: string },
): Promise<Report> {
  const readsInput = words.join(' ') === '-' || (words.length === 0 && !process.stdin.isTTY);
  const text = readsInput ? await readInput('-') : words.join(' ');
  if (into === undefined && heading !== undefined)
    throw new Refusal('--heading needs an instruction file. Give it with --into.');
  if (into !== undefined) {
    if (Object.keys(addition).length > 0)
      throw new Refusal('A rule has only its text. With --into, leave out the other options.');
    await invocation.read('pool', 'library');
    return commitAndReport(invocation, addRule(invocation, text, into, heading ?? ''));
  }
  const [old] = addition.supersedes ? await findItems(invocation, 'library', [addition.supersedes]) : [];
  const request = additionOf(invocation, text, { ...addition, supersedes: old as Knowledge | undefined });
  return retrying(() => curate(invocation, request));
}

export async function status(invocation: Invocation): Promise<Report> {
  const { workspace } = invocation;
  const analysis = await invocation.analyze();
  const { notes, inventory, problems: unreadable } = await takeInventory(workspace);
  const counts = curationStatus(invocation.reviewContext(analysis), notes.length, inventory);
  const problems = [...unreadable, ...workspace.problems()];
  return {
    json: () => ({ ...counts, problems: problems.map(problemJson) }),
    text: () => tallyLines(counts),
    warnings: problemWarnings(problems),
  };
}
