import { includesAll } from '../../lib/base/groups.ts';
import { isObject } from '../../lib/formats/lenient-fields.ts';
import { orList } from '../../lib/text/words.ts';
import type { Check, Detector } from '../../model/constraints/check.ts';
import { newerVersionAmong } from '../../model/versions.ts';
import { commandRunBy, DETECTOR_KINDS, detectorKindOf } from './detector-kinds.ts';
import { anyGlobTest, globPattern } from './glob.ts';
import { isLanguageOfAo, LANGUAGES, TEST_GLOBS } from './languages.ts';

export const PLACEHOLDER = '__manual_review_required__';

const globsOf = ({ detector, appliesTo }: Check): string[] =>
  [
    ...(appliesTo?.path_globs ?? []),
    ...(appliesTo?.except ?? []),
    ...((detector && detectorKindOf(detector)?.globs?.(detector)) ?? []),
  ].filter(Boolean);

/** Describes the check's globs that are valid in Bash but can match no file. */
export const globMistakes = (check: Check): string[] =>
  globsOf(check).flatMap((glob) => {
    if (/\{.*,.*\}/.test(glob)) return `braces in \`${glob}\` are plain text; write @(a|b)`;
    if (/^\.?\//.test(glob)) return `\`${glob}\` matches nothing, as paths do not start with / or ./`;
    if (/(?<!\\)\[[^\]]*$|[?*+@!]\([^)]*$/.test(glob)) return `\`${glob}\` has a bracket that is not closed`;
    return glob.endsWith('/') ? `\`${glob}\` matches no file; write \`${glob}*\`` : [];
  });

/** Returns warnings about likely mistakes in a valid check. */
export const checkWarnings = (check: Check): string[] => [
  ...globMistakes(check),
  ...globsOf(check)
    .filter((glob) => glob.includes('**/'))
    .map((glob) => `\`${glob}\` needs a folder in place of **; one * crosses folders and needs none`),
  ...((check.detector &&
    detectorKindOf(check.detector)?.cautions?.(check.detector, anyGlobTest(check.appliesTo?.except))) ??
    []),
];

function scopeFaults({ appliesTo, record, ownFields }: Check): string[] {
  const stored = (ownFields ?? record).applies_to ?? {};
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

/** Why the gate of `ao` would break on the check, or match nothing with it. */
export function faultsForAo({ detector, appliesTo }: Check): string[] {
  const fault = detector && detectorKindOf(detector)?.faultForAo?.(detector);
  const unknown = appliesTo?.languages.filter((name) => !isLanguageOfAo(name)) ?? [];
  const faults = unknown.map((name) => `for \`ao\` the language "${name}" matches no file`);
  return fault ? [fault, ...faults] : faults;
}

/** Returns the reasons why a check cannot be enforced. Empty if it is valid. */
export function detectorFaults(constraint: Check): string[] {
  const { detector } = constraint;
  if (newerVersionAmong([constraint.ownFields]) !== null) return ['its check needs a newer assay'];
  if (!detector?.kind) return ['it has no detector'];
  if (detector.pattern.includes(PLACEHOLDER)) return ['its detector is a placeholder'];
  const kind = detectorKindOf(detector);
  const known = new Set(DETECTOR_KINDS.map(({ stored }) => stored.kind));
  const fault = kind
    ? kind.fault(detector)
    : `its detector kind "${detector.kind}" is not ${orList([...known])}`;
  const faults = [
    ...(fault ? [fault] : []),
    ...(kind?.isForShell && constraint.appliesTo?.issue_types.length
      ? ['a command is forbidden in every task or in none, as the hook does not know the type of a task']
      : []),
    ...scopeFaults(constraint),
    ...globsOf(constraint)
      .filter((glob) => !globPattern(glob))
      .map((glob) => `the glob "${glob}" is malformed, or has too many wildcards`),
  ];
  return faults.length > 0 || constraint.ownFields
    ? faults
    : faultsForAo(constraint).map((cause) => `${cause} (editing it stores it for assay alone)`);
}

export function describeDetector(detector: Detector | null): string {
  if (!detector?.kind) return 'Nothing: it has no detector.';
  if (detector.pattern.includes(PLACEHOLDER)) return 'Nothing yet: the detector is a placeholder.';
  return (
    detectorKindOf(detector)?.describe(detector) ?? `Unknown: a detector of the kind "${detector.kind}".`
  );
}

/** Whether the check is a command with no scope. In the format of `ao`, a command's scope is ignored. */
export const runsAlways = ({ detector, appliesTo, ownFields }: Check): boolean =>
  detectorKindOf(detector)?.command !== undefined &&
  !(
    ownFields && [appliesTo?.path_globs, appliesTo?.languages, appliesTo?.except].some((list) => list?.length)
  );

export function describeScope(check: Check): string {
  const { scope, issue_types: types = [], languages = [] } = check.appliesTo ?? {};
  const { path_globs: globs = [], except = [] } = check.appliesTo ?? {};
  if (scope && scope !== 'files') return `"${scope}", which is not supported.`;
  const tasks = types.length > 0 ? `, in ${orList(types)} tasks` : '';
  if (detectorKindOf(check.detector)?.isForShell) return 'Also in a chain, a pipe or a subshell.';
  if (runsAlways(check)) return `Runs whichever files changed${tasks}.`;
  function listed(before: string, list: string[]): string {
    const hasTests = includesAll(list, TEST_GLOBS);
    const others = list
      .filter((glob) => !(hasTests && TEST_GLOBS.includes(glob)))
      .map((glob) => `\`${glob}\``);
    return list.length > 0 ? before + orList([...others, ...(hasTests ? ['tests and examples'] : [])]) : '';
  }
  const files = `${languages.length > 0 ? `${orList(languages)} ` : check.detector?.in_code ? 'code ' : ''}files${listed(' matching ', globs)}${listed(', except ', except)}`;
  // The detector's description already names the files.
  if (files === 'files' && !tasks && detectorKindOf(check.detector)?.isStrict)
    return check.detector?.edits_only ? 'Commits are not checked.' : 'Deleting and moving count too.';
  if (commandRunBy(check)) return `Runs on a change to ${files}${tasks}.`;
  return `${languages.length + globs.length > 0 ? 'Changed' : 'All changed'} ${files}${tasks}.`;
}
