// What Cursor loads, by its documentation. It does not follow `@file`.

import { toBoolean, toText } from '../../lib/formats/lenient-fields.ts';
import type { Machine } from '../../stores/store.ts';
import type { Host } from '../host.ts';
import { checkScopeKey } from '../load-faults.ts';
import { LoadedFiles } from '../loaded-files.ts';
import { filesBelow, foldersDownTo, isMarkdown } from '../machine-files.ts';
import { byNameAndDescription, inHome, whenCalled } from '../skills.ts';
import { BY_DESCRIPTION, BY_MENTION, byGlobs, type TriggerRule } from '../triggers.ts';

const triggerOf: TriggerRule = ({ alwaysapply, globs, description }) =>
  toBoolean(alwaysapply)
    ? null
    : (byGlobs(globs) ?? (toText(description).trim() ? BY_DESCRIPTION : BY_MENTION));

const IGNORED = 'is ignored, as Cursor reads only .mdc files there';

function load(machine: Machine, start: string, visited = start): LoadedFiles {
  const loaded = new LoadedFiles(machine);
  loaded.add(`${start}/.cursorrules`);
  // Only its command-line client reads this one.
  loaded.add(`${start}/CLAUDE.md`);
  for (const folder of foldersDownTo(visited, machine.top)) {
    loaded.add(`${folder}/AGENTS.md`);
    for (const path of loaded.addRuleFolder(`${folder}/.cursor/rules`, /\.mdc$/, triggerOf))
      checkScopeKey(loaded, 'Cursor', path, 'globs', 'it does not load the rules for those files');
    for (const path of filesBelow(machine, `${folder}/.cursor/rules`, isMarkdown)) {
      loaded.miss(path, IGNORED);
      if (!/readme\.md$/i.test(path))
        loaded.fault(path, { text: 'its name', evidence: `it ${IGNORED}. Rename it`, isOnlyIfUnread: true });
    }
  }
  return loaded;
}

const SKILL_FOLDERS = ['.agents/skills', '.cursor/skills', '.claude/skills', '.codex/skills'];

export const cursor: Host = {
  name: 'cursor',
  label: 'Cursor',
  source: 'documented',
  shellVariables: ['CURSOR_AGENT'],
  ruleFiles: [
    {
      folder: '.cursor/rules',
      files: /\.mdc?$/i,
      scoping: {
        extension: '.mdc',
        fieldsFor: (globs, description) => [
          `description: ${JSON.stringify(description)}`,
          `globs: ${globs.join(',')}`,
          'alwaysApply: false',
        ],
      },
    },
    { folder: '', files: /^\.cursorrules$/ },
  ],
  signs: { project: ['.cursor', '.cursorrules'], home: [] },
  load,
  skills: {
    sources: [
      {
        kind: 'skill',
        folders: SKILL_FOLDERS,
        userFolders: inHome(...SKILL_FOLDERS),
        hasUniqueNames: true,
        useOf: byNameAndDescription,
      },
      { kind: 'command', folders: ['.cursor/commands'], files: /\.md$/, useOf: whenCalled },
      {
        kind: 'subagent',
        folders: ['.cursor/agents', '.claude/agents'],
        files: /\.md$/,
        hasUniqueNames: true,
        useOf: byNameAndDescription,
      },
    ],
  },
};
