import { isObject } from '../../lib/formats/lenient-fields.ts';
import { orList } from '../../lib/text/words.ts';
import type { Check, Detector } from '../../model/constraints/constraint.ts';
import { DETECTOR_KINDS, detectorKindOf } from './detector-kinds.ts';
import { globPattern } from './glob.ts';

export const PLACEHOLDER = '__manual_review_required__';

export const EXTENSIONS: Record<string, string[]> = {
  go: ['.go'],
  python: ['.py'],
  shell: ['.sh'],
  markdown: ['.md'],
  yaml: ['.yaml', '.yml'],
  json: ['.json'],
  typescript: ['.ts', '.tsx'],
  javascript: ['.js', '.jsx', '.mjs', '.cjs'],
};
const LANGUAGES = Object.keys(EXTENSIONS);

const globsOf = ({ detector, appliesTo }: Check): string[] =>
  [
    ...(appliesTo?.path_globs ?? []),
    ...((detector && detectorKindOf(detector)?.globs?.(detector)) ?? []),
  ].filter(Boolean);

/** Why its globs would match no file, although Bash takes them. */
export const globSlips = (check: Check): string[] =>
  globsOf(check).flatMap((glob) => {
    if (/\{.*,.*\}/.test(glob)) return `braces in \`${glob}\` are plain text; write @(a|b)`;
    if (/^\.?\//.test(glob)) return `\`${glob}\` matches nothing, as paths do not start with / or ./`;
    return glob.endsWith('/') ? `\`${glob}\` matches no file; write \`${glob}*\`` : [];
  });

/** What is valid, but probably not what was meant. */
export const globCautions = (check: Check): string[] => [
  ...globSlips(check),
  ...globsOf(check)
    .filter((glob) => glob.includes('**/'))
    .map((glob) => `\`${glob}\` needs a folder in place of **; one * crosses folders and needs none`),
  ...((check.detector && detectorKindOf(check.detector)?.cautions?.(check.detector)) ?? []),
];

function scopeFaults({ appliesTo, record }: Check): string[] {
  const stored = record.applies_to ?? {};
  if (!isObject(stored)) return ['its "applies_to" is not an object'];
  const unknown = appliesTo?.languages.filter((language) => !LANGUAGES.includes(language)) ?? [];
  return [
    ...['issue_types', 'path_globs', 'languages']
      .filter((key) => !Array.isArray(stored[key] ?? []))
      .map((key) => `its "${key}" is not a list`),
    ...(appliesTo?.scope && appliesTo.scope !== 'files'
      ? [`its scope is "${appliesTo.scope}", and anything but "files" blocks every task`]
      : []),
    ...unknown.map((language) => `the language "${language}" matches no file (use ${orList(LANGUAGES)})`),
  ];
}

/** Why the constraint could not be enforced as it stands. Empty when it is sound. */
export function detectorFaults(constraint: Check): string[] {
  const { detector } = constraint;
  if (!detector?.kind) return ['it has no detector'];
  if (detector.pattern.includes(PLACEHOLDER)) return ['its detector is a placeholder'];
  const kind = detectorKindOf(detector);
  const known = new Set(DETECTOR_KINDS.map(({ stored }) => stored.kind));
  const fault = kind
    ? kind.fault(detector)
    : `its detector kind "${detector.kind}" is not ${orList([...known])}`;
  return [
    ...(fault ? [fault] : []),
    ...scopeFaults(constraint),
    ...globsOf(constraint)
      .filter((glob) => !globPattern(glob))
      .map((glob) => `the glob "${glob}" is malformed, or has too many wildcards`),
  ];
}

export function describeDetector(detector: Detector | null): string {
  if (!detector?.kind) return 'Nothing: it has no detector.';
  if (detector.pattern.includes(PLACEHOLDER)) return 'Nothing yet: the detector is a placeholder.';
  return (
    detectorKindOf(detector)?.describe(detector) ?? `Unknown: a detector of the kind "${detector.kind}".`
  );
}

export function describeScope({ appliesTo, detector }: Check): string {
  if (appliesTo?.scope && appliesTo.scope !== 'files') return `"${appliesTo.scope}", which is not supported.`;
  const tasks = appliesTo?.issue_types.length ? `, in ${orList(appliesTo.issue_types)} tasks` : '';
  if (detectorKindOf(detector)?.command) return `Runs whichever files changed${tasks}.`;
  const languages = appliesTo?.languages.length ? `${orList(appliesTo.languages)} ` : '';
  const globs = appliesTo?.path_globs.length
    ? ` matching ${orList(appliesTo.path_globs.map((glob) => `\`${glob}\``))}`
    : '';
  return `${languages || globs ? 'Changed' : 'All changed'} ${languages}files${globs}${tasks}.`;
}
