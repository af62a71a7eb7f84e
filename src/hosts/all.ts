import type { HostName } from '../model/vocabulary.ts';
import { loadedByClaude } from './claude/loading.ts';
import { loadedByCodex } from './codex/loading.ts';
import { loadedByGemini } from './gemini/loading.ts';
import { loadedByOpencode } from './opencode/loading.ts';

export const HOSTS = {
  claude: { label: 'Claude Code', load: loadedByClaude },
  codex: { label: 'Codex', load: loadedByCodex },
  gemini: { label: 'Gemini CLI', load: loadedByGemini },
  opencode: { label: 'opencode', load: loadedByOpencode },
} satisfies Record<HostName, unknown>;
