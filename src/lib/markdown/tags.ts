// Tags on lines of their own, such as `<never>` or `<details>`, which enclose rules.

const NAME = String.raw`<(\/?)(\p{L}[\p{L}\d_-]*)`;
/** A longer run of words is a sentence in angle brackets. */
const FEW_WORDS = ' [^<>]{0,80}';
const ATTRIBUTES = String.raw`(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|“[^”]*”))+\s*`;

const TAG = new RegExp(String.raw`^\s*${NAME}(?:${ATTRIBUTES}|${FEW_WORDS})?(?<!\/)>`, 'u');
const SHORT_LINE = new RegExp(String.raw`^${NAME}(?:${FEW_WORDS})?>\s*$`, 'u');
const LONG_LINE = new RegExp(String.raw`^${NAME}${ATTRIBUTES}>\s*$`, 'u');
const VOID = /^(?:br|hr|img|input|link|meta|source|summary)$/;

export function tagIn(text: string): { name: string; isEnd: boolean } | null {
  const [, slash, written] = TAG.exec(text) ?? [];
  const name = written?.toLowerCase();
  return name && !VOID.test(name) ? { name, isEnd: slash === '/' } : null;
}

/** Pairs tags: the index of each opening one to that of its end. A null among `tags` is no tag. */
export function pairsOf(tags: readonly ReturnType<typeof tagIn>[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: { at: number; name: string }[] = [];
  // Counted, so that an end without a start does not search all that are open.
  const counts = new Map<string, number>();
  const count = (name: string, step: number) => counts.set(name, (counts.get(name) ?? 0) + step);
  for (const [at, tag] of tags.entries()) {
    if (tag && !tag.isEnd) {
      open.push({ at, name: tag.name });
      count(tag.name, 1);
    } else if (tag && counts.get(tag.name)) {
      const closed = open.splice(open.findLastIndex(({ name }) => name === tag.name));
      for (const { name } of closed) count(name, -1);
      pairs.set(closed[0]?.at as number, at);
    }
  }
  return pairs;
}

/** Pairs the tags among a tree's nodes, by their indexes. Only an `aside` can be one. */
export const asidePairsOf = (nodes: readonly { kind: string | null; text: string }[]): Map<number, number> =>
  pairsOf(nodes.map(({ kind, text }) => (kind === 'aside' ? tagIn(text) : null)));

/** Which lines are only a tag. A long one that encloses no text is left to be read, as no rule would show its words. */
export function loneTagsIn(lines: readonly string[]): boolean[] {
  const isShort = lines.map((line) => SHORT_LINE.test(line));
  const tags = lines.map((line, at) => (isShort[at] || LONG_LINE.test(line) ? tagIn(line) : null));
  const ends = pairsOf(tags);
  const enclosesText = (at: number) =>
    lines.slice(at, ends.get(at) ?? at).some((line, offset) => !tags[at + offset] && line.trim() !== '');
  return isShort.map((short, at) => short || (ends.has(at) && enclosesText(at)));
}
