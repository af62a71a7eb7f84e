// Tags on lines of their own, such as `<never>` or `<details>`, which enclose rules.

/** Attributes may be of any length. Other words must be few, as a longer run is a sentence in angle brackets. */
const ATTRIBUTES = String.raw`(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|“[^”]*”))+\s*\/?| [^<>]{0,80}`;
const ANY_TAG = String.raw`<(\/?)(\p{L}[\p{L}\d_-]*)(?:${ATTRIBUTES})?`;

export const LONE_TAG = new RegExp(String.raw`^${ANY_TAG}>\s*$`, 'u');
const TAG = new RegExp(String.raw`^\s*${ANY_TAG}(?<!\/)>`, 'u');
const VOID = /^(?:br|hr|img|input|link|meta|source|summary)$/;

export function tagIn(text: string): { name: string; isEnd: boolean } | null {
  const [, slash, written] = TAG.exec(text) ?? [];
  const name = written?.toLowerCase();
  return name && !VOID.test(name) ? { name, isEnd: slash === '/' } : null;
}

/** Pairs tags: the index of each opening one to that of its end. A null among `tags` is no tag. */
export function pairsOf(tags: readonly ReturnType<typeof tagIn>[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const [at, tag] of tags.entries()) {
    if (tag && !tag.isEnd) open.push(at);
    const depth = tag?.isEnd ? open.findLastIndex((index) => tags[index]?.name === tag.name) : -1;
    if (depth >= 0) pairs.set(open.splice(depth)[0] as number, at);
  }
  return pairs;
}
