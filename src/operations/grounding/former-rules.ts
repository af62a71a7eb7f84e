// What a rule said before the change that gave it its present words.

import { decode } from '../../lib/formats/encoding.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { termSetOf } from '../../rules/search/similarity.ts';
import { takeMostAlike } from '../../rules/team/moved-rules.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import { readBlobs } from '../../workspace/git/queries.ts';
import type { Caller } from '../caller.ts';

/** Undefined for a rule that is new, or whose history git does not have. */
export function formerTextOf({ workspace, snapshot }: Caller, rule: Lesson): string | undefined {
  if (
    !isRule(rule) ||
    rule.scope !== 'team' ||
    !snapshot.codebase ||
    snapshot.codebase.history.commits.length === 0
  )
    return undefined;
  const { path, origin, body } = rule;
  const [bytes] = readBlobs(workspace.root, [`${origin ? `${origin.hash}^` : 'HEAD'}:./${path}`]);
  const former = bytes
    ? parseFile(snapshot.layout, path, decode(bytes), placeFor(snapshot, path)).lessons
    : [];
  const present = new Set(lessonsAt(snapshot, path).map(({ words }) => words));
  const gone = (former ?? []).filter(({ words }) => !present.has(words));
  return takeMostAlike(gone, termSetOf(body), (each) => termSetOf(each.body))?.file.text;
}
