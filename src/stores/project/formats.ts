// Formats of the knowledge files that no host loads by itself, such as journals. Each is found in any folder.
// To add one, add a row here. The hosts list their own instruction files.

import { splitRules } from '../../lib/markdown/rules.ts';
import type { ShapeName } from '../../model/config.ts';
import { RULES_STORE, SKILLS_STORE, type SkillKind } from '../../model/lessons/lesson.ts';
import { splitEntries, splitProgress } from '../markdown/journals.ts';
import { markdownParts } from '../markdown/parts.ts';
import { jsonLines } from '../shapes/json-lines.ts';
import { memoryFolder } from '../shapes/memory-folder.ts';
import { wholeFiles } from '../shapes/whole-files.ts';
import { skillsShape } from '../skills/store.ts';
import type { Store, StoreShape } from '../store.ts';

export const rulesShape = markdownParts({ format: 'markdown-rules', split: splitRules, type: 'rule' });
const entries = markdownParts({ format: 'markdown-entries', split: splitEntries, type: 'learning' });
const progress = markdownParts({ format: 'markdown-progress', split: splitProgress, type: 'pattern' });

export interface FileFormat {
  /** Formats that share a store have the same shape. */
  store: string;
  shape: StoreShape;
  /** Relative to the project folder that the file is about. */
  folder: string;
  /** Tested against a path below that folder. */
  files: RegExp;
  /** The tool that owns the file. */
  who: string;
  /** When the tool reads it. Unset for instruction files, where the hosts' loaders decide. */
  when?: string;
  /** Agents get it only if they look for it, so assay serves the lessons that a person has kept. */
  isOnDemand?: boolean;
  /** It is personal, unless git tracks it. */
  isLocal?: boolean;
  /** The command that writes other tools' files from it. */
  generator?: string;
}

const MARKDOWN = /\.md$/i;

export function ruleFormat(
  who: string,
  folder: string,
  files: RegExp,
  more?: Partial<FileFormat>,
): FileFormat {
  return { store: RULES_STORE, shape: rulesShape, folder, files, who, ...more };
}

const memory = (
  store: string,
  shape: StoreShape,
  folder: string,
  files: RegExp,
  who: string,
  when: string,
  isOnDemand = true,
): FileFormat => ({ store, shape, folder, files, who, when, isOnDemand });

const IF_TOLD = 'when its instructions say so';

export const OTHER_FORMATS: readonly FileFormat[] = [
  ruleFormat('Ruler', '.ruler', /^(?!skills\/).*\.md$/, {
    generator: 'ruler apply',
    when: 'as the source of other files',
  }),
  ruleFormat('rulesync', '.rulesync', /^(?:rules\/.*|[^/]*)\.md$/, {
    generator: 'rulesync generate',
    when: 'as the source of other files',
  }),
  memory('jules', entries, '.jules', MARKDOWN, 'Jules', 'as its journal'),
  memory('jules', entries, '.Jules', MARKDOWN, 'Jules', 'as its journal'),
  memory('journal', entries, 'tasks', /^lessons\.md$/, 'An agent', IF_TOLD),
  memory('journal', entries, '.learnings', /^(?!README).*\.md$/, 'An agent', IF_TOLD),
  memory('ralph', progress, 'ralph', /^progress\.txt$/, 'Ralph', 'at each turn of its loop'),
  memory('ralph', progress, '.ralph', /^progress\.(?:txt|md)$/, 'Ralph', 'at each turn of its loop'),
  memory('ralph', progress, '', /^progress\.txt$/, 'Ralph', 'at each turn of its loop'),
  memory('serena', wholeFiles, '.serena/memories', MARKDOWN, 'Serena', 'when an agent asks for it'),
  memory(
    'solutions',
    wholeFiles,
    'docs/solutions',
    /^(?!README).*\.md$/,
    'An agent',
    'when it searches the solutions',
  ),
  memory('memory-bank', wholeFiles, 'memory-bank', /^[^/]*\.md$/, 'An agent', IF_TOLD, false),
  memory('agent-memory', memoryFolder, '.claude/agent-memory', MARKDOWN, 'Claude Code', 'for that subagent'),
  memory('lavra', jsonLines, '.lavra/memory', /^knowledge\.jsonl$/, 'lavra', 'when an agent starts', false),
  memory('lavra', jsonLines, '.beads/memory', /^knowledge\.jsonl$/, 'beads', 'when an agent starts', false),
  memory('lavra', jsonLines, '.beads', /^knowledge\.jsonl$/, 'beads', 'when an agent starts', false),
  memory(
    'mulch',
    jsonLines,
    '.mulch/expertise',
    /^[^/]*\.jsonl$/,
    'mulch',
    'when an agent primes itself',
    false,
  ),
];

/** For a document that an instruction file points to. */
export const POINTED_FORMAT = ruleFormat('An agent', '', /(?:)/, {
  when: 'when it follows the pointer to it',
});

const named = (store: string, shape: StoreShape) => memory(store, shape, '', /(?:)/, 'An agent', IF_TOLD);

/** For the files that a team names in its settings. */
export const FORMATS_BY_SHAPE: Record<ShapeName, FileFormat> = {
  rules: ruleFormat('An agent', '', /(?:)/, { when: IF_TOLD }),
  entries: named('journal', entries),
  files: named('files', wholeFiles),
  records: named('records', jsonLines),
};

const skillFormat = (kind: SkillKind): FileFormat => ({
  store: SKILLS_STORE,
  shape: skillsShape(kind),
  folder: '',
  files: /(?:)/,
  who: 'An agent',
});

/** The hosts say where these are. */
export const SKILL_FORMATS = {
  skill: skillFormat('skill'),
  command: skillFormat('command'),
  subagent: skillFormat('subagent'),
};

export const PROJECT_STORES: readonly Store[] = [
  ...new Map(
    [...OTHER_FORMATS, ...Object.values(FORMATS_BY_SHAPE), SKILL_FORMATS.skill].map(({ store, shape }) => [
      store,
      shape,
    ]),
  ),
].map(([name, shape]) => ({ name, placesOn: () => [], ...shape }));
