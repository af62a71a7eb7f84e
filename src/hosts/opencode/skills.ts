import { withoutExtension } from '../../model/paths.ts';
import type { Machine } from '../../stores/store.ts';
import { asXml, inHome, type Skills, whenCalled, whyIncomplete } from '../skills.ts';

export const opencodeHomeOn = ({ env, home }: Machine): string =>
  `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode`;

/** It takes each folder's name in the singular too. */
const bothForms = (folder: string): string[] => [`${folder}s`, folder];

export const opencodeSkills: Skills = {
  sources: [
    {
      kind: 'skill',
      folders: ['.agents/skills', '.claude/skills', ...bothForms('.opencode/skill')],
      userFolders: (machine) => [
        ...inHome('.agents/skills', '.claude/skills')(machine),
        ...bothForms(`${opencodeHomeOn(machine)}/skill`),
      ],
      isDeep: true,
      hasUniqueNames: true,
      useOf: (file) => whyIncomplete(file, 'name', 'description') ?? asXml(file),
    },
    { kind: 'command', folders: bothForms('.opencode/command'), files: /\.md$/, useOf: whenCalled },
    {
      kind: 'subagent',
      folders: bothForms('.opencode/agent'),
      userFolders: (machine) => bothForms(`${opencodeHomeOn(machine)}/agent`),
      files: /\.md$/,
      useOf: ({ fields, below, description }) =>
        fields.mode === 'primary' ? {} : { line: `- ${withoutExtension(below)}: ${description}` },
    },
  ],
};
