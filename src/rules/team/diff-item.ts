// One change in what agents are told.

import { escapeRegex } from '../../lib/base/literal.ts';
import { isDistinctive } from '../../lib/secrets/value-shapes.ts';
import { MASK, secretsIn } from '../../lib/text/secrets.ts';

export type ChangeName =
  | 'added'
  | 'edited'
  | 'moved'
  | 'rejected'
  | 'removed'
  | 'kept'
  | 'pinned'
  | 'unpinned'
  | 'drafted'
  | 'activated'
  | 'retired'
  | 'waived';

export interface DiffItem {
  id: string;
  title: string;
  kind: 'lesson' | 'rule' | 'document' | 'constraint';
  change: ChangeName;
  path: string;
  /** Only for a move: the file that it was in. Within one file, `before` and `after` are its headings. */
  from?: string;
  /** The heading that turns a rule round, as "Never" does. */
  ban?: string;
  /** The innermost tag that sets a condition, such as `<important if="…">`. */
  condition?: string;
  /** Only for a waiver. */
  line?: number;
  /** Empty where the repository's own records do not say. */
  by: string;
  reason: string;
  before?: string;
  after?: string;
}

/** Masks each detected secret in all the changes, as it may appear undetected in another text or a file name. */
export function withoutKnownSecrets(changes: DiffItem[]): DiffItem[] {
  const secrets = changes
    .flatMap(({ before = '', after = '' }) => secretsIn(`${before}\n\n${after}`))
    .filter(isDistinctive);
  if (secrets.length === 0) return changes;
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(escapeRegex).join('|'), 'gi');
  const masked = (text: string) => text.replace(pattern, MASK);
  return changes.map(({ id, title, path, reason, from, ban, condition, before, after, ...rest }) => ({
    id: masked(id),
    title: masked(title),
    path: masked(path),
    ...rest,
    reason: masked(reason),
    from: from && masked(from),
    ban: ban && masked(ban),
    condition: condition && masked(condition),
    before: before && masked(before),
    after: after && masked(after),
  }));
}
