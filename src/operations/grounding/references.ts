// Shows and opens the files that an item mentions.

import { resolve } from 'node:path';
import { MASK, replaceSecrets } from '../../lib/text/secrets.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import { type Changes, uniqueByPath } from '../../rules/grounding/evidence.ts';
import { referencesOf } from '../../rules/grounding/items.ts';
import { NOTE_FOLDERS } from '../../rules/notes/note.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { gitAsync } from '../../workspace/git/runner.ts';
import { openAt } from '../../workspace/system/editor.ts';
import type { Caller } from '../caller.ts';

const MAX_COMMITS = 20;
const MAX_LINES = 2000;

/** Masks the lines as one text without their signs, as a private key spans many. */
function maskedDiff(lines: readonly string[]): string[] {
  const signs = lines.map((line) => /^[-+ ]?/.exec(line)?.[0] ?? '');
  const text = lines.map((line, at) => line.slice(signs[at]?.length)).join('\n');
  return replaceSecrets(text, (secret) => secret.replace(/.+/g, MASK))
    .split('\n')
    .map((line, at) => signs[at] + line);
}

/** Returns the diff of the latest of these commits, limited to the given paths. */
export async function diffOf({ workspace }: Caller, { commits, paths }: Changes): Promise<string[]> {
  const hashes = commits.slice(0, MAX_COMMITS).map(({ hash }) => hash);
  const format = ['--format=%ncommit %h  %as  %aN  %s', '--no-ext-diff', '--no-textconv'];
  const show = ['show', ...format, '--relative', ...hashes, '--', ...paths];
  const output = await gitAsync(workspace.root, ['--literal-pathspecs', ...show]);
  const lines = (output ?? '')
    .trim()
    .split('\n')
    .filter((line) => !/^(?:index [\da-f]+\.\.|(?:---|\+\+\+) (?:[ab]\/|\/dev\/null))/.test(line));
  const shown = maskedDiff(lines.slice(0, MAX_LINES));
  if (lines.length <= MAX_LINES && commits.length <= MAX_COMMITS) return shown;
  return [...shown, '', 'There is more. `git log -p` shows all of it.'];
}

export interface FileTarget {
  what: 'itself' | 'its source' | 'named in it';
  path: string;
  line: number;
}

/** Lists the files to open for an item: its own, its source and those it mentions. A path from stored text must be a note or listed by git. */
export function filesToOpen({ snapshot }: Caller, item: Knowledge): FileTarget[] {
  const source = item.kind === 'entry' ? detailsOf(item).candidate.source : null;
  const files = new Set(snapshot.codebase?.files());
  const canOpen = (path: string) => (files.has(path) || isNotePath(path)) && snapshot.codebase?.exists(path);
  const named = uniqueByPath(referencesOf(snapshot, item)).map(({ path, movedTo }) => movedTo ?? path);
  const openings: FileTarget[] = [];
  if (item.kind === 'lesson') openings.push({ what: 'itself', path: item.path, line: item.lines?.[0] ?? 1 });
  if (source && canOpen(source.transcript_path))
    openings.push({ what: 'its source', path: source.transcript_path, line: source.message_index || 1 });
  for (const path of named.filter(canOpen)) openings.push({ what: 'named in it', path, line: 1 });
  return openings;
}

const isNotePath = (path: string) =>
  NOTE_FOLDERS.some((folder) => path.startsWith(`${folder}/`)) && !path.includes('..');

export const openInEditor = ({ workspace }: Caller, { path, line }: FileTarget): Promise<void> =>
  openAt(resolve(workspace.root, path), line);
