// The Library's Outline tab: every instruction file as a tree of sections.

import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { count, plural } from '../../lib/text/words.ts';
import {
  fileOutlines,
  flattened,
  mostCostlyFirst,
  type OutlineSection,
  partsOf,
  titleOf,
} from '../../rules/outline/sections.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { OutlineRow } from '../state/rows.ts';
import type { Tab } from './tab.ts';

const rowsOf = memoizeWithArgs((snapshot: Snapshot, isByCost: boolean): OutlineRow[] => {
  const ordered = (sections: OutlineSection[]) => (isByCost ? sections.toSorted(mostCostlyFirst) : sections);
  return ordered(fileOutlines(snapshot))
    .flatMap((file) => flattened(file, (section) => ordered(partsOf(section))))
    .map(({ section, depth }) => ({
      kind: 'outline',
      id: section.id,
      title: titleOf(section),
      heading: `${section.path}:${section.lines[0]} · ${count(section.tokens)} tokens · ${plural(section.rules.length, 'rule')}`,
      aside: '',
      body: section.text,
      section,
      depth,
    }));
});

export const OUTLINE_TAB: Tab<OutlineRow> = {
  id: 'library/outline',
  label: 'Outline',
  isUncounted: true,
  rows: ({ snapshot, isOutlineByCost }) => rowsOf(snapshot, isOutlineByCost),
  subject: ({ isOutlineByCost }) => (isOutlineByCost ? 'most tokens first' : ''),
  whenEmpty: 'There is no instruction file. n writes a first rule into one.',
};
