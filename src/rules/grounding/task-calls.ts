// Finds the commands in a text that run a task: a package script, or a target of make, just, Task or mise.

import { commandsIn, type ShellCommand, type ShellWord } from '../../lib/shell/commands.ts';
import type { Runner } from '../../model/manifests/formats.ts';
import { wordSet } from '../search/terms.ts';
import type { Mention } from './mentions.ts';
import type { Piece } from './text-lines.ts';

export interface TaskCall extends Mention {
  kind: 'command';
  runner: Runner;
  /** The folders in which it may run, as written. Empty if the text does not say. */
  folders: string[];
  /** The workspace package that it names, or `*` for all of them. */
  workspace?: string;
  /** It goes without `run`, as `npm test` and `yarn build` do. */
  isShorthand: boolean;
  /** The text has only the name, which could be anything else. */
  isNameOnly?: boolean;
}

interface Program {
  runner: Runner;
  /** The words that come before a task's name. Unset if there is none. */
  verbs?: string[];
  /** Whether a name runs its task without one of those words. */
  takesBare?(name: string): boolean;
  takesSeveral?: boolean;
  /** The options whose value is a folder, and those whose value is a package. */
  folderOptions: string[];
  packageOptions?: string[];
}

/** A package manager's own commands, which win over a script of that name. */
const BUILT_IN =
  wordSet(`add audit bin cache ci config create dedupe deploy dlx doctor env exec fetch help i import info
  init install link list login ls outdated pack patch prune publish rebuild remove setup store unlink up update upgrade
  version why x`);
const OF_YARN = wordSet('check global licenses node owner plugin set tag team workspaces');
const isNotBuiltIn = (name: string) => !BUILT_IN.has(name);

const PYTHON: Program = { runner: 'python', verbs: ['run'], folderOptions: ['--directory', '--project'] };

const PROGRAMS = new Map<string, Program>(
  Object.entries({
    npm: {
      runner: 'node',
      verbs: ['run', 'run-script'],
      takesBare: (name) => name === 'test' || name === 'start',
      folderOptions: ['--prefix', '-C'],
      packageOptions: ['-w', '--workspace'],
    },
    pnpm: {
      runner: 'node',
      verbs: ['run'],
      takesBare: isNotBuiltIn,
      folderOptions: ['-C', '--dir'],
      packageOptions: ['-F', '--filter'],
    },
    yarn: {
      runner: 'node',
      verbs: ['run'],
      takesBare: (name) => isNotBuiltIn(name) && !OF_YARN.has(name),
      folderOptions: ['--cwd'],
      packageOptions: ['workspace'],
    },
    bun: {
      runner: 'node',
      verbs: ['run'],
      takesBare: (name) => isNotBuiltIn(name) && name !== 'test' && name !== 'build',
      folderOptions: ['--cwd'],
      packageOptions: ['-F', '--filter'],
    },
    deno: { runner: 'deno', verbs: ['task'], folderOptions: ['--cwd'] },
    composer: {
      runner: 'composer',
      verbs: ['run', 'run-script'],
      takesBare: isNotBuiltIn,
      folderOptions: ['-d'],
    },
    uv: PYTHON,
    poetry: PYTHON,
    pdm: PYTHON,
    poe: { ...PYTHON, verbs: undefined },
    make: { runner: 'make', takesSeveral: true, folderOptions: ['-C', '--directory'] },
    just: { runner: 'just', folderOptions: [] },
    task: { runner: 'task', takesSeveral: true, folderOptions: ['-d', '--dir'] },
    mise: { runner: 'mise', verbs: ['run', 'r'], folderOptions: ['-C', '--cd'] },
  } satisfies Record<string, Program>),
);

const NAMES_PROGRAM = new RegExp(`\\b(?:cd|${[...PROGRAMS.keys()].join('|')})\\s`);
const IN_PROSE = /\b(?:npm|pnpm|yarn|bun|mise) run [\w:.-]*\w/g;
const IN_ALL_PACKAGES = wordSet('-r --recursive --workspaces -ws');
/** These name another task file, which is then no manifest that we know to be the one. */
const OTHER_FILE = /^(?:-[ftg]|--(?:file|makefile|justfile|taskfile|global))(?:=|$)/;
const TASK_NAME = /^[\p{L}\w][\p{L}\w:./-]*$/u;

