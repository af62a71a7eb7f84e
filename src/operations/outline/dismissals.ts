// A suggested change to the instruction files that the user does not want. The mark is theirs alone.

import { shortHash } from '../../lib/base/hash.ts';
import { quote } from '../../lib/text/words.ts';
import type { Subject } from '../../model/plan/plan.ts';
import { suggestionKeyOf, verdictSteps } from '../../rules/conversations/suggestions.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

const keyOf = ({ id }: Subject) => suggestionKeyOf(`outline-${shortHash(id, 12)}`);

export const isDismissed = ({ marks }: Snapshot, subject: Subject): boolean =>
  Object.hasOwn(marks.suggestions, keyOf(subject));

export const dismiss = (caller: Caller, { id, title }: Subject): Change =>
  changeOf(caller, {
    role: 'decision',
    action: 'decline',
    summary: `Dismissed ${quote(title)}`,
    subjects: [{ id, title }],
    steps: verdictSteps(caller.snapshot, [keyOf({ id, title })], 'dismissed', caller.actor),
  });
