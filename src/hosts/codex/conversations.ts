// Codex's conversations: JSON Lines, in folders by date that all repositories share.

import * as z from 'zod';
import { block, fields, isObject, number, parserOf, text, toText } from '../../lib/formats/lenient-fields.ts';
import type { ReaderState } from '../../model/conversations/digest.ts';
import type { CommandEvent, ConversationEvent } from '../../model/conversations/events.ts';
import {
  addLinks,
  type ConversationReader,
  closeCall,
  inFolder,
  openCall,
  textOfParts,
  typedBy,
} from '../conversations.ts';
import { commandLineOf } from '../events.ts';
import { filesBelow } from '../machine-files.ts';
import { codexHomeOn } from './config.ts';
import { editsInPatch } from './patch.ts';
import { pathsReadBy } from './tools.ts';

const anything = z.unknown().optional();

const parseSession = parserOf(() =>
  z.object({
    id: text,
    forked_from_id: text,
    cwd: text,
    source: anything,
    git: block({ repository_url: text }),
  }),
);

const parseSubagent = parserOf(() =>
  z.object({ subagent: block({ thread_spawn: block({ parent_thread_id: text }) }) }),
);

const parseItem = parserOf(() =>
  z.object({
    type: text,
    id: text,
    call_id: text,
    name: text,
    role: text,
    message: text,
    arguments: text,
    input: text,
    content: anything,
    output: anything,
    command: anything,
    exit_code: number,
    aggregated_output: text,
    item: fields,
  }),
);

type Item = ReturnType<typeof parseItem>;

/** Prompts that Codex or another thread wrote, although they are recorded as the user's. */
const NOT_TYPED =
  /^(?:<[a-z]+_\w+[\s>]|Generate a file named AGENTS\.md|## Code review guidelines:|PLEASE IMPLEMENT THIS PLAN:|Implement the (?:proposed )?plan\.$)/;
const EDITOR_CONTEXT = /^[\s\S]*## My request for Codex:/;
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)|"exit_code": ?(-?\d+)/m;

function readSession(payload: Record<string, unknown>, state: ReaderState): void {
  const { id, forked_from_id: fork, cwd, source, git } = parseSession(payload);
  const parent = isObject(source) ? parseSubagent(source).subagent?.thread_spawn?.parent_thread_id : '';
  addLinks(state, id, fork, parent ?? '');
  // A fork repeats this record of its parent.
  if (state.folder) return;
  state.folder = cwd;
  state.origin = git?.repository_url ?? '';
  state.author = isObject(source) && source.subagent ? 'agent' : source === 'exec' ? 'script' : 'person';
}

function argumentsOf(source: string): Record<string, unknown> {
  try {
    return fields.parse(JSON.parse(source));
  } catch {
    return {};
  }
}

/** The command of a script that runs just one. */
function commandInScript(script: string): string {
  const calls = [...script.matchAll(/\bcmd"?: ?("(?:[^"\\\n]|\\.)*")/g)];
  return calls.length === 1 ? toText(argumentsOf(`{"cmd":${calls[0]?.[1]}}`).cmd) : '';
}

/** Codex reads files, and so opens skills, through its shell. */
function eventsOfCommand(event: CommandEvent): ConversationEvent[] {
  const reads = pathsReadBy(event.command).map((path): ConversationEvent => {
    const name = /([^/]+)\/SKILL\.md$/.exec(path)?.[1];
    return name ? { kind: 'skill', name } : { kind: 'read', path };
  });
  return [event, ...reads];
}

function eventsOfCall(state: ReaderState, item: Item): ConversationEvent[] {
  const args = argumentsOf(item.arguments || '{}');
  if (item.name === 'apply_patch')
    return editsInPatch(item.input || toText(args.input)).map((edit) => ({ kind: 'edit', edit }));
  const isShell = /^(?:exec_command|shell|shell_command)$/.test(item.name);
  const command =
    item.name === 'exec' ? commandInScript(item.input) : isShell && commandLineOf(args.cmd ?? args.command);
  if (command) openCall(state, item.call_id, inFolder(state, toText(args.workdir), command));
  return [];
}

function eventsOfOutput(state: ReaderState, { call_id: id, output: parts }: Item): ConversationEvent[] {
  const command = closeCall(state, id);
  if (command === undefined) return [];
  const result = textOfParts(parts);
  // Early versions give the result as JSON.
  const isJson = result.startsWith('{"output":');
  const start = isJson ? result.length : result.indexOf('Output:\n');
  const head = result.slice(0, Math.max(0, start));
  if (start < 0 || /^(?:Process|Script) running/m.test(head)) return [];
  const code = EXIT_CODE.exec(head)?.slice(1).find(Boolean);
  const output = isJson ? toText(argumentsOf(result).output) : result.slice(start + 'Output:\n'.length);
  return eventsOfCommand({ kind: 'command', id, command, exitCode: code ? Number(code) : null, output });
}

/** The end of a command that outlived its call. While the call is open, its output is still to come. */
function eventsOfEnd(state: ReaderState, item: Item): ConversationEvent[] {
  const [id, command] = [item.call_id || item.id, commandLineOf(item.command)];
  if (state.calls.some((call) => call[0] === id || call[1].endsWith(command))) return [];
  return eventsOfCommand({
    kind: 'command',
    id,
    command,
    exitCode: item.exit_code,
    output: item.aggregated_output,
  });
}

function eventsOfItem(state: ReaderState, item: Item): ConversationEvent[] {
  const words = () => (item.message || textOfParts(item.content)).trim();
  switch (item.type) {
    case 'item_completed':
      return eventsOfItem(state, parseItem(item.item));
    case 'user_message':
    case 'UserMessage':
      return NOT_TYPED.test(words()) ? [] : typedBy(state, words().replace(EDITOR_CONTEXT, ''));
    case 'message': {
      if (item.role === 'assistant') return [{ kind: 'reply', text: words() }];
      // With the role of the user, these repeat prompts and add context. A skill that the user invoked arrives as such a message.
      const name = /^<skill>\s*<name>([^<]+)/.exec(words())?.[1];
      return name ? [{ kind: 'skill', name }] : [];
    }
    case 'function_call':
    case 'custom_tool_call':
      return eventsOfCall(state, item);
    case 'function_call_output':
    case 'custom_tool_call_output':
      return eventsOfOutput(state, item);
    case 'exec_command_end':
    case 'CommandExecution':
      return eventsOfEnd(state, item);
    default:
      return [];
  }
}

export const codexConversations: ConversationReader = {
  host: 'Codex',
  filesOn: (machine) =>
    ['sessions', 'archived_sessions']
      .flatMap((name) =>
        filesBelow(machine, `${codexHomeOn(machine)}/${name}`, (path) => /\.jsonl(?:\.zst)?$/.test(path), 3),
      )
      .map((path) => ({ path })),
  read({ type, payload }, state) {
    if (!isObject(payload)) return null;
    if (type === 'event_msg' || type === 'response_item') return eventsOfItem(state, parseItem(payload));
    if (type === 'session_meta') readSession(payload, state);
    return type === 'session_meta' || type === 'turn_context' ? [] : null;
  },
};
