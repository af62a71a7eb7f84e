import { posix } from 'node:path';
import { toList, toText } from '../../lib/formats/lenient-fields.ts';
import { withoutExtension } from '../../model/paths.ts';
import { claudeHomeOn } from '../../stores/claude/store.ts';
import type { LoadFault } from '../load-faults.ts';
import { isForPeopleOnly, type SkillFile, type Skills, type SkillUse, whyIncomplete } from '../skills.ts';

const MAX_DESCRIPTION = 1536;
/** Its list takes 30,000 characters with the default model, and its own skills take about 6,400 of those. */
const BUDGET = 23_600;

/** Each key with its default. A misspelled key that sets the default is harmless. */
const KEYS_WITH_HYPHENS = {
  'disable-model-invocation': 'false',
  'user-invocable': 'true',
  'allowed-tools': '',
};

function misspelledKeyIn({ fields }: SkillFile): LoadFault | undefined {
  const [key] =
    Object.entries(KEYS_WITH_HYPHENS).find(
      ([each, byDefault]) =>
        !(each in fields) && String(fields[each.replaceAll('-', '_')] ?? byDefault) !== byDefault,
    ) ?? [];
  const written = key?.replaceAll('-', '_');
  return key
    ? {
        text: `${written}:`,
        evidence: `Claude Code reads "${key}" and not "${written}", so that has no effect`,
        // Granting tools is for a person to do.
        correction: key === 'allowed-tools' ? undefined : `${key}:`,
      }
    : undefined;
}

function listed(file: SkillFile, name: string): SkillUse {
  const { fields, description, firstLine, frontMatter } = file;
  const isRead = frontMatter === 'valid';
  // One with `paths` is listed once such a file is read.
  if (isRead && (isForPeopleOnly(file) || toList(fields.paths).length > 0)) return {};
  const about = isRead
    ? [description || firstLine, toText(fields.when_to_use)].filter(Boolean).join(' - ')
    : firstLine;
  const label = isRead && file.name && file.name !== name ? `${name} (${file.name})` : name;
  const line = `- ${label}: ${about.slice(0, MAX_DESCRIPTION)}`;
  const why = { late: 'does not start on the first line', broken: 'is not valid' }[frontMatter as string];
  const evidence = `its front matter ${why}, so Claude Code ignores that, and describes it by its first line`;
  const misreading = why ? { text: 'its front matter', evidence } : misspelledKeyIn(file);
  return { line, bareLine: `- ${name}`, ...(misreading && { misreading }) };
}

/** A skill's key for its tools limits nothing in a subagent. */
const ALL_TOOLS = {
  text: 'allowed-tools:',
  evidence: 'Claude Code reads "tools" and not "allowed-tools" in a subagent, so it gets all tools',
  correction: 'tools:',
};

export const claudeSkills: Skills = {
  budget: BUDGET,
  sources: [
    {
      kind: 'skill',
      folders: ['.claude/skills'],
      userFolders: (machine) => [`${claudeHomeOn(machine)}/skills`],
      useOf: (file) => listed(file, posix.dirname(file.below)),
    },
    {
      kind: 'command',
      folders: ['.claude/commands'],
      userFolders: (machine) => [`${claudeHomeOn(machine)}/commands`],
      files: /\.md$/,
      useOf: (file) => listed(file, withoutExtension(file.below).replaceAll('/', ':')),
    },
    {
      kind: 'subagent',
      folders: ['.claude/agents'],
      userFolders: (machine) => [`${claudeHomeOn(machine)}/agents`],
      files: /\.md$/,
      hasUniqueNames: true,
      useOf: (file) =>
        whyIncomplete(file, 'name', 'description') ?? {
          line: `- ${file.name}: ${file.description} (Tools: ${toList(file.fields.tools).join(', ') || 'All tools'})`,
          ...(file.fields['allowed-tools'] && !file.fields.tools ? { misreading: ALL_TOOLS } : {}),
        },
    },
  ],
};
