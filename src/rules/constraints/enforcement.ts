// Applies checks to a set of files. Whoever calls it does the reading, and is asked for each file once.

import { addTo } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import type { Check, Detector } from '../../model/constraints/constraint.ts';
import { AGENTS_FOLDER, LEARN_FILE } from '../../model/paths.ts';
import { EXTENSIONS } from './detector.ts';
import { detectorKindOf, type Hit } from './detector-kinds.ts';
import { globTest } from './glob.ts';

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
}

export interface Enforcement<T extends Check = Check> {
  violations: Violation<T>[];
  skipped: { path: string; reason: string }[];
  /** How many files at least one check applied to. */
  files: number;
}

function scopeTest({ appliesTo }: Check): (path: string) => boolean {
  const { path_globs: globs = [], languages = [] } = appliesTo ?? {};
  const tests = globs.map(globTest);
  const extensions = languages.flatMap((language) => EXTENSIONS[language] ?? []);
  // The stores quote every pattern, so they are in scope only where a glob names them.
  const exempt = [`${AGENTS_FOLDER}/`, LEARN_FILE].filter(
    (start) => !globs.some((glob) => glob.startsWith(start.slice(0, start.indexOf('/')))),
  );
  return (path) =>
    !exempt.some((start) => path.startsWith(start)) &&
    (tests.length === 0 || tests.some((test) => test(path))) &&
    (languages.length === 0 || extensions.some((extension) => path.endsWith(extension)));
}

export const appliesToIssue = ({ appliesTo }: Check, issueType: string | undefined): boolean =>
  issueType === undefined ||
  !appliesTo?.issue_types.length ||
  appliesTo.issue_types.includes(issueType.toLowerCase());

/** Blanks the lessons that assay has exported, which quote the very things that they forbid. */
const withoutExport = (path: string, text: string): string =>
  path.endsWith('.md')
    ? text.replace(/^<!-- assay:(\w+):start[\s\S]*?^<!-- assay:\1:end -->/gm, (section) =>
        section.replace(/.+/g, ''),
      )
    : text;

function violationsOf<T extends Check>(check: T, path: string, hits: readonly Hit[] = []): Violation<T>[] {
  const own = check.detector?.message;
  return hits.map(({ line = null, text = '', lack, isDetail }) => ({
    check,
    path,
    line,
    text,
    message: own && isDetail ? `${own} (${lack})` : own || lack,
  }));
}

/** For sound checks. Commands are left to the caller. */
export function* enforce<T extends Check>(
  checks: readonly T[],
  { paths, alongside = [], read }: Targets,
): Job<Enforcement<T>> {
  const all = new Set([...paths, ...alongside]);
  const covered = new Set<string>();
  const searches = new Map<string, T[]>();
  const found: Violation<T>[][] = [];
  const skipped: Enforcement['skipped'] = [];
  yield* forEach('Matching paths', checks, (check) => {
    const kind = detectorKindOf(check.detector);
    const judge = kind?.inPath?.(check.detector as Detector, all);
    for (const path of kind?.command ? [] : paths.filter(scopeTest(check))) {
      covered.add(path);
      if (judge) found.push(violationsOf(check, path, judge(path)));
      else addTo(searches, path, check);
    }
  });
  let done = 0;
  for (const file of read([...searches.keys()])) {
    const { path } = file;
    if ('skipped' in file) skipped.push({ path, reason: file.skipped });
    else {
      const text = withoutExport(path, file.text);
      for (const check of searches.get(path) ?? [])
        found.push(
          violationsOf(
            check,
            path,
            detectorKindOf(check.detector)?.inText?.(check.detector as Detector, text),
          ),
        );
    }
    yield { label: 'Searching files', done: ++done, total: searches.size };
  }
  const violations = found
    .flat()
    .sort((a, b) =>
      a.path === b.path ? (a.line ?? 0) - (b.line ?? 0) : (a.path ?? '') < (b.path ?? '') ? -1 : 1,
    );
  return { violations, skipped, files: covered.size };
}

export const placeOfViolation = ({ path, line }: Violation): string =>
  [path, line].filter((part) => part !== null).join(':');
