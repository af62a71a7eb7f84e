import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { excerpt, orList, quote } from '../../lib/text/words.ts';
import type { Check, Detector } from '../../model/constraints/constraint.ts';
import { companionOf, globTest } from './glob.ts';

// The one table of detector kinds. The form, the options, the descriptions and enforcement all go by it.

/** A part of a detector that a person fills in, as a field of the form and as an option. */
export interface DetectorField {
  key: Exclude<keyof Detector, 'kind' | 'mode' | 'message'>;
  label: string;
  hint: string;
  /** The name of its option's value, and its line in `--help`. */
  option: [value: string, help: string];
  /** Spaces at its ends are part of it. */
  isExact?: boolean;
}

/** What is wrong in a file. */
export interface Hit {
  line?: number;
  text?: string;
  /** Said where the detector has no message. */
  lack: string;
  /** Say what is missing even when the detector has a message of its own. */
  isDetail?: boolean;
}

export interface DetectorKind {
  /** Also the option that gives its first field. */
  name: string;
  /** For its row in a list. */
  verb: string;
  /** How the index names it. */
  stored: { kind: string; mode?: string };
  fields: [DetectorField, ...DetectorField[]];
  /** Why it could not be enforced, or null. */
  fault(detector: Detector): string | null;
  describe(detector: Detector): string;
  globs?(detector: Detector): string[];
  /** What is valid, but probably not what was meant. */
  cautions?(detector: Detector): string[];
  /** It has one of these three: it searches each file, judges each path among all that changed, or runs. */
  inText?(detector: Detector, text: string): Hit[];
  inPath?(detector: Detector, changed: ReadonlySet<string>): (path: string) => Hit[];
  command?(detector: Detector): string;
}

const ALLOWED_PROGRAMS = ['go', 'pytest', 'npm', 'make'];
const SHELL_CHARACTER = /[\n\r`'"\\;|&$()<>]/;

function commandFault(command: string): string | null {
  const [program = ''] = command.trim().split(/\s+/);
  if (program === '') return 'it has no command';
  if (!ALLOWED_PROGRAMS.includes(program))
    return `its command must start with ${orList(ALLOWED_PROGRAMS)}, not "${program}"`;
  const refused = SHELL_CHARACTER.exec(command)?.[0];
  return refused ? `its command holds ${JSON.stringify(refused)}, but runs without a shell` : null;
}

const NO_PATTERN = 'its detector has no pattern';

function textFault({ pattern, mode }: Detector): string | null {
  if (pattern.trim() === '') return NO_PATTERN;
  if (/^\r?\n|\n\r?\n/.test(pattern)) return 'its pattern has an empty line, which matches every file';
  return ['', 'must_contain', 'must_not_contain'].includes(mode)
    ? null
    : `its mode "${mode}" is not must_contain or must_not_contain`;
}

const textField = (help: string): DetectorField => ({
  key: 'pattern',
  label: 'Text',
  hint: 'exact text, not a regular expression',
  option: ['text', help],
  isExact: true,
});

/** As in `grep -F`, each line of a pattern is looked for by itself. */
const holds = (text: string, pattern: string): boolean =>
  pattern.split(/\r?\n/).some((needle) => needle !== '' && text.includes(needle));

export const DETECTOR_KINDS: readonly [DetectorKind, ...DetectorKind[]] = [
  {
    name: 'forbid',
    verb: 'forbids',
    stored: { kind: 'content_pattern', mode: 'must_not_contain' },
    fields: [textField('no file may contain this exact text')],
    fault: textFault,
    describe: ({ pattern }) => `No file may contain \`${pattern}\`.`,
    inText: ({ pattern }, text) =>
      (holds(text, pattern) ? withUnixLines(text).split('\n') : []).flatMap((line, index) =>
        holds(line, pattern)
          ? { line: index + 1, text: excerpt(line, 160), lack: `must not contain ${quote(pattern)}` }
          : [],
      ),
  },
  {
    name: 'require',
    verb: 'requires',
    stored: { kind: 'content_pattern', mode: 'must_contain' },
    fields: [textField('every file must contain this exact text')],
    fault: textFault,
    describe: ({ pattern }) => `Every file must contain \`${pattern}\`.`,
    inText: ({ pattern }, text) => (holds(text, pattern) ? [] : [{ lack: `must contain ${quote(pattern)}` }]),
  },
  {
    name: 'pair',
    verb: 'pairs',
    stored: { kind: 'paired_files' },
    fields: [
      {
        key: 'pattern',
        label: 'Files',
        hint: 'a glob such as src/*.ts',
        option: ['glob', 'a file that matches must change together with its companion'],
      },
      {
        key: 'exclude',
        label: 'Except',
        hint: 'a glob, or nothing',
        option: ['glob', 'for --pair, files that need no companion'],
      },
      {
        key: 'companion',
        label: 'Companion',
        hint: '{dir}/{basename}.test{ext}',
        option: ['path', 'for --pair, with {dir}, {basename} and {ext}'],
      },
    ],
    fault({ pattern, companion }) {
      if (pattern.trim() === '') return NO_PATTERN;
      return companion.trim() === '' ? 'its detector has no companion' : null;
    },
    describe: ({ pattern, exclude, companion }) =>
      `When a file matching \`${pattern}\` changes${exclude ? ` (except \`${exclude}\`)` : ''}, \`${companion}\` must change with it.`,
    globs: ({ pattern, exclude }) => [pattern, exclude],
    cautions({ pattern, exclude, companion }) {
      const example = companionOf(pattern.replaceAll('*', 'x'), companion);
      return companion && globTest(pattern)(example) && !globTest(exclude)(example)
        ? ['the companions match the glob too, and would need companions of their own; exclude them']
        : [];
    },
    inPath({ pattern, exclude, companion }, changed) {
      const [isPaired, isExempt] = [globTest(pattern), globTest(exclude)];
      return (path) => {
        const wanted = companionOf(path, companion);
        const isAlone = isPaired(path) && !isExempt(path) && !changed.has(wanted);
        return isAlone ? [{ lack: `${wanted} must change with it`, isDetail: true }] : [];
      };
    },
  },
  {
    name: 'command',
    verb: 'runs',
    stored: { kind: 'restricted_command' },
    fields: [
      {
        key: 'command',
        label: 'Command',
        hint: `${orList(ALLOWED_PROGRAMS)}, run without a shell`,
        option: ['command', `this must succeed: ${orList(ALLOWED_PROGRAMS)}, run without a shell`],
      },
    ],
    fault: ({ command }) => commandFault(command),
    describe: ({ command }) => `The command \`${command}\` must succeed.`,
    command: ({ command }) => command.trim(),
  },
];

export const kindNamed = (name: string): DetectorKind =>
  DETECTOR_KINDS.find((kind) => kind.name === name) ?? DETECTOR_KINDS[0];

/** Nothing for a kind that we do not know. Without a mode that we know, the last of its kind counts. */
export function detectorKindOf(detector: Detector | null): DetectorKind | undefined {
  const kinds = DETECTOR_KINDS.filter(({ stored }) => stored.kind === detector?.kind);
  return kinds.find(({ stored }) => stored.mode === detector?.mode) ?? kinds.at(-1);
}

/** What the check runs, if it is a command. */
export const commandRunBy = ({ detector }: Check): string | undefined =>
  detector ? detectorKindOf(detector)?.command?.(detector) : undefined;
