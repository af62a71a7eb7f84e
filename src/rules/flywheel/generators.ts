// Generates tasks from the files and their history, and prompts that ask an agent to find more.

import { countsOf } from '../../lib/base/groups.ts';
import { shortHash } from '../../lib/base/hash.ts';
import type { Job } from '../../lib/base/job.ts';
import { excerpt, plural } from '../../lib/text/words.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import type { Targets } from '../detectors/enforcement.ts';
import { mentionsIn } from '../grounding/mentions.ts';
import { missingAmong, referencesIn } from '../grounding/references.ts';

export interface Lead {
  id: string;
  title: string;
  description: string;
  why: string;
}

const prompt = (name: string, title: string, task: string): Lead => ({
  id: `prompt-${name}`,
  title,
  why: 'a ready-made task, offered once in each pass',
  description: `${task} Queue each piece of work that you find with \`assay work add "title" --description "what and where"\`. If there is none, change nothing.`,
});

export const PROMPTS = {
  tests: prompt(
    'tests',
    'Find behaviour that has no test',
    'Compare the public behaviour of the most recently changed code with its tests, and note what could break unnoticed.',
  ),
  bugs: prompt(
    'bugs',
    'Hunt for bugs and missing validation',
    'Follow outside input through the code, and try empty, huge, malformed and concurrent cases. Note only what you can reproduce.',
  ),
  drift: prompt(
    'drift',
    'Find where docs, config and code have drifted apart',
    'Run the commands in the README and the docs, and compare what they say with what happens.',
  ),
  features: prompt(
    'features',
    'Propose the next feature',
    'Read the README and the goals, use the product as a new user would, and note the few gaps that matter most.',
  ),
};

const MARKER =
  /(?:\/\/|#|\/\*|^\s*\*|--|;|<!--)\s*(TODO|FIXME|HACK|XXX)\b(?:\([^)]*\))?[:\s-]*(.*?)\s*(?:\*\/|-->)?\s*$/;
const IGNORED_PATH =
  /(?:^|\/)(?:\.[^/]+|node_modules|vendor|third_party|dist|build)\/|\.min\.|(?:^|\/)[^/]*(?:[.-]lock(?:\.\w+)?|\.sum)$/;
const DOC = /\.(?:md|markdown|mdx|rst|txt)$/i;
/** These documents describe the past, so a missing file in them is no fault. */
const HISTORY_DOC = /changelog|history|releases?[/.-]|\d{4}-\d\d-\d\d/i;

function todosIn(path: string, text: string): Lead[] {
  if (!/TODO|FIXME|HACK|XXX/.test(text)) return [];
  return text.split(/\r?\n/).flatMap((line, index) => {
    const [, marker, words] = (line.length < 400 && MARKER.exec(line)) || [];
    const place = `${path}:${index + 1}`;
    // Without the line number in the id, it stays the same item as the file changes around it.
    return words
      ? {
          id: `todo-${shortHash(path + words, 8)}`,
          title: excerpt(`${marker}: ${words}`, 140),
          description: `Do what the comment at ${place} asks, or remove it if that is done.`,
          why: `a comment at ${place}`,
        }
      : [];
  });
}

function missingFilesIn(codebase: Codebase, path: string, text: string): string[] {
  const lineOf = (line: number) => line + 1;
  const source = { text, path, mentions: mentionsIn(text), lineOf, isWrittenAfter: () => true };
  return missingAmong(codebase, referencesIn(codebase, source));
}

export function* findInFiles(
  { paths, read }: Targets,
  codebase: Codebase,
): Job<{ todos: Lead[]; staleDocs: Lead[] }> {
  const wanted = paths.filter((path) => !IGNORED_PATH.test(path)).sort();
  const [todos, staleDocs] = [new Map<string, Lead>(), [] as Lead[]];
  let done = 0;
  for (const file of read(wanted)) {
    const { path } = file;
    const text = 'text' in file ? file.text : '';
    if (!DOC.test(path)) for (const todo of todosIn(path, text)) todos.set(todo.id, todo);
    const missing = DOC.test(path) && !HISTORY_DOC.test(path) ? missingFilesIn(codebase, path, text) : [];
    if (missing.length > 0)
      staleDocs.push({
        id: `docs-${shortHash([path, ...missing].join(), 8)}`,
        title: `Fix ${path}, which names ${plural(missing.length, 'missing file')}`,
        description: `${path} names ${missing.join(', ')}. Correct or remove each mention.`,
        why: `names ${missing.slice(0, 3).join(', ')}`,
      });
    yield { label: 'Looking for work', done: ++done, total: wanted.length };
  }
  return { todos: [...todos.values()], staleDocs };
}

export const HOTSPOT_COMMITS = 200;
const MIN_CHANGES = 5;
const MAX_HOTSPOTS = 5;

/** `changes` has a path once for each recent commit that changed it. */
export function findHotspots(changes: readonly string[], existing: readonly string[]): Lead[] {
  const code = new Set(
    existing.filter(
      (path) => !IGNORED_PATH.test(path) && !DOC.test(path) && !/\.(?:json|ya?ml|toml)$/.test(path),
    ),
  );
  return [...countsOf(changes, (path) => path)]
    .filter(([path, times]) => code.has(path) && times >= MIN_CHANGES)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, MAX_HOTSPOTS)
    .map(([path, times]) => ({
      id: `hotspot-${shortHash(path, 8)}`,
      title: `Simplify the hotspot ${path}`,
      description: `${path} changes often. Find out why, and split or simplify it if it does too much.`,
      why: `changed in ${times} recent commits`,
    }));
}
