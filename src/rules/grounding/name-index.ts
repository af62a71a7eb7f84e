import { addTo } from '../../lib/base/groups.ts';
import { keyOf, MAX_LINE } from './declarations.ts';

const TOKEN = /\w[\w-]*/g;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|$)|#(?![[!]|define)|--\s|<!--)|\s(?:\/\/|#)\s/;

/** The names that are looked for, indexed so that one pass over a file finds them all. */
export class NameIndex {
  private readonly byKey = new Map<string, string[]>();

  constructor(names: Iterable<string>) {
    for (const name of names) addTo(this.byKey, keyOf(name), name);
  }

  delete(name: string): void {
    const others = this.byKey.get(keyOf(name))?.filter((each) => each !== name) ?? [];
    if (others.length > 0) this.byKey.set(keyOf(name), others);
    else this.byKey.delete(keyOf(name));
  }

  /** Each name whose key stands in the text outside a comment, with its line. */
  *foundIn(text: string): Generator<[name: string, line: string]> {
    for (const { 0: token, index } of text.matchAll(TOKEN))
      for (const word of token.includes('-') ? [token, ...token.split('-')] : [token]) {
        const names = this.byKey.get(word);
        if (!names) continue;
        const before =
          text
            .slice(Math.max(0, index - MAX_LINE), index)
            .split('\n')
            .at(-1) ?? '';
        if (COMMENT.test(before)) continue;
        const line = before + (text.slice(index, index + MAX_LINE).split(/\r?\n/, 1)[0] ?? '');
        for (const name of names) yield [name, line];
      }
  }
}
