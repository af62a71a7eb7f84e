// Skills, commands and subagents for each client. Every name starts with `zq-`, so that a request shows which are listed.

const described = (name, more = '') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${more}---\n\nBody.\n`;
const skills = (folder, heads) =>
  Object.fromEntries(
    Object.entries(heads).map(([name, more]) => [
      `${folder}/${name}/SKILL.md`,
      described(name.split('/').at(-1), more),
    ]),
  );

const FILES = {
  ...skills('.claude/skills', {
    'zq-claude': '',
    'zq-manual': 'disable-model-invocation: true\n',
    'group/zq-deep': '',
  }),
  ...skills('.agents/skills', { 'zq-shared': '', 'group/zq-below': '' }),
  ...skills('.gemini/skills', { 'zq-gemini': '' }),
  ...skills('.opencode/skills', { 'zq-opencode': '' }),
  ...skills('~/.claude/skills', { 'zq-own': '' }),
  ...skills('~/.agents/skills', { 'zq-home': '' }),
  '.claude/skills/zq-bare/SKILL.md': 'No front matter.\n',
  '.agents/skills/zq-silent/SKILL.md': '---\nname: zq-silent\n---\nNo description.\n',
  '.claude/commands/zq-command.md': 'Do it.\n',
  '.gemini/commands/zq-prompt.toml': 'prompt = "Do it."\n',
  '.claude/agents/zq-helper.md': described('zq-helper'),
  '.gemini/agents/zq-aide.md': described('zq-aide'),
  '.opencode/agents/zq-worker.md': '---\ndescription: Works.\nmode: subagent\n---\nBody.\n',
  '.codex/agents/zq-scout.toml':
    'name = "zq-scout"\ndescription = "Scouts."\ndeveloper_instructions = "Body."\n',
};

export const SKILL_LAYOUTS = { 'skills of every kind': { files: FILES } };

/** Gemini CLI also draws the project's folders. */
export const namesIn = (text) => [...new Set(text.match(/(?<!───)zq-[a-z]+/g))].sort();

export const namesByAssay = ({ listed }) => namesIn(listed.map(({ name }) => name).join(' '));

export const LONG_FILE = {
  'src/fares.js': 'export const fare = 100;\n',
  'CLAUDE.md': [
    '# Shop\n\n- Answer in English.',
    '## Fares\n\n- Round a fare down to a whole cent.',
    '## Release\n\n1. Tag the commit with the harbour number.',
    '## History\n\nThe shop began on a pontoon.\n',
  ].join('\n\n'),
};
