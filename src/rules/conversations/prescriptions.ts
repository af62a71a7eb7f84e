// Finds where a rule, skill or lesson tells an agent to run a command that has failed.

import { includesAll } from '../../lib/base/groups.ts';
import { escapeRegex } from '../../lib/base/literal.ts';
import type { ShellCommand } from '../../lib/shell/commands.ts';
import type { Failure } from '../../model/conversations/digest.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { excuseFor } from '../grounding/excuses.ts';
import { writtenTextOf } from '../grounding/items.ts';
import type { Mention } from '../grounding/mentions.ts';
import { commandsOf } from '../grounding/task-calls.ts';
import { type Piece, piecesIn } from '../grounding/text-lines.ts';
import { type Command, commandOf, failedCommandOf, respells } from './command-lines.ts';
import { type CommandChange, type FailureGroup, isUnwrapped, placeOf, wrapperOf } from './failures.ts';
import type { Located } from './families.ts';

export interface Prescription {
  group: FailureGroup;
  mention: Mention;
  /** The failures of this very command. */
  failures: Located<Failure>[];
  /** The command as it has worked, if that is sure and would hold on any machine. */
  correction?: string;
}

/** Whether the agent ran what the text says: its words, as far as a placeholder, with the one that the error names. */
function wasFollowed({ words }: Command, failure: Failure): boolean {
  const ran = failedCommandOf(failure).words;
  const placeholder = words.findIndex((word) => /[<{$]|^\.\.\.$|^[A-Z_]{3,}$|path\/to/.test(word));
  const plain = words.slice(0, placeholder < 0 ? undefined : placeholder);
  if (plain[0] !== ran[0]) return false;
  if (failure.cause === 'word')
    return plain[1] === ran[1] && plain.some((word) => word.split(/[=,]/).includes(failure.subject));
  if (failure.cause === 'program') return includesAll(ran, plain.slice(0, plain[1] === 'run' ? 3 : 2));
  return plain.length > 1 && includesAll(ran, plain);
}

/**
 * Whether a change may be written into a rule. It has to mend a usage error, twice, and do no more than
 * respell the word that the error names, or put a launcher before it. A path outside the repository is nobody else's.
 */
function isSure(change: CommandChange | undefined): change is CommandChange {
  if (!change || change.conversations < 2 || /(?:^|[\s="':])[/~]|`/.test(change.to)) return false;
  const { cause, subject } = change.example;
  const [from = [], to = []] = [change.from, change.to].map((words) => words.split(' '));
  const isPrefixed = change.to.endsWith(` ${change.from}`) && !change.to.includes('=');
  if (cause === 'program')
    return isPrefixed || (from.length === 1 && change.to.includes(subject) && !change.to.includes('='));
  const isRespelled =
    from.length <= 2 && to.length <= from.length && to.some((word) => respells(word, subject));
  return cause === 'word' && (isPrefixed || isRespelled || isUnwrapped(change));
}

function correctionOf(source: string, { change }: FailureGroup): string | undefined {
  if (!isSure(change)) return undefined;
  const words = new RegExp(`(?<!\\S)${escapeRegex(change.from)}(?!\\S)( *)`);
  return words.test(source)
    ? source.replace(words, (_, gap) => change.to && change.to + gap).trimEnd()
    : undefined;
}

/** Whether a text is worth parsing for a group. One that gives the working form too is about the difference. */
function mayPrescribe(text: string, group: FailureGroup): boolean {
  const { change, failures } = group;
  const first = change?.example ?? failures[0];
  const word = wrapperOf(group) ?? (first.cause === 'word' ? first.subject : failedCommandOf(first).words[0]);
  if (first.cause === 'pattern' || !word || !text.includes(word)) return false;
  return (
    !change ||
    !new RegExp(`(?:^|\`|\\$ )${escapeRegex(change.working)}(?![\\w:-])`, 'm').test(
      text.replace(new RegExp(`${escapeRegex(change.failing)}(?![\\w:-])`, 'g'), ''),
    )
  );
}

/** What fails in one package says nothing against a text about another. */
function isAboutItsFolder(item: Knowledge, folder: string): boolean {
  return folder === '' || item.path.startsWith(`${folder}/`) || writtenTextOf(item).includes(folder);
}

function prescriptionsOf(
  item: Knowledge,
  piece: Piece,
  words: ShellCommand,
  group: FailureGroup,
): Prescription[] {
  const { line, setting } = piece;
  const mentionOf = (text: string, offset: number): Mention => ({
    kind: 'command',
    text,
    path: text,
    offset,
    line,
    setting,
  });
  // As in "prefix every command with `wrap`".
  if (setting === 'span' && piece.text === wrapperOf(group)) {
    const mention = mentionOf(`\`${piece.text}\``, piece.offset - 1);
    const correction = isSure(group.change)
      ? `${mention.text} (except for \`${group.change.working}\`)`
      : undefined;
    return [{ group, mention, failures: group.failures, correction }];
  }
  const command = commandOf(piece.text, words);
  const source = piece.text.slice(words[0].from, words.at(-1)?.to);
  const failures = group.failures.filter(
    (failure) => wasFollowed(command, failure) && isAboutItsFolder(item, placeOf(failure, group.change)),
  );
  const mention = mentionOf(source, piece.offset + words[0].from);
  return failures.length > 0 ? [{ group, mention, failures, correction: correctionOf(source, group) }] : [];
}

export function prescriptionsIn(item: Knowledge, groups: readonly FailureGroup[]): Prescription[] {
  const text = writtenTextOf(item);
  const named = groups.filter((group) => mayPrescribe(text, group));
  const headings = item.kind === 'lesson' ? item.headings : [];
  return (named.length > 0 ? piecesIn(text) : [])
    .flatMap((piece) =>
      commandsOf(piece).flatMap((words) =>
        named.flatMap((group) => prescriptionsOf(item, piece, words, group)),
      ),
    )
    .filter(({ mention }) => !excuseFor({ text, headings }, mention));
}
