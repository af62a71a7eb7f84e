import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { byFileThen } from '../../rules/lists/grouping.ts';
import { preferencesForSorting, priorityBy, SORTS } from '../../rules/lists/priority.ts';
import type { Item, Snapshot } from '../../snapshot/snapshot.ts';
import type { ScreenId, TabId } from '../state/ids.ts';
import type { Row } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import type { FoldedCopies } from './copies.ts';

export interface Tab<R extends Row = Row> {
  id: TabId;
  label: string;
  /** Its rows in order, before any search or filter. */
  rows(state: State): readonly R[];
  /** The text for an empty tab. */
  whenEmpty?: string | ((state: State) => string);
  /** The ids of the actions that would fill it. */
  fillers?(state: State): readonly string[];
  /** Describes its rows, where the label does not. */
  subject?(state: State): string;
  /** Hide the row count. */
  isUncounted?: boolean;
  /** Hide the tab while it is empty. */
  isOptional?: boolean;
  /** Hide the tab while this is true, whatever its rows. */
  isMoot?(state: State): boolean;
  /** It holds what is done with, so its screen never opens on it. */
  isArchive?: boolean;
  /** Only a key of its own leads to it. */
  isHidden?: boolean;
  /** It shows one row as a text, which the cursor keys scroll. */
  isOneText?: boolean;
}

export interface Screen<R extends Row = Row> {
  id: ScreenId;
  key: string;
  label: string;
  tabs: [Tab<R>, ...Tab<R>[]];
  /** The number beside its name in the header. */
  tally?(state: State): number;
  /** If the tab where it was left is empty, it opens on the first that is not. */
  opensOnRows?: boolean;
  /** Copies of one text are shown as one row. */
  foldsCopies?: boolean;
  /** Replaces folded files and headings by one row each. */
  foldSections?(list: FoldedCopies<R>, state: State): readonly R[];
}

export const whyEmpty = ({ whenEmpty = '' }: Tab, state: State): string =>
  typeof whenEmpty === 'string' ? whenEmpty : whenEmpty(state);

/** Builds a tab's `rows`: the items that pass `belongs`, in the screen's sort order. */
export function sortedItems<T extends Item>(
  screen: ScreenId,
  source: (snapshot: Snapshot) => readonly T[],
  belongs: (item: T) => boolean = () => true,
): Tab<T>['rows'] {
  const sorted = memoizeWithArgs((items: readonly T[], compare: (a: T, b: T) => number) =>
    items.filter(belongs).sort(compare),
  );
  return ({ views, snapshot }) => {
    const { sort } = views[screen];
    const priority = priorityBy(preferencesForSorting(snapshot));
    return sorted(
      source(snapshot),
      sort === 'file' ? byFileThen(priority) : sort === 'priority' ? priority : SORTS[sort].compare,
    );
  };
}
