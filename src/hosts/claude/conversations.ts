// Claude Code's conversations: JSON Lines, in one folder for each folder that it was started in.

import * as z from 'zod';
import { block, fields, isObject, parserOf, text, toText } from '../../lib/formats/lenient-fields.ts';
import type { ReaderState } from '../../model/conversations/digest.ts';
import type { ConversationEvent } from '../../model/conversations/events.ts';
import { claudeHomeOn, folderNameOf, MAX_FOLDER_NAME } from '../../stores/claude/store.ts';
import {
  addLinks,
  type ConversationReader,
  closeCall,
  fileEventsIn,
  inFolder,
  openCall,
  textOfParts,
  typedBy,
} from '../conversations.ts';
import { filesBelow } from '../machine-files.ts';

const flag = z.transform(Boolean);

const parseMessage = parserOf(() =>
  z.object({
    message: block({ content: z.unknown().optional() }),
    uuid: text,
    timestamp: text,
    sessionId: text,
    cwd: text,
    entrypoint: text,
    forkedFrom: block({ sessionId: text }),
    origin: block({ kind: text }),
    isSidechain: flag,
    isMeta: flag,
    isCompactSummary: flag,
    planContent: flag,
  }),
);

const parsePart = parserOf(() =>
  z.object({
    type: text,
    id: text,
    name: text,
    input: fields,
    tool_use_id: text,
    is_error: flag,
    content: z.unknown().optional(),
  }),
);

const BOOKKEEPING = ['progress', 'system', 'summary', 'file-history-snapshot'];
/** Context that the client or an editor puts around a person's words. */
const WRAPPED = /<(system-reminder|ide_\w+|system_instruction)>[\s\S]*?<\/\1>/g;
/** The client's own messages. Each tag that it uses for those has two words. */
const NOT_TYPED =
  /^(?:<[a-z]+[-_][\w-]+[\s>]|\[Request interrupted|\[SYSTEM NOTIFICATION|\[Image[^\]]*\]$|This session is being continued|Implement the following plan:|Tool loaded\.|\w+ hook feedback:|Caveat: The messages below)/;

/** The client's own tools that a person can refuse. Their errors are worded by the client, so none can pose as a refusal. */
const ASKS_FIRST = /^(?:Bash|Edit|MultiEdit|Write)$/;
const REFUSAL = /^The user doesn't want to proceed[^\n]*the user said:\s*([\s\S]+)/;

/** A slash command is a use of that command, and only its arguments were typed. */
function eventsOfPrompt(state: ReaderState, prompt: string, line?: number): ConversationEvent[] {
  const words = prompt.replace(WRAPPED, '').trim();
  const name = /^(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<]+)/.exec(words)?.[1];
  if (!name) return NOT_TYPED.test(words) ? [] : typedBy(state, words, line);
  const typed = /<command-args>([\s\S]*)<\/command-args>/.exec(words)?.[1] ?? '';
  // One or two words are a parameter, and no message.
  return [{ kind: 'skill', name }, ...(/\S\s+\S+\s+\S/.test(typed) ? typedBy(state, typed) : [])];
}

function eventsOfCall(
  state: ReaderState,
  { id, name, input }: ReturnType<typeof parsePart>,
  cwd: string,
): ConversationEvent[] {
  if (ASKS_FIRST.test(name)) openCall(state, id, inFolder(state, cwd, toText(input.command)));
  const used = toText(input.skill ?? input.subagent_type ?? (name === 'SlashCommand' ? input.command : ''));
  if (used) return [{ kind: 'skill', name: used.replace(/^\/|\s[\s\S]*/g, '') }];
  return name.startsWith('mcp__') ? [] : fileEventsIn(input);
}

function eventsOfResult(state: ReaderState, part: ReturnType<typeof parsePart>): ConversationEvent[] {
  const command = closeCall(state, part.tool_use_id);
  if (command === undefined) return [];
  const result = textOfParts(part.content);
  const reason = part.is_error && REFUSAL.exec(result)?.[1];
  if (reason || command === '') return typedBy(state, reason ? reason.replace(WRAPPED, '') : '');
  const [status = '', code] = (part.is_error && /^(?:Error: )?Exit code (\d+)\n?/.exec(result)) || [];
  // Any other error is a refusal or a time-out, and a command in the background has not ended.
  if (part.is_error ? !code : result.startsWith('Command running in background')) return [];
  const output = result.slice(status.length);
  return [{ kind: 'command', id: part.tool_use_id, command, exitCode: Number(code ?? 0), output }];
}

function eventsOfMessage(record: Record<string, unknown>, state: ReaderState): ConversationEvent[] | null {
  const { message, cwd, entrypoint, origin, ...marks } = parseMessage(record);
  if (!message?.content) return null;
  // Later folders follow the shell. A resumed conversation may repeat the first message under a new id.
  if (!state.folder && marks.uuid) addLinks(state, `${marks.uuid} ${marks.timestamp}`);
  state.folder ||= cwd;
  addLinks(state, marks.sessionId, marks.forkedFrom?.sessionId ?? '');
  state.author = marks.isSidechain ? 'agent' : entrypoint === 'sdk-cli' ? 'script' : 'person';
  const parts = [message.content]
    .flat()
    .filter(isObject)
    .filter(({ type }) => /^tool_/.test(toText(type)));
  const words = textOfParts(message.content);
  if (record.type === 'assistant')
    return [
      ...(words ? [{ kind: 'reply', text: words } as const] : []),
      ...parts.flatMap((part) => eventsOfCall(state, parsePart(part), cwd)),
    ];
  if (parts.length > 0) return parts.flatMap((part) => eventsOfResult(state, parsePart(part)));
  const isInjected =
    marks.isMeta || marks.isCompactSummary || marks.planContent || (origin && origin.kind !== 'human');
  state.queue = state.queue.filter((queued) => !words.includes(queued.text));
  return isInjected ? [] : eventsOfPrompt(state, words);
}

/** What is typed while the agent works is queued. It becomes a record of its own, or is removed and handed over in mid-turn. */
function eventsOfQueue({ operation, content }: Record<string, unknown>, state: ReaderState, line: number) {
  const words = textOfParts(content).trim();
  if (NOT_TYPED.test(words)) return [];
  if (operation === 'enqueue' && words && !words.startsWith('/')) state.queue.push({ line, text: words });
  if (operation === 'popAll') state.queue = [];
  const taken = operation === 'remove' ? state.queue.shift() : undefined;
  return taken ? eventsOfPrompt(state, taken.text, taken.line) : [];
}

export const claudeConversations: ConversationReader = {
  host: 'Claude Code',
  filesOn(machine, checkouts) {
    const projects = `${claudeHomeOn(machine)}/projects`;
    const starts = checkouts.map((checkout) => folderNameOf(checkout).slice(0, MAX_FOLDER_NAME));
    return machine
      .list(projects)
      .filter((name) => starts.some((start) => name.startsWith(start)))
      .flatMap((name) => filesBelow(machine, `${projects}/${name}`, (path) => path.endsWith('.jsonl'), 2))
      .map((path) => ({ path }));
  },
  read(record, state, line) {
    const { type, attachment } = record;
    if (type === 'user' || type === 'assistant') return eventsOfMessage(record, state);
    if (type === 'queue-operation') return eventsOfQueue(record, state, line);
    if (!isObject(attachment)) return BOOKKEEPING.includes(toText(type)) ? [] : null;
    return attachment.type === 'queued_command' ? eventsOfPrompt(state, textOfParts(attachment.prompt)) : [];
  },
};
