// Writes a path so that it works where a mention stands: in a link, an import, a command or a sentence.

import { posix } from 'node:path';
import type { Mention } from './mentions.ts';
import { lineBefore } from './text-lines.ts';

/** What a shell would take apart or expand. */
const SPECIAL = /[\s()[\]&;|<>$*?!#'"{}]/;

const STARTS_COMMAND = /(?:^|`|[;&|]|\$ )\s*$/;

/** Why the path of a command may not be meant from the root of today's project, if so. */
export function whyRelative({ offset, setting }: Mention, source: string): string | undefined {
  if (setting !== 'span' && setting !== 'code') return undefined;
  const start = source.lastIndexOf(setting === 'span' ? '`' : '```', offset);
  if (/(?:^|[\s`;&(])(?:cd|pushd) /.test(source.slice(Math.max(0, start), offset)))
    return 'the command changes its folder first';
  return /\bgit .*\S:$/.test(lineBefore(source, offset))
    ? 'the command names it in another revision'
    : undefined;
}

/** Why a new path alone would leave a text half changed, if so. */
export function whyAlsoModule(source: string, path: string): string | undefined {
  const { dir, name } = posix.parse(path);
  const module = `${posix.basename(dir)}.${name}`;
  return dir && source.includes(module) ? `the text also names it as ${module}` : undefined;
}

/** Why the program that runs a file may not run its successor, if so. */
export function whyOtherType({ offset, setting }: Mention, source: string, path: string, to: string) {
  const isArgument = (setting === 'span' || setting === 'code') && / $/.test(lineBefore(source, offset));
  return isArgument && posix.extname(path) !== posix.extname(to)
    ? 'the command was written for another type of file'
    : undefined;
}

export function writtenAs(moved: string, { text, offset, setting }: Mention, source: string): string {
  const before = lineBefore(source, offset);
  const after = source.slice(offset + text.length);
  // A shell looks for a bare name on the PATH.
  const isRun =
    (setting === 'code' || (setting === 'span' && !after.startsWith('`'))) && STARTS_COMMAND.test(before);
  const path = isRun && text.includes('/') && !moved.includes('/') ? `./${moved}` : moved;
  // A spelling that worked before with these characters still does.
  if (setting === 'drawing' || ![...path].some((sign) => SPECIAL.test(sign) && !text.includes(sign)))
    return path;
  if (setting === 'link' || /\b(?:href|src)=["']$/.test(before)) {
    if (before.endsWith('@')) return path.replaceAll(' ', '\\ ');
    return before.endsWith('<')
      ? path
      : path.replace(/[ ()#?]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  }
  if (setting === 'prose') return before.endsWith('[') ? path : `\`${path}\``;
  const command = setting === 'span' ? before.slice(before.lastIndexOf('`') + 1) : before;
  const isOnlyPath = setting === 'span' && command === '' && after.startsWith('`') && !text.startsWith('./');
  const openQuote = /["']/.exec(command.replace(/"[^"]*"|'[^']*'/g, ''))?.[0];
  if (isOnlyPath || openQuote === "'") return path;
  const escaped = path.replace(/["$]/g, '\\$&');
  return openQuote ? escaped : `"${escaped}"`;
}
