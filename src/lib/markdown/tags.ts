// Tags on lines of their own, such as `<never>` or `<details>`, which enclose rules.

const NAME = String.raw`<(\/?)(\p{L}[\p{L}\d_-]*)`;
/** A longer run of words is a sentence in angle brackets. */
const FEW_WORDS = ' [^<>]{0,80}';
const ATTRIBUTES = String.raw`(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|“[^”]*”))+\s*`;

const TAG = new RegExp(String.raw`^\s*${NAME}(?:${ATTRIBUTES}|${FEW_WORDS})?(?<!\/)>`, 'u');
const SHORT_TAG = new RegExp(String.raw`^${NAME}(?:${FEW_WORDS})?>\s*$`, 'u');
const LONG_TAG = new RegExp(String.raw`^${NAME}${ATTRIBUTES}>\s*$`, 'u');
const VOID = /^(?:br|hr|img|input|link|meta|source|summary)$/;

export function tagIn(text: string): { name: string; isEnd: boolean } | null {
  const [, slash, written] = TAG.exec(text) ?? [];
  const name = written?.toLowerCase();
  return name && !VOID.test(name) ? { name, isEnd: slash === '/' } : null;
}

/** The tree is walked by recursion, so tags that enclose more levels than this are not paired. */
const MAX_TAG_LEVELS = 100;

/** Pairs tags: the index of each opening one to that of its end. A null among `tags` is no tag. */
export function pairsOf(tags: readonly ReturnType<typeof tagIn>[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: { at: number; name: string; levels: number }[] = [];
  // Counted, so that an end without a start does not search all that are open.
  const counts = new Map<string, number>();
  const count = (name: string, step: number) => counts.set(name, (counts.get(name) ?? 0) + step);
  for (const [at, tag] of tags.entries()) {
    if (tag && !tag.isEnd) {
      open.push({ at, name: tag.name, levels: 0 });
      count(tag.name, 1);
    } else if (tag && counts.get(tag.name)) {
      const closed = open.splice(open.findLastIndex(({ name }) => name === tag.name));
      for (const { name } of closed) count(name, -1);
      const levels = 1 + closed.reduce((most, each) => Math.max(most, each.levels), 0);
      const outer = open.at(-1);
      if (outer) outer.levels = Math.max(outer.levels, levels);
      if (levels <= MAX_TAG_LEVELS) pairs.set(closed[0]?.at as number, at);
    }
  }
  return pairs;
}

/** Pairs the tags among a tree's nodes, by their indexes. Only an `aside` can be one. */
export const asidePairsOf = (nodes: readonly { kind: string | null; text: string }[]): Map<number, number> =>
  pairsOf(nodes.map(({ kind, text }) => (kind === 'aside' ? tagIn(text) : null)));

const MAX_TAG_LINES = 12;

/** The line after a tag with attributes that starts on this line. The attributes may each have a line. */
function endOfLongTag(lines: readonly string[], start: number): number | undefined {
  if (!lines[start]?.startsWith('<')) return undefined;
  const ahead = lines.slice(start, start + MAX_TAG_LINES);
  const last = ahead.findIndex((line) => line.trimEnd().endsWith('>'));
  return LONG_TAG.test(ahead.slice(0, last + 1).join('\n')) ? start + last + 1 : undefined;
}

/**
 * The tags that stand on lines of their own: each one's first line to the line after it.
 * A long one that encloses no text is left to be read, as no rule would show its words.
 */
export function loneTagsIn(lines: readonly string[]): Map<number, number> {
  const found = lines.flatMap((line, start) => {
    const isShort = SHORT_TAG.test(line);
    const end = isShort ? start + 1 : endOfLongTag(lines, start);
    return end ? { start, end, isShort } : [];
  });
  const pairs = pairsOf(found.map(({ start, end }) => tagIn(lines.slice(start, end).join('\n'))));
  const isTextAfter = found.map(({ end }, at) =>
    lines.slice(end, found[at + 1]?.start).some((line) => line.trim() !== ''),
  );
  const enclosesText = (at: number) => isTextAfter.slice(at, pairs.get(at) ?? at).includes(true);
  return new Map(
    found.filter(({ isShort }, at) => isShort || enclosesText(at)).map(({ start, end }) => [start, end]),
  );
}
