// Joins the remarks that say the same. One that names another thing, or takes the other side, stays apart.

import type { Remark } from '../../model/conversations/digest.ts';
import { isNegated } from '../relations/claims.ts';
import { SimilarityIndex, termSetOf } from '../search/similarity.ts';
import { termsOf } from '../search/terms.ts';

/** How alike two remarks must be: to be compared, if one only adds words, and if each has words of its own. */
const [MAY_REPEAT, EXTENDED, REWORDED] = [0.3, 0.55, 0.6];
const FILLER = /\b(?:please|use|using|ever|remember|make sure|forget|told|stop|avoid|any)\b/gi;
const CLAUSE = /[,;:.]\s|\s(?=not\b|instead of\b|rather than\b)(?<!\b(?:do|does|should|must) )/i;

/** Each term of a text, and whether its clause is against it. */
const stancesOf = (text: string): Map<string, boolean> =>
  new Map(
    text.split(CLAUSE).flatMap((clause) => {
      const isAgainst =
        isNegated(clause.replace(/(?:n['’]?t|not|never) forget/i, '')) ||
        /^(?:instead of|rather than)/i.test(clause);
      return termsOf(clause.replace(FILLER, '')).map((term): [string, boolean] => [term, isAgainst]);
    }),
  );

/** These set an order or a limit. A search passes over most of them, but a rule with another one is another rule. */
const limitsIn = (text: string): string =>
  [
    ...new Set(
      text
        .toLowerCase()
        .match(/\b(?:before|after|until|above|below|over|under|outside|except|unless|only|off)\b/g),
    ),
  ]
    .sort()
    .join();

function saySame(a: string, b: string): boolean {
  const [lead = ''] = /^.*?: /.exec(a) ?? [];
  // Under one lead-in, only the rest can tell two rules apart.
  if (lead && b.startsWith(lead)) return a === b || saySame(a.slice(lead.length), b.slice(lead.length));
  if (limitsIn(a) !== limitsIn(b)) return false;
  const [ours, theirs] = [stancesOf(a), stancesOf(b)];
  const shared = [...ours.keys()].filter((term) => theirs.has(term));
  const [onlyOurs, onlyTheirs] = [ours.size - shared.length, theirs.size - shared.length];
  if (shared.length === 0 || shared.some((term) => ours.get(term) !== theirs.get(term))) return false;
  const likeness = (2 * shared.length) / (ours.size + theirs.size);
  const isWholeClause = (clause: string) =>
    stancesOf(clause).size === shared.length && shared.every((term) => stancesOf(clause).has(term));
  if (onlyOurs === 0 || onlyTheirs === 0)
    return (
      likeness >= EXTENDED || (shared.length > 1 && (onlyOurs > 0 ? a : b).split(CLAUSE).some(isWholeClause))
    );
  // One word in the place of another is another rule.
  return onlyOurs + onlyTheirs > 2 && likeness >= REWORDED;
}

/** A remark joins a group by its first, so that the group does not drift from its subject. */
export function repeatsAmong<T extends Remark>(remarks: readonly T[]): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  const index = new SimilarityIndex<[T, ...T[]]>();
  for (const remark of remarks) {
    const terms = termSetOf(remark.text);
    const [match] = index.near(terms, MAY_REPEAT, ([first]) => saySame(first.text, remark.text));
    const group = match?.item ?? [remark];
    if (match) group.push(remark);
    else {
      groups.push(group);
      index.add(group, terms);
    }
  }
  return groups;
}
