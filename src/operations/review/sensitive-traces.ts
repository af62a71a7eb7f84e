// When a text is rejected as sensitive, removes assay's other traces of it. An undo restores them.

import { resolve } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import { phrasesOf, plainWords } from '../../lib/text/phrases.ts';
import { firstFew } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { bareTextOf, CANDIDATE_PREFIX } from '../../model/lessons/essence.ts';
import { marksFile } from '../../model/lessons/mark.ts';
import {
  CHAIN,
  companionPath,
  entryPath,
  MARKS,
  POOL_FOLDERS,
  SEARCH_INDEX,
  withinAgentsFolder,
} from '../../model/paths.ts';
import { locateLines, recordChange, selectorOf } from '../../model/plan/json-records.ts';
import type { Actor, Plan, Step } from '../../model/plan/plan.ts';
import { fileStep, normalizeSteps, recordsStep } from '../../model/plan/plan.ts';
import { formerKeyOf } from '../../rules/alerts/kinds/disputed.ts';
import { outputAt } from '../../rules/constraints/companion.ts';
import { indexStep, reviewKeyOf } from '../../rules/constraints/lifecycle.ts';
import { constraintsFrom, findingOf } from '../../rules/constraints/sources.ts';
import { withoutExport } from '../../rules/detectors/enforcement.ts';
import { knowledgeNamed } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep } from '../../stores/agents/entry-files.ts';
import { filesContaining } from '../../workspace/git/secret-search.ts';
import { readShared, textOrNull } from '../../workspace/system/disk.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Returns a test of whether most of a text occurs in these entries, as when it was moved or merged into them. */
function repeatTest(entries: readonly Entry[]): (text: string) => boolean {
  const words = entries.map(({ body }) => plainWords(body)).join('\n');
  return (text) => {
    const phrases = phrasesOf(bareTextOf(text));
    return 2 * phrases.filter((phrase) => words.includes(phrase)).length > phrases.length;
  };
}

/** Steps that remove a log's matching lines, and all others with the same values in `fields`. */
function withoutLines(
  root: string,
  log: string,
  fields: readonly string[],
  matches: (record: Record<string, unknown>) => boolean,
): Step[] {
  const { located } = locateLines(textOrNull(resolve(root, log)) ?? '');
  const complete = located.filter(({ record }) => fields.every((field) => toText(record[field]) !== ''));
  const bySelector = groupsOf(complete, ({ record }) =>
    selectorOf(Object.fromEntries(fields.map((field) => [field, toText(record[field])]))),
  );
  return [...bySelector]
    .filter(([, lines]) => lines.some(({ record }) => matches(record)))
    .map(([selector, lines]) => recordsStep(log, 'json-lines', recordChange(selector, lines, [])));
}

/** The id that an entry had in the pool, which is only a hash. In the chain, it keeps a teammate's `curate` from re-adding the text. */
export const poolIdOf = ({ id, original }: Entry): string | undefined =>
  original ? new RegExp(`^id: "?(${CANDIDATE_PREFIX}\\w+)`, 'm').exec(original.text)?.[1] : id;

/** Steps that remove these keys' marks from the team's files, as a mark's key or note may quote the text. */
function marksOn(root: string, { markFiles }: Snapshot, keys: ReadonlySet<string>): Step[] {
  const all = Object.values(markFiles)
    .flat()
    .filter(({ path }) => path.startsWith(`${MARKS}/`));
  return [...groupsOf(all, ({ path }) => path)].flatMap(([path, marks]) => {
    const others = marks.filter(({ key }) => !keys.has(key));
    if (others.length === marks.length) return [];
    return fileStep(
      path,
      readShared(root, path),
      others.length > 0 ? marksFile(others, others[0]?.id).file : null,
    );
  });
}

/** The constraints that were drafted from the plan's subjects, whose files and ids quote the text. */
function draftsFrom(snapshot: Snapshot, { subjects }: Plan) {
  const constraints = subjects.flatMap(({ id }) => {
    const item = knowledgeNamed(snapshot, id);
    return item?.scope === 'team' ? constraintsFrom(snapshot, item) : [];
  });
  return [...new Set(constraints)].flatMap((constraint) => {
    const finding = findingOf(snapshot, constraint);
    return finding?.fields.source_lesson
      ? { constraint, finding, companion: companionPath(constraint.id) }
      : [];
  });
}

