// Paths in the model use forward slashes, and are relative to the root. Only the user's own files have absolute ones.

export const AGENTS_FOLDER = '.agents';
export const POOL = `${AGENTS_FOLDER}/pool`;
export const CHAIN = `${POOL}/chain.jsonl`;
export const FINDINGS = `${AGENTS_FOLDER}/findings`;
export const CONSTRAINTS = `${AGENTS_FOLDER}/constraints`;
export const CONSTRAINT_INDEX = `${CONSTRAINTS}/index.json`;
export const REGISTRY = `${FINDINGS}/registry.jsonl`;
export const ADVICE_FOLDERS = {
  plan: `${AGENTS_FOLDER}/planning-rules`,
  'pre-mortem': `${AGENTS_FOLDER}/pre-mortem-checks`,
};
export const BELIEF_BOOK = `${AGENTS_FOLDER}/knowledge/book-of-beliefs.md`;
export const SEARCH_INDEX = `${AGENTS_FOLDER}/ao/search-index.jsonl`;
export const BASELINES = `${AGENTS_FOLDER}/ao/baselines`;
export const WORK_QUEUE = `${AGENTS_FOLDER}/rpi/next-work.jsonl`;
const EVOLVE = `${AGENTS_FOLDER}/evolve`;
export const CYCLE_HISTORY = `${EVOLVE}/cycle-history.jsonl`;
export const LOOP_STATE = `${EVOLVE}/session-state.json`;
export const STOP_FILE = `${EVOLVE}/STOP`;
export const BEADS = '.beads/issues.jsonl';
export const AGENT_FILES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'] as const;
export const LEARN_FILE = '.context/learnings.json';
const SETTINGS = `${AGENTS_FOLDER}/assay`;
export const CITATIONS = `${AGENTS_FOLDER}/ao/citations.jsonl`;
/** The kinds of verdict that are stored outside the item's own file. */
export const MARK_KINDS = [
  'reviews',
  'conflicts',
  'spared',
  'families',
  'references',
  'cleared',
  'pins',
  'classes',
  'acts',
  'disputes',
  'arrivals',
  'origins',
  'unbatched',
  'suggestions',
  'readings',
] as const;
export type MarkKind = (typeof MARK_KINDS)[number];
export const MARKS = `${SETTINGS}/marks`;
/** The version 1 file of all a team's marks of one kind. */
export const v1MarksPath = (kind: MarkKind): string => `${SETTINGS}/${kind}.json`;
export const GIT_ATTRIBUTES = `${AGENTS_FOLDER}/.gitattributes`;
/** The key prefix of marks on personal items, which are stored in the state folder. */
export const PERSONAL_KEY = '~';

export const personalMarksPath = (stateFolder: string, kind: MarkKind): string =>
  `${stateFolder}/marks/${kind}.json`;
export const ownCitationsPath = (stateFolder: string): string => `${stateFolder}/citations/log.jsonl`;
export const stopsPath = (stateFolder: string): string => `${stateFolder}/stops/log.jsonl`;
export const outboxPath = (stateFolder: string): string => `${stateFolder}/outbox/learn.jsonl`;

export const PROPOSALS = `${SETTINGS}/proposals`;
export const personalProposalsPath = (stateFolder: string): string => `${stateFolder}/proposals`;

export const CONFIG = `${SETTINGS}/config.json`;

export const POOL_FOLDERS = ['pending', 'validated', 'staged', 'rejected'] as const;
export type PoolFolder = (typeof POOL_FOLDERS)[number];

export const entryPath = (folder: PoolFolder, id: string, pool = POOL): string =>
  `${pool}/${folder}/${id}.json`;

export function parseEntryPath(path: string): { folder: PoolFolder; id: string } | null {
  const match = /\/(pending|validated|staged|rejected)\/([^/]+)\.json$/.exec(path);
  return match ? { folder: match[1] as PoolFolder, id: match[2] as string } : null;
}
export const isFindingPath = (path: string): boolean => /^\.agents\/findings\/[^./][^/]*\.md$/.test(path);

export const findingPath = (id: string): string => `${FINDINGS}/${id}.md`;
export const companionPath = (id: string): string => `${CONSTRAINTS}/${id}.sh`;

/** Whether an id is safe as a file name. */
export const isSafeId = (id: string): boolean => /^\w[\w.-]{0,127}$/.test(id);

export const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, '');
export const stemOf = (path: string): string => withoutExtension(path.slice(path.lastIndexOf('/') + 1));
export const libraryIdOf = (path: string): string => withoutExtension(path.slice(AGENTS_FOLDER.length + 1));

/** Reduces a text to the characters that `ao` accepts in an id, which are safe in a file name too. */
export const slug = (text: string): string => text.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '');

/** The path below `.agents/`. Stored paths are often absolute, and from another machine. */
export const withinAgentsFolder = (path: string): string =>
  path.replace(/^(?:.*[\\/])?(?:\.agents[\\/]|(?=\.context[\\/]))/, '');

/** Where `init` leaves a script that starts assay, below the home folder. */
export const LAUNCHER_FOLDER = '.local/state/assay/bin';

/** Whether an instruction file is named as one person's, as CLAUDE.local.md is. */
export const isLocalName = (path: string): boolean => /\.(?:local|override)\.md$/.test(path);

/** Stands for every file, where it is not known which ones a statement rests on. */
export const WHOLE_CHECKOUT = '.';
