// When each tool loads a file of rules, by the file's front matter.

import { toBoolean, toText } from '../../lib/formats/lenient-fields.ts';

/** Worded to follow the tool's name. `folder` is the part of the project that the file is about, or empty. */
export type When = (fields: Record<string, unknown>, folder: string) => string;

export const always: When = (_, folder) => (folder ? `when working in ${folder}/` : 'in every conversation');

/** Globs come as a list or as one string, in which a comma may also stand within braces. */
function forGlobs(value: unknown): string | null {
  const globs = [value]
    .flat()
    .map(toText)
    .join(', ')
    .replace(/["']/g, '')
    .replace(/,\s*(?![^{]*\})/g, ', ')
    .trim();
  return globs ? `for ${globs}` : null;
}

const BY_CHOICE = 'when the model picks it by its description';
const BY_MENTION = 'only when mentioned';

export const byPaths: When = (fields, folder) => forGlobs(fields.paths) ?? always(fields, folder);

export const byCursor: When = (fields, folder) =>
  toBoolean(fields.alwaysapply)
    ? always(fields, folder)
    : (forGlobs(fields.globs) ?? (toText(fields.description).trim() ? BY_CHOICE : BY_MENTION));

export const byCopilot: When = (fields) => forGlobs(fields.applyto) ?? BY_MENTION;

/** For a tool that names the mode under one key, and the globs under another. */
const byMode =
  (key: string, globs: string, modes: Record<'globs' | 'choice', string>): When =>
  (fields, folder) => {
    const mode = toText(fields[key]);
    if (mode === modes.globs) return forGlobs(fields[globs]) ?? BY_MENTION;
    return mode === 'manual' ? BY_MENTION : mode === modes.choice ? BY_CHOICE : always(fields, folder);
  };

export const byWindsurf = byMode('trigger', 'globs', { globs: 'glob', choice: 'model_decision' });

export const byKiro = byMode('inclusion', 'filematchpattern', { globs: 'fileMatch', choice: 'auto' });
