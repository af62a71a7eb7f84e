// Gemini CLI's conversations: JSON Lines in which a message is written again as it grows, or one JSON value.

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { block, fields, isObject, parserOf, text, toText } from '../../lib/formats/lenient-fields.ts';
import type { ReaderState } from '../../model/conversations/digest.ts';
import type { ConversationEvent } from '../../model/conversations/events.ts';
import { geminiHomeOn } from '../../stores/gemini/store.ts';
import {
  addLinks,
  type ConversationReader,
  fileEventsIn,
  openCall,
  textOfParts,
  typedBy,
} from '../conversations.ts';
import { filesBelow } from '../machine-files.ts';

const parseMessage = parserOf(() => {
  const result = block({ functionResponse: block({ response: block({ output: text }) }) });
  const call = z.object({
    id: text,
    name: text,
    args: fields,
    status: text,
    result: z.array(result).catch([]),
  });
  return z.object({
    id: text,
    type: text,
    content: z.unknown().optional(),
    displayContent: z.unknown().optional(),
    toolCalls: z.array(call).catch([]),
  });
});

type Message = ReturnType<typeof parseMessage>;

const ADDED = /<hook_context>[\s\S]*?<\/hook_context>|--- Content from referenced files ---[\s\S]*/g;
const NOT_TYPED = /^(?:<[a-z]+_\w+[\s>]|I ran the following shell command|System: |Please continue\.$)/;
const SHELL_OUTPUT =
  /^(?:Command|Directory|Exit Code|Signal|Process Group PGID|Background PIDs):.*|^(?:Output|Stdout|Stderr): |<\/?untrusted_context>/gm;

/** Whether a message or a call has this id for the first time. */
function isFirst(state: ReaderState, id: string): boolean {
  if (id && state.calls.some(([seen]) => seen === id)) return false;
  openCall(state, id, '');
  return true;
}

function eventsOfCall({ id, name, args, result }: Message['toolCalls'][number]): ConversationEvent[] {
  if (name === 'activate_skill') return [{ kind: 'skill', name: toText(args.name) }];
  if (name !== 'run_shell_command') return fileEventsIn(args);
  const output = result[0]?.functionResponse?.response?.output;
  if (!output) return [];
  // It gives the code last, and leaves out a 0.
  const exitCode = Number([...output.matchAll(/^Exit Code: (\d+)$/gm)].at(-1)?.[1] ?? 0);
  return [
    {
      kind: 'command',
      id,
      command: toText(args.command),
      exitCode,
      output: output.replace(SHELL_OUTPUT, ''),
    },
  ];
}

function eventsOfMessage(state: ReaderState, message: Message): ConversationEvent[] | null {
  const { id, type, content, displayContent, toolCalls } = message;
  const words = textOfParts(displayContent ?? content)
    .replace(ADDED, '')
    .trim();
  if (type === 'user') {
    const isResult = [content].flat().some((part) => isObject(part) && part.functionResponse);
    const name = /^\/([\w:-]+)(?:\s|$)/.exec(words)?.[1];
    if (isResult || NOT_TYPED.test(words) || !isFirst(state, id)) return [];
    return [...(name ? [{ kind: 'skill', name } as const] : []), ...typedBy(state, words)];
  }
  if (type !== 'gemini') return ['info', 'error', 'warning'].includes(type) ? [] : null;
  const ended = toolCalls.filter(
    (call) => /^(?:success|error)$/.test(call.status) && isFirst(state, call.id),
  );
  return [...(words ? [{ kind: 'reply', text: words } as const] : []), ...ended.flatMap(eventsOfCall)];
}

export const geminiConversations: ConversationReader = {
  host: 'Gemini CLI',
  filesOn(machine, checkouts) {
    const projects = `${geminiHomeOn(machine)}/tmp`;
    // Earlier versions name a project's folder by a hash of its path.
    const byHash = new Map(checkouts.map((path) => [createHash('sha256').update(path).digest('hex'), path]));
    return machine.list(projects).flatMap((name) => {
      const folder = machine.read(`${projects}/${name}/.project_root`)?.trim() ?? byHash.get(name);
      const paths = folder
        ? filesBelow(machine, `${projects}/${name}/chats`, (path) => /\.jsonl?$/.test(path), 1)
        : [];
      return paths.map((path) => ({ path, folder }));
    });
  },
  recordsIn(source) {
    const { messages, ...header } = fields.parse(JSON.parse(source));
    if (!Array.isArray(messages)) return [[null, 1]];
    let [offset, line] = [0, 1];
    const records = messages.map((message): [unknown, number] => {
      const at = Math.max(offset, source.indexOf(JSON.stringify(fields.parse(message).id ?? ''), offset));
      line += source.slice(offset, at).split('\n').length - 1;
      offset = at;
      return [message, line];
    });
    return [[header, 1], ...records];
  },
  read(record, state) {
    if (record.$set || record.$rewindTo) return [];
    if (record.type || !record.sessionId) return eventsOfMessage(state, parseMessage(record));
    addLinks(state, toText(record.sessionId));
    if (record.kind === 'subagent') state.author = 'agent';
    return [];
  },
};
