// The clients whose conversations are read. They are listed apart from the hosts, which every hook has to load.

import { claudeConversations } from './claude/conversations.ts';
import { codexConversations } from './codex/conversations.ts';
import type { ConversationReader } from './conversations.ts';
import { geminiConversations } from './gemini/conversations.ts';

export const CONVERSATION_READERS: readonly ConversationReader[] = [
  claudeConversations,
  codexConversations,
  geminiConversations,
];
