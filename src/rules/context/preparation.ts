// The work on each item that does not depend on the task, so that it can be done ahead of time and kept.

import type { Derived } from '../../lib/base/memo.ts';
import { ownFlagsOf } from '../flags/flags.ts';
import { wordHashesOf } from '../flags/rejected-before.ts';
import { profileOf } from '../relations/profile.ts';
import { storedUseOf } from '../usage/use.ts';
import { isEmptyReport } from './gates.ts';
import { matterOf, textOf } from './passages.ts';
import { tokensOfWhole } from './rendering.ts';
import { scopeOf } from './scope.ts';
import { classOf, type Source } from './trust.ts';

const MEMOS = [classOf, textOf, matterOf, ownFlagsOf, isEmptyReport, tokensOfWhole, profileOf, scopeOf];

function memosFor(source: Source) {
  // Of a rejected entry, only the words matter.
  const ofKnowledge = source.status === 'rejected' ? [wordHashesOf] : [...MEMOS, wordHashesOf];
  return (source.kind === 'document' ? MEMOS : ofKnowledge) as Derived<Source, unknown>[];
}

/** Does that work, and gives its results as plain data. */
export function prepare(source: Source): unknown[] {
  if (source.kind !== 'document' && source.status !== 'rejected') storedUseOf(source);
  return memosFor(source).map((memo) => memo(source));
}

export function adoptPrepared(source: Source, results: readonly unknown[]): void {
  for (const [index, memo] of memosFor(source).entries()) memo.prime(source, results[index]);
}
