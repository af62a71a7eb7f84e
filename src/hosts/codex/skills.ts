import { posix } from 'node:path';
import { defaultNameOf } from '../../stores/skills/store.ts';
import { type SkillFile, type Skills, type SkillUse, whyIncomplete } from '../skills.ts';
import { codexHomeOn } from './config.ts';

const MAX_NAME = 64;
/** What is left of its list for the skills that it does not bring itself. */
const BUDGET = 19_750;

/** By default it sends only the name and the path. */
function useOf(file: SkillFile): SkillUse {
  const { machine, openedAs, below } = file;
  const name = file.name || defaultNameOf(openedAs);
  const fault = whyIncomplete(file, 'description');
  if (fault) return fault;
  if (name.length > MAX_NAME) return { cause: `has a name of over ${MAX_NAME} characters` };
  if (machine.hasByteOrderMark?.(openedAs)) return { cause: 'starts with a byte order mark' };
  const policy = machine.read(`${posix.dirname(openedAs)}/agents/openai.yaml`) ?? '';
  return /^\s+allow_implicit_invocation:\s*false/m.test(policy)
    ? {}
    : { line: `- ${name}: (file: r1/${below})` };
}

export const codexSkills: Skills = {
  budget: BUDGET,
  sources: [
    {
      kind: 'skill',
      folders: ['.agents/skills', '.codex/skills'],
      userFolders: (machine) => [`${machine.home}/.agents/skills`, `${codexHomeOn(machine)}/skills`],
      isDeep: true,
      useOf,
    },
    {
      kind: 'subagent',
      folders: ['.codex/agents'],
      userFolders: (machine) => [`${codexHomeOn(machine)}/agents`],
      files: /\.toml$/,
      // Its first request names none of them.
      useOf: ({ fields }) =>
        fields.developer_instructions ? {} : { cause: 'has no developer_instructions' },
    },
  ],
};
