// Finds every program that a line of shell would run, however deep.

import { parse, type SyntaxNode } from 'unbash';

/** A program without its folder, and its arguments without their quotes. */
export type Run = readonly [program: string, ...args: string[]];

/** Programs that run their arguments, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    sudo: '-u -g -D',
    env: '-u -C',
    timeout: '-s -k',
    nice: '-n',
    xargs: '-I -n -P -L -d -a',
    time: '-f -o',
    command: '',
    exec: '',
    nohup: '',
    corepack: '',
    rtk: '',
  }).map(([name, options]) => [name, options.split(' ')]),
);
const SHELL = /^(?:ba|z|da|k)?sh$/;
/** A variable, or the duration that `timeout` takes. */
const SETTING = /^(?:\w+=|[\d.]+[smhd]?$)/;

const isNode = (value: unknown): value is SyntaxNode =>
  typeof value === 'object' && value !== null && 'type' in value;

/** A here-document is data for its command, so it is not looked into. */
function childrenOf(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.type === 'HereDoc') return [];
  // The parser works these out on first use, so they are not among the node's own values.
  if (node.type === 'Word') return node.parts ?? [];
  if (node.type === 'Assignment') return [node.value];
  if ('script' in node) return node.script ? [node.script] : [];
  return Object.values(node).flat().filter(isNode);
}

function wrappedBy([program, ...args]: Run): Run[] {
  if (program === 'eval') return runsIn(args.join(' '));
  if (program === 'find') return args.includes('-exec') ? runsOf(args.slice(args.indexOf('-exec') + 1)) : [];
  if (SHELL.test(program)) {
    const flag = args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
    return flag < 0 ? [] : runsIn(args.slice(flag).find((word) => !word.startsWith('-')) ?? '');
  }
  if (program === 'rtk' && args[0] === 'proxy') return runsOf(args.slice(1));
  const valued = WRAPPERS.get(program);
  // `command -v` only looks a program up.
  if (!valued || (program === 'command' && /^-[vV]/.test(args[0] ?? ''))) return [];
  const start = args.findIndex(
    (word, at) => !word.startsWith('-') && !SETTING.test(word) && !valued.includes(args[at - 1] ?? '-'),
  );
  return start < 0 ? [] : runsOf(args.slice(start));
}

function runsOf([path, ...args]: readonly string[]): Run[] {
  if (path === undefined) return [];
  const run: Run = [path.slice(path.lastIndexOf('/') + 1), ...args];
  return [run, ...wrappedBy(run)];
}

function runsUnder(node: SyntaxNode): Run[] {
  const words = node.type === 'Command' && node.name ? [node.name, ...node.args] : [];
  return [
    ...childrenOf(node).flatMap(runsUnder),
    ...runsOf(words.map((word) => (word.type === 'Word' ? word.value : word.text))),
  ];
}

/** In order. A wrapper such as `sudo` is one run, and what it wraps is the next. */
export const runsIn = (line: string): Run[] => runsUnder(parse(line));

/** Why a text is not just one program with its arguments, or null if it is. */
export function whyNotOneCommand(text: string): string | null {
  const { commands, errors = [] } = parse(text);
  if (errors[0]) return `is not valid shell (${errors[0].message})`;
  const node = commands[0]?.command;
  if (!node) return 'names no program';
  if (commands.length > 1 || node.type !== 'Command' || commands[0]?.background)
    return 'is a chain or a pipe, and not one command (name only the command to refuse)';
  if (node.redirects.length > 0) return 'has a redirection (write * for a word that can be anything)';
  if (node.prefix.length > 0) return 'sets a variable (leave that out, as any may stand before a command)';
  if (/[$`]/.test(text.replace(/'[^']*'|\\./g, '')))
    return 'has a variable or a substitution (write * for a word that can be anything)';
  return node.name?.value.startsWith('-') ? 'starts with an option (put its program first)' : null;
}
