// One of several items that say the same.

import { plural } from '../../../lib/text/words.ts';
import { placeOf } from '../../../model/lessons/lesson.ts';
import { areLoadedTogether } from '../../relations/audience.ts';
import type { AlertKind } from '../kind.ts';

const LIKENESS = {
  exact: 'with the same text',
  reworded: 'in nearly the same words',
  template: 'of one template',
};

export const DUPLICATE: AlertKind = {
  name: 'duplicate',
  amongOthers({ id }, { groupOf }) {
    const group = groupOf.get(id);
    const [best] = group?.members ?? [];
    if (!group || !best) return null;
    const which =
      best.id === id
        ? 'this one'
        : `${best.kind === 'lesson' && best.words ? placeOf(best) : best.id} (${best.status})`;
    return `one of ${plural(group.members.length, 'item')} ${LIKENESS[group.kind]}; best keep ${which}`;
  },
  // Each tool needs its own copy of a rule, in its own file.
  isHarmless: (item, { analysis }) =>
    (analysis?.groupOf.get(item.id)?.members ?? []).every(
      (copy) => copy.id === item.id || !areLoadedTogether(item, copy),
    ),
  overview: {
    words: ['text is there more than once', 'texts are there more than once'],
    onlyUnreviewed: true,
    isRoutine: true,
  },
};
