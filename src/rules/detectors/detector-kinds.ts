import { asCodeSpan } from '../../lib/markdown/fences.ts';
import { orList, quote } from '../../lib/text/words.ts';
import { type Check, type Detector, FORBIDDEN_COMMAND } from '../../model/constraints/check.ts';
import { codeOf } from './code-text.ts';
import { commandPatternFault, patternsIn } from './command-patterns.ts';
import { companionOf, companionsAmong, globTest, hasWildcards } from './glob.ts';
import { describePattern, hasMatch, mayMatch, patternFault } from './patterns.ts';

// The table of detector kinds, used by the form, the options, the descriptions and enforcement.

/** A part of a detector that a person fills in, as a field of the form and as an option. */
export interface DetectorField {
  key: 'pattern' | 'companion' | 'command' | 'allow';
  label: string;
  hint: string;
  /** The name of its option's value, and its line in `--help`. */
  option: [value: string, help: string];
  /** The value is not trimmed. */
  isExact?: boolean;
  /** It has one value on each line, and its option may be repeated. */
  isList?: boolean;
}

/** One match of a detector in a file. */
export interface Hit {
  line?: number;
  text?: string;
  /** The line before it, which tells equal lines apart. */
  above?: string;
  /** The message to show if the detector has none. */
  reason: string;
  /** Show `reason` even when the detector has a message. */
  isDetail?: boolean;
}

/** The files that are checked together. */
interface CheckedFiles {
  paths: ReadonlySet<string>;
  /** False for a file that is checked but unchanged since the last commit. */
  isChanged(path: string): boolean;
}

export interface DetectorKind {
  /** Also the name of the option for its first field. */
  name: string;
  /** For its row in a list. */
  verb: string;
  /** Its `kind` and `mode` in the index. */
  stored: { kind: string; mode?: string };
  fields: [DetectorField & { key: 'pattern' | 'command' }, ...DetectorField[]];
  /** Why it could not be enforced, or null. */
  fault(detector: Detector): string | null;
  /** Why the gate of `ao` would break on it or misread it, or null. */
  faultForAo?(detector: Detector): string | null;
  describe(detector: Detector): string;
  globs?(detector: Detector): string[];
  /** Warnings about likely mistakes in a valid detector. */
  cautions?(detector: Detector, isExcluded: (path: string) => boolean): string[];
  /** A kind has one of these four: it searches text, checks a path against all changed paths, runs, or judges an agent's commands. */
  inText?(detector: Detector, text: string, path: string): Hit[];
  inPath?(detector: Detector, company: CheckedFiles): (path: string) => Hit[];
  command?(detector: Detector): string;
  isForShell?: true;
  /** Removing a file counts as changing it, and a waiver cannot let an agent's edit through. */
  isStrict?: boolean;
  /** The detector to apply to one edit by an agent, if that can break it. */
  atEdit?(detector: Detector): Detector;
}