/** Sorts a command's arguments into names and the options that choose a package. */
function argumentsOf(
  { folderOptions, packageOptions = [], takesSeveral, verbs }: Program,
  args: ShellWord[],
) {
  const names: ShellWord[] = [];
  let folder: string | undefined;
  let workspace: string | undefined;
  for (let at = 0; at < args.length && args[at]?.value !== '--'; at++) {
    const word = args[at] as ShellWord;
    const [option = '', attached] = word.value.split('=');
    if (folderOptions.includes(option)) folder = attached ?? args[++at]?.value;
    else if (packageOptions.includes(option)) workspace = attached ?? args[++at]?.value;
    // After a script's name, `-w` is the script's own option.
    else if (names.every(({ value }) => value === 'run') && /^(?:-w|--workspace-root)$/.test(option))
      folder = '/';
    else if (IN_ALL_PACKAGES.has(option)) workspace ??= '*';
    else if (!verbs && OTHER_FILE.test(word.value) && (takesSeveral || names.length === 0)) return null;
    else if (!option.startsWith('-') && attached === undefined) names.push(word);
  }
  return { names, folder, workspace };
}

/** The folder or the package that a command's own options choose, as `-w web` does. */
export function packageChosenBy([first, ...args]: ShellCommand): string | undefined {
  const program = PROGRAMS.get(first.value);
  const parsed = program && argumentsOf(program, args);
  return parsed?.workspace ?? parsed?.folder;
}

/** The words that run another task in the same way. */
export function callRenamed({ text, path, isShorthand }: TaskCall, name: string): string {
  const needsVerb = isShorthand && !PROGRAMS.get(text.split(' ', 1)[0] ?? '')?.takesBare?.(name);
  return `${text.slice(0, -path.length)}${needsVerb ? 'run ' : ''}${name}`;
}

function callsOf([first, ...args]: ShellCommand, piece: Piece, folders: string[]): TaskCall[] {
  const program = PROGRAMS.get(first.value);
  const parsed = program && argumentsOf(program, args);
  if (!program || !parsed) return [];
  const { runner, verbs, takesBare, takesSeveral } = program;
  const { names, folder, workspace } = parsed;
  const hasVerb = verbs?.includes(names[0]?.value ?? '') ?? false;
  const isShorthand = verbs !== undefined && !hasVerb;
  return names
    .slice(Number(hasVerb))
    .slice(0, takesSeveral ? undefined : 1)
    .filter(({ value, from, to }) => TASK_NAME.test(value) && to - from === value.length)
    .filter(({ value }) => !isShorthand || takesBare?.(value))
    .map((name, at) => {
      const from = at === 0 ? first.from : name.from;
      return {
        kind: 'command',
        text: piece.text.slice(from, name.to),
        offset: piece.offset + from,
        line: piece.line,
        setting: piece.setting,
        path: name.value,
        runner,
        folders: folder ? [folder] : folders,
        workspace,
        isShorthand,
      };
    });
}

/** The commands of a line of code or a code span. In prose, only the form `npm run NAME` is sure to be one. */
export function commandsOf({ text, setting }: Piece): ShellCommand[] {
  if (setting !== 'prose')
    return commandsIn(text.replace(/^\s*[$%>] /, (prompt) => ' '.repeat(prompt.length)));
  return [...text.matchAll(IN_PROSE)].flatMap(({ 0: command, index }) =>
    commandsIn(' '.repeat(index) + command),
  );
}

/** A name such as `test:unit` is checked even without its command. One of a single word would be too common. */
export const isScriptName = (text: string): boolean => /^[a-z][\w-]*(?::[\w-]+)+$/.test(text);

const scriptNamesIn = (pieces: readonly Piece[]): TaskCall[] =>
  pieces
    .filter(({ setting, text }) => setting === 'span' && isScriptName(text))
    .map(({ text, offset, line, setting }) => ({
      kind: 'command',
      text,
      offset,
      line,
      setting,
      path: text,
      runner: 'node',
      folders: [],
      isShorthand: false,
      isNameOnly: true,
    }));

export function taskCallsIn(pieces: readonly Piece[]): TaskCall[] {
  const calls = scriptNamesIn(pieces);
  let [run, folders] = [-1, [] as string[]];
  for (const piece of pieces.filter(({ text }) => NAMES_PROGRAM.test(text))) {
    if (piece.run !== run) [run, folders] = [piece.run, []];
    const commands = commandsOf(piece);
    let inLine = folders;
    for (const command of commands) {
      if (command[0].value === 'cd') inLine = [command[1]?.value ?? '~'];
      else calls.push(...callsOf(command, piece, inLine));
    }
    // After `cd web && npm test`, writers mean the next line for either folder.
    if (inLine !== folders)
      folders = commands.length === 1 && piece.setting === 'code' ? inLine : [...inLine, '.'];
  }
  return calls;
}
