// The clients whose conversations are read. They are listed apart from the hosts, which every hook has to load.

import type { Machine } from '../stores/store.ts';
import { claudeConversations } from './claude/conversations.ts';
import { codexConversations } from './codex/conversations.ts';
import type { ConversationReader } from './conversations.ts';
import { geminiConversations } from './gemini/conversations.ts';

export const CONVERSATION_READERS: readonly ConversationReader[] = [
  claudeConversations,
  codexConversations,
  geminiConversations,
];

/** The other clients that keep conversations on this machine. */
export function unreadClientsOn({ root, home, env, list }: Machine): string[] {
  const folders = {
    opencode: `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode`,
    Cursor: `${home}/.cursor`,
    Copilot: `${home}/.copilot`,
    SpecStory: `${root}/.specstory`,
  };
  return Object.entries(folders).flatMap(([name, folder]) => (list(folder).length > 0 ? name : []));
}
