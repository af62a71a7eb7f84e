// Conversations that the real clients write, as assay reads them.

import { editsOf, shellCall } from './scenes.js';

export const PROJECT = {
  'run.sh': '[ "$1" = --fast ] && exit 0\necho "unknown option: $1" >&2\nexit 2\n',
  'src/fares.js': 'export const fare = 1;\n',
  'AGENTS.md': '- Check a change with `sh run.sh --quick`.\n',
  '.agents/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships a release.\n---\nTag it.\n',
  '.claude/skills/pack/SKILL.md': '---\nname: pack\ndescription: Packs a release.\n---\nZip it.\n',
  ...Object.fromEntries(
    ['CLAUDE', 'AGENTS', 'GEMINI'].map((name) => [`src/${name}.md`, '- Amounts are whole cents.\n']),
  ),
};

/** Where each client keeps them, and where another repository's would be if that differs. */
export const FOLDERS = {
  claude: ['.claude/projects'],
  codex: ['.codex/sessions'],
  gemini: ['.gemini/tmp/shop', '.gemini/tmp/shop-1'],
};

const SKILL_CALLS = {
  claude: { tool: 'Skill', input: { skill: 'pack' } },
  codex: shellCall('codex', 'cat .agents/skills/ship/SKILL.md'),
  gemini: { tool: 'activate_skill', input: { name: 'ship' } },
};

/** A command that fails, the one that works, a skill, and an edit. */
export const callsFor = (host, root) => [
  shellCall(host, 'sh run.sh --quick'),
  shellCall(host, 'sh run.sh --fast'),
  SKILL_CALLS[host],
  ...editsOf(root)[host],
];
