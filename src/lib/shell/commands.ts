// Splits a line of shell into the commands that it runs.

import { parse, type SyntaxNode } from 'unbash';

export interface ShellWord {
  /** Without its quotes and escapes. */
  value: string;
  /** Offsets in the line. */
  from: number;
  to: number;
}

/** A program and its arguments, without variable assignments and redirections. */
export type ShellCommand = [program: ShellWord, ...args: ShellWord[]];

function commandsUnder(node: SyntaxNode): ShellCommand[] {
  if (node.type === 'Command') {
    const words = node.name ? [node.name, ...node.args] : [];
    const command = words.map((word) => ({
      value: word.type === 'Word' ? word.value : word.text,
      from: word.pos,
      to: word.end,
    }));
    return command.length > 0 ? [command as ShellCommand] : [];
  }
  if (node.type === 'Statement' || node.type === 'Redirected') return commandsUnder(node.command);
  if (node.type === 'Subshell' || node.type === 'BraceGroup') return commandsUnder(node.body);
  return 'commands' in node ? node.commands.flatMap(commandsUnder) : [];
}

/** The commands of chains, pipes and groups, in order. A line that is no valid shell gives those that can be read. */
export const commandsIn = (line: string): ShellCommand[] => commandsUnder(parse(line));
