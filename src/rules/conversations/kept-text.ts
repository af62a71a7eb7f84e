// The words of a conversation as they are kept: masked, short, and with paths that hold on any machine.

import { escapeRegex } from '../../lib/base/literal.ts';
import { asShellWord } from '../../lib/shell/quoting.ts';
import { type Command, commandsOfLine, folderOf, isSetUp } from './command-lines.ts';
import { masked } from './masking.ts';

/** The checkout in which a conversation was held, and the user's home. */
export interface Folders {
  checkout: string;
  home: string;
}

const [MAX_COMMAND, MAX_REPLY, MAX_EXCERPT] = [200, 200, 120];
/** A secret is known by the words around it, so a text is masked with this many more characters, and cut after that. */
const MARGIN = 1000;

/** A checkout at `/app` is not the `/app` in `src/app`. An escaped line break or a short option may come first. */
const PATH_START = String.raw`(?:(?<![\w.~*\])-])|(?<=\\[nrt]|\s-\w))`;

export function withLocalPaths(text: string, { checkout, home }: Folders): string {
  const root = new RegExp(`${PATH_START}${escapeRegex(checkout)}(?:/(?=\\S)|(?![\\w.-]))`, 'g');
  return text
    .replace(root, (found) => (found.endsWith('/') ? '' : '.'))
    .replace(new RegExp(`${PATH_START}${escapeRegex(home)}/`, 'g'), '~/');
}

export const keptText = (text: string, folders: Folders): string => masked(withLocalPaths(text, folders));

export const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Several changes of folder, which are kept as one so that it holds from the checkout's root. */
const MOVES = /^(?:cd (?:"[^"]*"|\S+) && ){2,}/;

/** One command of a line, after those that set the shell up for it. */
export function keptCommand(commands: readonly Command[], command: Command, folders: Folders): string {
  const steps = [...commands.slice(0, commands.indexOf(command)).filter(isSetUp), command];
  const line = steps
    .map(({ source }) => source)
    .join(' && ')
    .replace(MOVES, (moves) => `cd ${asShellWord(folderOf(commandsOfLine(moves)) || '.')} && `);
  const kept = keptText(line.slice(0, MAX_COMMAND + MARGIN), folders)
    .replace(/\s*\\\n\s*/g, ' ')
    .replace(/\n[\s\S]*/, ' …')
    .replace(/^cd "?\.\/?"? && /, '');
  return cut(kept, MAX_COMMAND);
}

export const endOfReply = (reply: string): string => reply.slice(-MAX_REPLY - MARGIN);

export function keptReply(reply: string, folders: Folders): string {
  const text = keptText(reply, folders).replace(/\s+/g, ' ');
  return text.length > MAX_REPLY + 1 ? `…${text.slice(-MAX_REPLY)}` : text;
}

export const keptExcerpt = (text: string, folders: Folders): string =>
  cut(
    keptText(text.slice(0, MAX_EXCERPT + MARGIN), folders).replace(/\s*(?:\n|\\n)[\s\S]*/, ' …'),
    MAX_EXCERPT,
  );
