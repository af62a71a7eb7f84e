// Writes a path so that it works where a mention stands: in a link, an import, a command or a sentence.

import type { Mention } from './mentions.ts';

/** What a shell would take apart or expand. */
const SPECIAL = /[\s()[\]&;|<>$*?!#'"{}]/;

export function writtenAs(path: string, { text, offset, setting }: Mention, source: string): string {
  const before = source.slice(source.lastIndexOf('\n', offset) + 1, offset);
  const after = source.slice(offset + text.length);
  // A spelling that worked before with these characters still does.
  if (setting === 'drawing' || ![...path].some((sign) => SPECIAL.test(sign) && !text.includes(sign)))
    return path;
  if (setting === 'link') {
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
