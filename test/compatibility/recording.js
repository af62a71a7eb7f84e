// How a recording is taken, and taken again to compare.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, join } from 'node:path';

/** The names that depend on where a repository lies, worked out as the first release does. Longest first. */
export const placeholdersFor = (root, home, bin) => ({
  '{{STATE}}': `${home}/.local/state/assay/${basename(root)}-${createHash('sha256').update(root).digest('hex').slice(0, 12)}`,
  '{{CLAUDE}}': `${home}/.claude/projects/${root.replace(/[^a-z\d]/gi, '-')}/memory`,
  '{{ROOT}}': root,
  '{{HOME}}': home,
  '{{BIN}}': bin,
  '{{NODE}}': process.execPath,
});

export const replacing = (pairs) => (text) =>
  pairs.reduce((result, [from, to]) => result.replaceAll(from, to), text);

/** Each file's bytes as a Latin-1 string, by its full path. */
export const filesUnder = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((found) => found.isFile())
      .map((found) => join(found.parentPath, found.name))
      .sort()
      .map((path) => [path, fs.readFileSync(path, 'latin1')]),
  );

/** Every key of a JSON value, such as `items[].flags`. An empty list gives `items[]?`. */
export function keysOf(value, path = '') {
  if (Array.isArray(value))
    return value.length === 0
      ? [`${path}[]?`]
      : [...new Set(value.flatMap((each) => keysOf(each, `${path}[]`)))];
  return Object.entries((typeof value === 'object' && value) || {}).flatMap(([key, each]) => {
    const inner = path ? `${path}.${key}` : key;
    return [inner, ...keysOf(each, inner)];
  });
}

/** Each command with its flags and their choices, read from the help that `helpOf` gives for its words. */
export function commandTree(helpOf, words = []) {
  const help = helpOf(words);
  const rowsOf = (heading) =>
    [...help.matchAll(new RegExp(`^${heading}.*:\\n((?: .*\\n)+)`, 'gm'))]
      .flatMap(([, rows]) => rows.split(/^ {2}(?=\S)/m))
      .filter(Boolean);
  const flags = rowsOf('Options').flatMap((row) => {
    const [flag] = /--[\w-]+/.exec(row);
    const choices = /\(choices: ([^)]*)\)/.exec(row.replace(/\s+/g, ' '))?.[1].match(/(?<=")[\w.-]+(?=")/g);
    return [flag, ...(choices ?? []).map((choice) => `${flag}=${choice}`)];
  });
  const below = rowsOf('Commands')
    .map((row) => row.split(/\s/)[0])
    .filter((name) => name !== 'help');
  return Object.assign(
    { [['assay', ...words].join(' ')]: flags.join(' ') },
    ...below.map((name) => commandTree(helpOf, [...words, name])),
  );
}
