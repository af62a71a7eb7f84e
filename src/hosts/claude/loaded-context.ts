import { join } from 'node:path';
import type { ContextRequest } from '../../rules/context/request.ts';
import { claudeStore } from '../../stores/claude/store.ts';
import { textOrNull } from '../../workspace/system/disk.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** What Claude Code puts into a conversation by itself. */
export function loadedByClaude({ root, snapshot }: Workspace): ContextRequest['loaded'] {
  const read = (name: string) => textOrNull(join(root, name));
  const own = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'].map(read).filter((text) => text !== null);
  // AGENTS.md is read only in place of those, or when one imports it.
  const readsAgents = own.length === 0 || own.some((text) => /(?:^|\s)@(?:\.\/)?AGENTS\.md/.test(text));
  const isOff = process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY === '1';
  return {
    text: [...own, readsAgents ? read('AGENTS.md') : null].filter(Boolean).join('\n'),
    memories: isOff
      ? []
      : snapshot.lessons.filter(
          (lesson) => lesson.store === 'claude' && !claudeStore.remark?.(lesson, snapshot),
        ),
  };
}
