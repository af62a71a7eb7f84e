// Codex reads files through its shell, and its hooks are not told a command's exit status.

import { toText } from '../../lib/formats/lenient-fields.ts';
import { commandOf, type HookEvent, type Moment } from '../events.ts';

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;
const READER = /^(?:cat|sed|head|tail|nl|less|bat|awk)$/;
/** What these print is the content of files, in which "error" is only a word. */
const PRINTER =
  /^(?:rg|grep|ls|find|echo|printf|cd|wc|sort|jq|assay)$|^git (?:diff|show|log|grep|blame|status)$/;
const FAILURE =
  /^\W*(?:\w*(?:error|exception)\b(?! ?[:=] ?0)|fatal|panic|traceback|fail(?:ed)?\b|npm err)|: (?:fatal )?error\b|\b[1-9]\d* (?:failed|failing|errors?)\b|command not found|permission denied|no such file|\*\*\* .*error \d/im;

/** The words of each simple command, with their quotes taken off. */
const simpleCommandsIn = (line: string): string[][] =>
  (line.slice(0, 4000).match(/(?:"[^"]*"|'[^']*'|[^;&|\n])+/g) ?? [])
    .map((command) =>
      (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, '')),
    )
    .filter(({ length }) => length > 0);

/** The words of a command line that may be files which it prints. */
export const pathsReadBy = (line: string): string[] =>
  simpleCommandsIn(line)
    .flatMap(([program = '', ...words]) => (READER.test(program) ? words : []))
    .filter((word) => !word.startsWith('-'));

export function toolMomentOf(event: HookEvent): Moment | null {
  const command = commandOf(event);
  if (event.tool_name === 'apply_patch')
    return { kind: 'files', paths: [...command.matchAll(PATCHED_FILE)].map(([, path = '']) => path.trim()) };
  const commands = simpleCommandsIn(command);
  const onlyPrints = ([program = '', verb]: string[]) =>
    READER.test(program) || PRINTER.test(program) || PRINTER.test(`${program} ${verb}`);
  const output = toText(event.tool_response);
  if (!commands.every(onlyPrints) && FAILURE.test(output)) return { kind: 'failure', command, output };
  return { kind: 'files', paths: pathsReadBy(command) };
}
