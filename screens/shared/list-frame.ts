// The text around a list: its tabs, progress, notes and empty message.

import type { TabText } from '../../components/tabs.ts';
import { sortLabelOf } from '../../src/app/effects/menus.ts';
import { actionsFor, keyName } from '../../src/app/keys/table.ts';
import { leftToReview } from '../../src/app/lists/progress.ts';
import { activeList, describeView, shownTabs, tabOf, viewOf } from '../../src/app/lists/selectors.ts';
import type { State } from '../../src/app/state/state.ts';
import { type Tab, whyEmpty } from '../../src/app/tabs/tab.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count, joinParts } from '../../src/lib/text/words.ts';

export const tabsOf = (state: State): TabText[] =>
  shownTabs(state).map((tab) => ({
    label: tab.label,
    count: tab.isUncounted ? undefined : tab.rows(state).length,
    isActive: tab === tabOf(state),
    isEmpty: !tab.isUncounted && tab.rows(state).length === 0,
  }));

export const leftText = (left: number): string =>
  left > 0 ? `${count(left)} unreviewed` : theme.good('✓ reviewed');

/** Says what would fill an empty tab, and the keys that do. */
export function emptyText(tab: Tab, state: State): string {
  const keys = (tab.fillers?.(state) ?? []).flatMap(
    (id) => actionsFor(state).find((action) => action.id === id) ?? [],
  );
  const offers = keys.map(
    ({ keys: [key = ''], description }) => `${theme.key(keyName(key))}  ${description}`,
  );
  return [whyEmpty(tab, state), ...(offers.length > 0 ? ['', ...offers] : [])].join('\n');
}

export function frameOf(state: State) {
  const [view, tab, left] = [viewOf(state), tabOf(state), leftToReview(state)];
  const total = tab.rows(state).length;
  const narrowing = visibleLine(describeView(view).join(' and '));
  const hidden = total - activeList(state).matching.length;
  return {
    tabId: tab.id,
    total,
    whenEmpty:
      total > 0
        ? `All ${count(total)} are hidden by ${narrowing}. Esc shows them again.`
        : emptyText(tab, state),
    // On the other tabs, the tab's own count says how many wait.
    progress: tab.id === 'library/live' && total > 0 ? leftText(left ?? 0) : '',
    note: joinParts([
      tab.subject?.(state),
      state.picked.size > 0 && theme.key(`${count(state.picked.size)} marked`),
      narrowing && (hidden > 0 ? `${theme.warning(`${count(hidden)} hidden`)} by ${narrowing}` : narrowing),
      !state.analysis && left !== null && theme.muted('looking for copies…'),
      view.sort !== 'priority' && view.sort !== 'file' && sortLabelOf(view.sort),
    ]),
  };
}
