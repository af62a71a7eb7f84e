// Applies checks to a set of files. The caller supplies the reader, and each file is read once.

import { addTo } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { managedBlocksIn } from '../../lib/markdown/managed-blocks.ts';
import { mapRanges } from '../../lib/markdown/ranges.ts';
import { excerpt } from '../../lib/text/words.ts';
import type { Check, Detector } from '../../model/constraints/check.ts';
import { AGENTS_FOLDER, LEARN_FILE } from '../../model/paths.ts';
import { withoutInlineTests } from './code-text.ts';
import { detectorKindOf, type Hit, isForAgentsOnly } from './detector-kinds.ts';
import { newHits, waives } from './exemptions.ts';
import { anyGlobTest } from './glob.ts';
import { extensionsOf } from './languages.ts';

export interface Violation<T extends Check = Check> {
  check: T;
  path: string | null;
  line: number | null;
  message: string;
  /** The offending line. */
  text: string;
}

/** A file's text, or why it was not searched. */
export type FileText = { path: string; text: string } | { path: string; skipped: string };

export interface Targets {
  paths: readonly string[];
  /** Part of the same change, so that they count as companions, but not checked themselves. */
  alongside?: readonly string[];
  read(paths: readonly string[]): Iterable<FileText>;
  isChanged(path: string): boolean;
  /** The paths that the change has deleted, or moved away from. */
  removed(): readonly string[];
  /** Set for an agent's edit. */
  isEdit?: boolean;
  /** Returns a changed file's previous texts: none if it is new, and two in a merge. */
  before(path: string): string[];
}

export interface Enforcement<T extends Check = Check> {
  violations: Violation<T>[];
  /** Hits that are not violations: `old` ones predate an added-lines check, `waived` ones have a waiver. */
  old: Violation<T>[];
  waived: Violation<T>[];
  skipped: { path: string; reason: string }[];
  /** How many files at least one check applied to. */
  files: number;
}

export function scopeTest({ appliesTo }: Check): (path: string) => boolean {
  const { path_globs: globs = [], languages = [], except } = appliesTo ?? {};
  const [isIncluded, isExcluded] = [anyGlobTest(globs), anyGlobTest(except)];
  const extensions = languages.flatMap(extensionsOf);
  // The stores quote every pattern, so they are in scope only where a glob names them.
  const exempt = [`${AGENTS_FOLDER}/`, LEARN_FILE].filter(
    (start) => !globs.some((glob) => glob.startsWith(start.slice(0, start.indexOf('/')))),
  );
  return (path) =>
    !exempt.some((start) => path.startsWith(start)) &&
    (globs.length === 0 || isIncluded(path)) &&
    !isExcluded(path) &&
    (languages.length === 0 || extensions.some((extension) => path.endsWith(extension)));
}

export const appliesToIssue = ({ appliesTo }: Check, issueType: string | undefined): boolean =>
  issueType === undefined ||
  !appliesTo?.issue_types.length ||
  appliesTo.issue_types.includes(issueType.toLowerCase());

/** Blanks the lessons that assay has exported, which quote the very things that they forbid. */
export const withoutExport = (path: string, text: string): string =>
  path.endsWith('.md')
    ? mapRanges(text, managedBlocksIn(text), { inside: (block) => block.replace(/.+/g, '') })
    : text;

function violationsOf<T extends Check>(check: T, path: string, hits: readonly Hit[]): Violation<T>[] {
  const custom = check.detector?.message;
  return hits.map(({ line = null, text = '', reason, isDetail }) => ({
    check,
    path,
    line,
    text: excerpt(text, 160),
    message: custom && isDetail ? `${custom} (${reason})` : custom || reason,
  }));
}

function hitsIn({ detector, appliesTo }: Check, path: string, whole: string): Hit[] {
  const text = withUnixLines(withoutExport(path, whole));
  const skipsTests = detector?.in_code && appliesTo?.except?.some((glob) => /\btests\b/.test(glob));
  const searched = skipsTests ? withoutInlineTests(path, text) : text;
  return (detector && detectorKindOf(detector)?.inText?.(detector, searched, path)) ?? [];
}

/** Splits hits into violations, old and waived. A waiver is on the hit's line, or anywhere for a whole-file hit. */
function classifyHits(check: Check, hits: readonly Hit[], path: string, text: string, targets: Targets) {
  const mayWaive = !(targets.isEdit && detectorKindOf(check.detector)?.isStrict);
  const waived = new Set(hits.filter((hit) => mayWaive && waives(hit.text ?? text, check.id)));
  const unwaived = hits.filter((hit) => !waived.has(hit));
  const earlier = () =>
    targets.isChanged(path) ? targets.before(path).flatMap((each) => hitsIn(check, path, each)) : unwaived;
  const added = new Set(
    check.detector?.added_only && unwaived.length > 0 ? newHits(unwaived, earlier()) : unwaived,
  );
  return { violations: [...added], old: unwaived.filter((hit) => !added.has(hit)), waived: [...waived] };
}

const HIT_OUTCOMES = ['violations', 'old', 'waived'] as const;

const byLocation = (a: Violation, b: Violation) =>
  a.path === b.path ? (a.line ?? 0) - (b.line ?? 0) : (a.path ?? '') < (b.path ?? '') ? -1 : 1;

/** Applies valid checks to the targets. Commands are left to the caller. */
export function* enforce<T extends Check>(checks: readonly T[], targets: Targets): Job<Enforcement<T>> {
  const { paths, alongside = [] } = targets;
  const removed = new Set(
    checks.some(({ detector }) => detectorKindOf(detector)?.isStrict) ? targets.removed() : [],
  );
  const isChanged = (path: string) => removed.has(path) || targets.isChanged(path);
  const fileSet = { paths: new Set([...paths, ...alongside]), isChanged };
  const covered = new Set<string>();
  // Files hit by a path check are read too, for their waivers.
  const toRead = new Map<string, { check: T; hits?: Hit[] }[]>();
  yield* forEach('Matching paths', checks, (check) => {
    const kind = detectorKindOf(check.detector);
    if (kind?.command || isForAgentsOnly(check)) return;
    const judge = kind?.inPath?.(check.detector as Detector, fileSet);
    for (const path of [...paths, ...(kind?.isStrict ? removed : [])].filter(scopeTest(check))) {
      covered.add(path);
      const hits = judge?.(path);
      if (hits?.length !== 0) addTo(toRead, path, { check, hits });
    }
  });

  const result: Enforcement<T> = { violations: [], old: [], waived: [], skipped: [], files: covered.size };
  let done = 0;
  for (const file of targets.read([...toRead.keys()])) {
    const { path } = file;
    const due = toRead.get(path) ?? [];
    if ('skipped' in file && due.some(({ hits }) => !hits))
      result.skipped.push({ path, reason: file.skipped });
    const text = 'text' in file ? file.text : '';
    for (const { check, hits: pathHits } of due) {
      const hits = pathHits ?? ('text' in file ? hitsIn(check, path, text) : []);
      const sorted = classifyHits(check, hits, path, text, targets);
      for (const outcome of HIT_OUTCOMES)
        for (const each of violationsOf(check, path, sorted[outcome])) result[outcome].push(each);
    }
    yield { label: 'Searching files', done: ++done, total: toRead.size };
  }
  for (const outcome of HIT_OUTCOMES) result[outcome].sort(byLocation);
  return result;
}
