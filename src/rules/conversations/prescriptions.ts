// Finds where a rule, skill or lesson tells an agent to run a command that has failed.

import { escapeRegex } from '../../lib/base/literal.ts';
import { REDACTED } from '../../lib/text/secrets.ts';
import type { Failure } from '../../model/conversations/digest.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { excuseFor } from '../grounding/excuses.ts';
import { writtenTextOf } from '../grounding/items.ts';
import type { Mention } from '../grounding/mentions.ts';
import { commandsOf } from '../grounding/task-calls.ts';
import { piecesIn } from '../grounding/text-lines.ts';
import { type Command, commandOf, failedCommandOf, isSetUp } from './command-lines.ts';
import type { FailureGroup } from './failures.ts';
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
  return (
    plain.length > 1 &&
    plain.slice(0, failure.cause === 'program' ? 2 : undefined).every((word) => ran.includes(word))
  );
}

/** A path outside the repository, or a text that was cut or masked, is nothing for a team's file. */
const isPortable = (text: string): boolean =>
  !/(?:^|[\s="':])[/~]|[…`]/.test(text) && !text.includes(REDACTED);

function correctionOf(source: string, { change }: FailureGroup): string | undefined {
  const words = change && new RegExp(`(?<!\\S)${escapeRegex(change.from)}(?!\\S)`);
  if (!words?.test(source) || !change || change.conversations < 2 || !isPortable(change.to)) return undefined;
  return source
    .replace(words, () => change.to)
    .replace(/ {2,}/g, ' ')
    .trim();
}

export function prescriptionsIn(item: Knowledge, groups: readonly FailureGroup[]): Prescription[] {
  const text = writtenTextOf(item);
  const named = groups.filter(
    ({ failures: [first], change }) =>
      first.cause !== 'pattern' &&
      text.includes(first.cause === 'word' ? first.subject : `${failedCommandOf(first).words[0]} `) &&
      // A text that gives the working form too is about the difference.
      !(change && new RegExp(`${escapeRegex(change.working)}(?![\\w:-])`).test(text)),
  );
  const headings = item.kind === 'lesson' ? item.headings : [];
  return (named.length > 0 ? piecesIn(text) : []).flatMap((piece) =>
    commandsOf(piece).flatMap((words) => {
      const command = commandOf(piece.text, words);
      const source = piece.text.slice(words[0].from, words.at(-1)?.to);
      const { line, setting } = piece;
      const mention: Mention = {
        kind: 'command',
        text: source,
        path: source,
        offset: piece.offset + words[0].from,
        line,
        setting,
      };
      return named.flatMap((group) => {
        const failures = isSetUp(command)
          ? []
          : group.failures.filter((failure) => wasFollowed(command, failure));
        if (failures.length === 0 || excuseFor({ text, headings }, mention)) return [];
        return { group, mention, failures, correction: correctionOf(source, group) };
      });
    }),
  );
}