const PROGRAMS_OF_AO = ['go', 'pytest', 'npm', 'make'];
const SHELL_CHARACTER = /[\n\r`'"\\;|&$()<>]|^\s*\w+=/;
const NO_PATTERN = 'its detector has no pattern';

function commandFault({ command }: Detector): string | null {
  if (command.trim() === '') return 'it has no command';
  const refused = SHELL_CHARACTER.exec(command)?.[0];
  return refused
    ? `its command holds ${JSON.stringify(refused)}, but runs without a shell (put it in a script)`
    : null;
}

function textFault(detector: Detector): string | null {
  if (detector.pattern.trim() === '') return NO_PATTERN;
  return ['', 'must_contain', 'must_not_contain'].includes(detector.mode)
    ? patternFault(detector)
    : `its mode "${detector.mode}" is not must_contain or must_not_contain`;
}

const textCautions = ({ pattern, regex }: Detector): string[] =>
  !regex && /\\[bsdw(.]|\.[*+]|^\^/.test(pattern)
    ? ['this looks like a regular expression, but is taken as exact text (--regex changes that)']
    : [];

const textField = (help: string): DetectorField & { key: 'pattern' } => ({
  key: 'pattern',
  label: 'Text',
  hint: 'what to look for',
  option: ['text', help],
  isExact: true,
});

const filesField = (help: string): DetectorField & { key: 'pattern' } => ({
  key: 'pattern',
  label: 'Files',
  hint: 'a glob such as src/*.ts',
  option: ['glob', help],
});

const companionField = (hint: string): DetectorField => ({
  key: 'companion',
  label: 'Companion',
  hint,
  option: ['glob', 'for --pair and --protect: a path or glob, with {dir}, {basename} and {ext}'],
});

const listCommands = (field: string) => orList(patternsIn(field).map(asCodeSpan));

const inAddedText = (detector: Detector): Detector => ({ ...detector, added_only: true });

export const DETECTOR_KINDS: readonly [DetectorKind, ...DetectorKind[]] = [
  {
    name: 'forbid',
    verb: 'forbids',
    stored: { kind: 'content_pattern', mode: 'must_not_contain' },
    fields: [{ ...textField('no file may contain this text; may be repeated'), isList: true }],
    fault: (detector) =>
      detector.regex && /\n|(?<!\\)\\n/.test(detector.pattern.replace(/\[\^[^\]]*\]/g, ''))
        ? 'its regular expression holds a line break, but each line is searched by itself (join choices with |)'
        : textFault(detector),
    describe: (detector) =>
      `No ${detector.added_only ? 'added line' : 'file'} may contain ${describePattern(detector)}${detector.in_code ? ', apart from comments and prose' : ''}.`,
    inText(detector, text, path) {
      if (!mayMatch(text, detector)) return [];
      const lines = text.split('\n');
      const reason = `must not ${detector.regex ? 'match' : 'contain'} ${quote(detector.pattern)}`;
      return (detector.in_code ? codeOf(path, text).split('\n') : lines).flatMap((searched, at) =>
        hasMatch(searched, detector) ? { line: at + 1, text: lines[at], above: lines[at - 1], reason } : [],
      );
    },
    cautions: textCautions,
    atEdit: inAddedText,
  },
  {
    name: 'forbid-command',
    verb: 'refuses',
    stored: { kind: FORBIDDEN_COMMAND },
    fields: [
      {
        key: 'pattern',
        label: 'Command',
        hint: 'a command as it is typed, such as git push --force; *text* is in any argument',
        option: ['command', 'no agent may run this; * is any text; may be repeated'],
        isList: true,
      },
      {
        key: 'allow',
        label: 'But allow',
        hint: 'a form of it that may run, such as npm view',
        option: ['command', 'for --forbid-command: this form of it may run; may be repeated'],
        isList: true,
      },
    ],
    fault: commandPatternFault,
    faultForAo: () => '`ao` does not know its kind',
    describe: ({ pattern, exclude }) =>
      `No agent may run ${listCommands(pattern)}${exclude === `${pattern} *` ? ' without arguments' : exclude && `, apart from ${listCommands(exclude)}`}.${/[=/]\*|\*\.|["']/.test(pattern) ? ' Quotes make no difference, and * is any text.' : ''}`,
    isForShell: true,
  },
  {
    name: 'require',
    verb: 'requires',
    stored: { kind: 'content_pattern', mode: 'must_contain' },
    fields: [textField('every file must contain this text')],
    fault: textFault,
    describe: (detector) =>
      `Every ${detector.added_only ? 'new file, and every file that had it,' : 'file'} must contain ${describePattern(detector)}.`,
    inText: (detector, text) =>
      hasMatch(text, detector)
        ? []
        : [{ reason: `must ${detector.regex ? 'match' : 'contain'} ${quote(detector.pattern)}` }],
    cautions: textCautions,
    atEdit: inAddedText,
  },
  {
    name: 'pair',
    verb: 'pairs',
    stored: { kind: 'paired_files' },
    fields: [
      filesField('a file that matches must change together with its companion'),
      companionField('{dir}/{basename}.test{ext}, or a glob'),
    ],
    fault({ pattern, companion }) {
      if (pattern.trim() === '') return NO_PATTERN;
      return companion.trim() === '' ? 'its detector has no companion' : null;
    },
    describe: ({ pattern, exclude, companion }) =>
      `When a file matching \`${pattern}\` changes${exclude ? ` (except \`${exclude}\`)` : ''}, \`${companion}\` must change with it.`,
    globs: ({ pattern, exclude, companion }) => [pattern, exclude, hasWildcards(companion) ? companion : ''],
    cautions({ pattern, exclude, companion }, isExcluded) {
      const example = companionOf(pattern.replaceAll('*', 'x'), companion);
      return companion &&
        !hasWildcards(companion) &&
        globTest(pattern)(example) &&
        !globTest(exclude)(example) &&
        !isExcluded(example)
        ? ['the companions match the glob too, and would need companions of their own; exclude them']
        : [];
    },
    inPath({ pattern, exclude, companion }, { paths }) {
      const [isPaired, isExempt] = [globTest(pattern), globTest(exclude)];
      const companionsOf = companionsAmong(paths, companion);
      return (path) =>
        isPaired(path) && !isExempt(path) && companionsOf(path).length === 0
          ? [{ reason: `${companionOf(path, companion)} must change with it`, isDetail: true }]
          : [];
    },
  },
  {
    name: 'protect',
    verb: 'protects',
    stored: { kind: 'protected_files' },
    fields: [
      filesField('a file that matches must not be edited by hand'),
      companionField('what it is generated from, or nothing'),
    ],
    fault: ({ pattern }) => (pattern.trim() === '' ? NO_PATTERN : null),
    faultForAo: () => '`ao` does not know its kind',
    describe({ pattern, companion, edits_only: isForEdits }) {
      const commits = companion ? `it may change only with \`${companion}\`` : 'no commit may change it';
      return `No agent may edit \`${pattern}\`${isForEdits ? '' : `, and ${commits}`}.`;
    },
    globs: ({ pattern, companion }) => [pattern, hasWildcards(companion) ? companion : ''],
    cautions: ({ companion, edits_only: isForEdits }) =>
      companion || isForEdits
        ? []
        : ['a commit that generates it anew is blocked too, unless its source is the companion'],
    inPath({ pattern, companion }, { paths, isChanged }) {
      const [isProtected, sourcesOf] = [globTest(pattern), companionsAmong(paths, companion)];
      return (path) => {
        if (!isProtected(path) || !isChanged(path)) return [];
        if (!companion) return [{ reason: 'must not be edited' }];
        if (sourcesOf(path).some((source) => source !== path && isChanged(source))) return [];
        return [{ reason: `may change only with ${companionOf(path, companion)}`, isDetail: true }];
      };
    },
    isStrict: true,
    atEdit: (detector) => ({ ...detector, companion: '', edits_only: false }),
  },
  {
    name: 'command',
    verb: 'runs',
    stored: { kind: 'restricted_command' },
    fields: [
      {
        key: 'command',
        label: 'Command',
        hint: 'a command, which runs without a shell',
        option: ['command', 'this must succeed; it runs without a shell, once agreed to'],
      },
    ],
    fault: commandFault,
    faultForAo: ({ command }) =>
      PROGRAMS_OF_AO.includes(command.trim().split(/\s/, 1)[0] ?? '')
        ? null
        : `for \`ao\` its command must start with ${orList(PROGRAMS_OF_AO)}`,
    describe: ({ command }) => `The command ${asCodeSpan(command)} must succeed.`,
    command: ({ command }) => command.trim(),
  },
];

export const kindNamed = (name: string): DetectorKind =>
  DETECTOR_KINDS.find((kind) => kind.name === name) ?? DETECTOR_KINDS[0];

/** Returns undefined for an unknown kind. For an unknown mode, the last entry with that `kind`. */
export function detectorKindOf(detector: Detector | null): DetectorKind | undefined {
  const kinds = DETECTOR_KINDS.filter(({ stored }) => stored.kind === detector?.kind);
  return kinds.find(({ stored }) => stored.mode === detector?.mode) ?? kinds.at(-1);
}

/** Returns the check's command, if it runs one. */
export const commandRunBy = ({ detector }: Check): string | undefined =>
  detector ? detectorKindOf(detector)?.command?.(detector) : undefined;

/** Whether only an agent's edits or commands can break the check, and no file or commit. */
export const isForAgentsOnly = ({ detector }: Check): boolean =>
  detector?.edits_only === true || detectorKindOf(detector)?.isForShell === true;
