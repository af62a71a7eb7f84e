import { isObject } from '../../lib/formats/lenient-fields.ts';
import { orList } from '../../lib/text/words.ts';
import type { Check, Detector } from '../../model/constraints/constraint.ts';
import { companionOf, globPattern } from './glob.ts';

export const PLACEHOLDER = '__manual_review_required__';
const ALLOWED_PROGRAMS = ['go', 'pytest', 'npm', 'make'];
const SHELL_CHARACTER = /[\n\r`'"\\;|&$()<>]/;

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
    ...(detector?.kind === 'paired_files' ? [detector.pattern, detector.exclude] : []),
  ].filter(Boolean);

/** Why its globs would match no file, although Bash takes them. */
export const globSlips = (check: Check): string[] =>
  globsOf(check).flatMap((glob) => {
    if (/\{.*,.*\}/.test(glob)) return `braces in \`${glob}\` are plain text; write @(a|b)`;
    if (/^\.?\//.test(glob)) return `\`${glob}\` matches nothing, as paths do not start with / or ./`;
    return glob.endsWith('/') ? `\`${glob}\` matches no file; write \`${glob}*\`` : [];
  });

function pairsItsCompanions({ kind, pattern, exclude, companion }: Detector): boolean {
  const example = companionOf(pattern.replaceAll('*', 'x'), companion);
  return (
    kind === 'paired_files' &&
    globPattern(pattern)?.test(example) === true &&
    !globPattern(exclude)?.test(example)
  );
}

/** What is valid, but probably not what was meant. */
export const globCautions = (check: Check): string[] => [
  ...globSlips(check),
  ...globsOf(check)
    .filter((glob) => glob.includes('**/'))
    .map((glob) => `\`${glob}\` needs a folder in place of **; one * crosses folders and needs none`),
  ...(check.detector?.companion && pairsItsCompanions(check.detector)
    ? ['the companions match the glob too, and would need companions of their own; exclude them']
    : []),
];

function commandFault(command: string): string | null {
  const [program = ''] = command.trim().split(/\s+/);
  if (program === '') return 'it has no command';
  if (!ALLOWED_PROGRAMS.includes(program))
    return `its command must start with ${orList(ALLOWED_PROGRAMS)}, not "${program}"`;
  const refused = SHELL_CHARACTER.exec(command)?.[0];
  return refused ? `its command holds ${JSON.stringify(refused)}, but runs without a shell` : null;
}

function kindFault({ kind, mode, pattern, companion, command }: Detector): string | null {
  if (kind === 'restricted_command') return commandFault(command);
  if (kind !== 'content_pattern' && kind !== 'paired_files') {
    return `its detector kind "${kind}" is not content_pattern, paired_files or restricted_command`;
  }
  if (pattern.trim() === '') return 'its detector has no pattern';
  if (kind === 'paired_files') return companion.trim() === '' ? 'its detector has no companion' : null;
  if (/^\r?\n|\n\r?\n/.test(pattern)) return 'its pattern has an empty line, which matches every file';
  return ['', 'must_contain', 'must_not_contain'].includes(mode)
    ? null
    : `its mode "${mode}" is not must_contain or must_not_contain`;
}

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
  const fault = kindFault(detector);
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
  const { kind, mode, pattern, exclude, companion, command } = detector;
  if (pattern.includes(PLACEHOLDER)) return 'Nothing yet: the detector is a placeholder.';
  if (kind === 'restricted_command') return `The command \`${command}\` must succeed.`;
  if (kind === 'paired_files') {
    return `When a file matching \`${pattern}\` changes${exclude ? ` (except \`${exclude}\`)` : ''}, \`${companion}\` must change with it.`;
  }
  if (kind !== 'content_pattern') return `Unknown: a detector of the kind "${kind}".`;
  return mode === 'must_not_contain'
    ? `No file may contain \`${pattern}\`.`
    : `Every file must contain \`${pattern}\`.`;
}

export function describeScope({ appliesTo, detector }: Check): string {
  if (appliesTo?.scope && appliesTo.scope !== 'files') return `"${appliesTo.scope}", which is not supported.`;
  const tasks = appliesTo?.issue_types.length ? `, in ${orList(appliesTo.issue_types)} tasks` : '';
  if (detector?.kind === 'restricted_command') return `Runs whichever files changed${tasks}.`;
  const languages = appliesTo?.languages.length ? `${orList(appliesTo.languages)} ` : '';
  const globs = appliesTo?.path_globs.length
    ? ` matching ${orList(appliesTo.path_globs.map((glob) => `\`${glob}\``))}`
    : '';
  return `${languages || globs ? 'Changed' : 'All changed'} ${languages}files${globs}${tasks}.`;
}
