import { geminiHomeOn } from '../../stores/gemini/store.ts';
import { asXml, type SkillFile, type Skills, type SkillUse, whenCalled, whyIncomplete } from '../skills.ts';

const AGENT_KEYS =
  'name description kind display_name tools mcp_servers model temperature max_turns timeout_mins'.split(' ');

function subagentUseOf(file: SkillFile): SkillUse {
  const unknown = Object.keys(file.fields).find((key) => !AGENT_KEYS.includes(key));
  if (unknown) return { cause: `has the key "${unknown}", which Gemini CLI refuses` };
  const isUsers = file.openedAs.startsWith(`${geminiHomeOn(file.machine)}/`);
  return (
    whyIncomplete(file, 'name', 'description') ??
    (isUsers
      ? { line: `- ${file.name} -> ${file.description}` }
      : { cause: 'is used only once you have acknowledged it', isCircumstance: true })
  );
}

export const geminiSkills: Skills = {
  staysInStart: true,
  sources: [
    {
      kind: 'skill',
      folders: ['.agents/skills', '.gemini/skills'],
      userFolders: (machine) => [`${machine.home}/.agents/skills`, `${geminiHomeOn(machine)}/skills`],
      hasUniqueNames: true,
      // It reads the name and description out of YAML that is broken elsewhere.
      useOf: (file) =>
        whyIncomplete(
          { ...file, frontMatter: file.frontMatter === 'broken' ? 'valid' : file.frontMatter },
          'name',
          'description',
        ) ?? asXml(file),
    },
    { kind: 'command', folders: ['.gemini/commands'], files: /\.toml$/, useOf: whenCalled },
    {
      kind: 'subagent',
      folders: ['.gemini/agents'],
      userFolders: (machine) => [`${geminiHomeOn(machine)}/agents`],
      files: /\.md$/,
      useOf: subagentUseOf,
    },
  ],
};
