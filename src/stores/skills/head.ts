// The name and description at the top of a skill, command or subagent, and what is wrong with them.

import { parse as parseToml } from 'smol-toml';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import {
  bodyStartOf,
  frontMatterFields,
  frontMatterSource,
  parseAsClients,
} from '../../lib/markdown/front-matter.ts';

export interface SkillHead {
  /** By lower-case key. */
  fields: Record<string, unknown>;
  name: string;
  description: string;
  /** The first line of its text, without the marks of a heading. */
  firstLine: string;
  /** `late` front matter does not start on the first line. */
  frontMatter: 'valid' | 'missing' | 'late' | 'broken';
}

/** Lines of `key: plain text` are always valid, and a YAML parser is slow. */
const PLAIN_FIELDS = /^(?:[\w-]+: +[^\s"'[{|>&*!%@`].*\r?\n)*$/;

function stateOf(text: string): SkillHead['frontMatter'] {
  const source = frontMatterSource(text);
  if (source === '') return text.startsWith('---') ? 'broken' : 'missing';
  if (!text.startsWith('---')) return 'late';
  return PLAIN_FIELDS.test(source) || parseAsClients(source) !== null ? 'valid' : 'broken';
}

const headWith = (
  fields: SkillHead['fields'],
  body: string,
  frontMatter: SkillHead['frontMatter'],
): SkillHead => ({
  fields,
  name: toText(fields.name).trim(),
  description: toText(fields.description).trim(),
  firstLine: /\S.*/.exec(body)?.[0].replace(/^#+\s*/, '') ?? '',
  frontMatter,
});

const MAX_CACHED = 4000;

const markdownHeadOf = memoizeRecent(
  (text: string) => headWith(frontMatterFields(text), text.slice(bodyStartOf(text)), stateOf(text)),
  MAX_CACHED,
);

function tomlHeadOf(text: string): SkillHead {
  try {
    return headWith(parseToml(text), '', 'valid');
  } catch {
    return headWith({}, '', 'broken');
  }
}

export const headOf = (path: string, text: string): SkillHead =>
  path.endsWith('.toml') ? tomlHeadOf(text) : markdownHeadOf(text);