/** A summary suffix that names other files containing the text. People's own files are never changed. */
function leftoversNote(root: string, rejected: readonly Entry[], steps: readonly Step[]): string {
  const titles = rejected
    .map(({ title }) => title.replace(/…$/, ''))
    .filter((title) => phrasesOf(title).length > 0);
  const hasTitle = (path: string) => {
    const text = withoutExport(path, textOrNull(resolve(root, path)) ?? '');
    return titles.some((title) => text.includes(title));
  };
  const others = (titles.length > 0 ? filesContaining(root, titles) : []).filter(
    (path) => !steps.some((step) => step.path === path) && hasTitle(path),
  );
  return others.length > 0 ? `; its words also stand in ${firstFew(others, 3, String).join(', ')}` : '';
}

/** The texts that a rejected rule stood under, which its entry holds too. */
const framesIn = (original: Entry['original']): string[] =>
  (original?.share?.splices ?? []).flatMap(({ taken }) =>
    taken.version ? taken.frames.map(({ text }) => text) : [],
  );

export async function withoutTraces(
  workspace: Workspace,
  plan: Plan,
  rejected: readonly Entry[],
  actor: Actor,
): Promise<Plan> {
  await workspace.load(['pool', 'constraints']);
  const { root, snapshot } = workspace;
  const repeats = repeatTest(rejected);
  const copies = snapshot.entries.filter(
    ({ scope, status, body, original }) =>
      scope === 'team' && status === 'rejected' && [body, ...framesIn(original)].some(repeats),
  );
  const all = [...rejected, ...copies];
  const keys = new Set(all.map(formerKeyOf));
  const proposals = snapshot.proposals.filter(({ targets }) => targets.some(({ key }) => keys.has(key)));
  const paths = new Set(
    all
      .flatMap(({ id, original }) => {
        if (original) return original.share ? [] : original.path;
        return POOL_FOLDERS.map((folder) => entryPath(folder, id));
      })
      .map(withinAgentsFolder),
  );
  const isNamed = (path: unknown) => paths.has(withinAgentsFolder(toText(path)));
  const ids = new Set<unknown>(all.map(poolIdOf));
  // Matches reviewers' notes on the text. Lines that name a file are removed by path instead.
  const isNote = ({ candidate_id, operation, reason, artifact_path }: Record<string, unknown>) =>
    ids.has(candidate_id) && operation !== 'undo' && reason !== 'sensitive' && !artifact_path;
  const drafts = draftsFrom(snapshot, plan);
  const removals = [
    ...drafts.flatMap(({ constraint, finding, companion }) => [
      indexStep(constraint.id, constraint.record, null),
      fileStep(finding.path, finding.file, null),
      fileStep(companion, outputAt(snapshot, companion) ?? null, null),
    ]),
    // In one call, as each call rewrites a whole file of marks.
    ...marksOn(
      root,
      snapshot,
      new Set([...keys, ...drafts.map(({ constraint }) => reviewKeyOf(constraint))]),
    ),
    ...proposals.map(({ path, file }) => fileStep(path, file, null)),
  ];
  const isRemoved = ({ path }: Step) => removals.some((each) => each.kind === 'file' && each.path === path);
  const move = { from_status: 'rejected', to_status: 'rejected', reason: 'sensitive' };
  const steps = normalizeSteps([
    ...plan.steps.filter((step) => !isRemoved(step)),
    ...removals,
    ...copies.flatMap(({ id, path, file }) => [
      fileStep(entryPath('rejected', id, snapshot.layout.personalFolder), null, file),
      fileStep(path, file, null),
    ]),
    ...withoutLines(root, CHAIN, ['artifact_path'], ({ artifact_path }) => isNamed(artifact_path)),
    ...withoutLines(root, CHAIN, ['candidate_id', 'operation', 'reason'], isNote),
    ...copies.flatMap((copy) => poolIdOf(copy) ?? []).map((id) => chainStep(actor, 'reject', id, move)),
    ...withoutLines(
      root,
      SEARCH_INDEX,
      ['file'],
      (line) => isNamed(line.file) || repeats(toText(line.title)),
    ),
  ]);
  const draftsNote = drafts.length > 0 ? '; what was drafted from it is deleted' : '';
  return { ...plan, steps, summary: plan.summary + draftsNote + leftoversNote(root, rejected, steps) };
}
