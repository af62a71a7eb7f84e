import { theme } from '../src/lib/text/theme.ts';
import { widthOf } from '../src/lib/text/width.ts';
import { count } from '../src/lib/text/words.ts';

export interface TabText {
  /** The key that opens the tab. */
  key?: string;
  label: string;
  count?: number;
  isActive: boolean;
  /** It holds nothing, and is dimmed. */
  isEmpty?: boolean;
}

/** Brackets mark the active tab, so that it shows without colour. */
function textOf({ key, label, count: number, isActive, isEmpty }: TabText): string {
  const text = number === undefined ? label : `${label} ${count(number)}`;
  if (isActive) return theme.key(`[${key ? `${key} ` : ''}${text}]`);
  return ` ${key ? `${theme.focus(key)} ` : ''}${isEmpty ? theme.muted(text) : text} `;
}

export const tabsLine = (tabs: readonly TabText[], gap = ''): string => tabs.map(textOf).join(gap);

/** The index of the tab at this column of `tabsLine`, or -1. */
export const tabAt = (tabs: readonly TabText[], cell: number, gap = ''): number =>
  cell < 0 ? -1 : tabs.findIndex((_, index) => cell < widthOf(tabsLine(tabs.slice(0, index + 1), gap)));

/** Fits tabs into `width`: drops counts from the right, then shortens the inactive labels. */
export function fitTabs(tabs: readonly TabText[], width: number): readonly TabText[] {
  const counted = tabs.map((_, dropped) =>
    tabs.map((tab, index) => (index < tabs.length - dropped ? tab : { ...tab, count: undefined })),
  );
  const shortened = [99, 7, 4, 3, 1].map((letters) =>
    tabs.map((tab) => ({
      ...tab,
      count: undefined,
      label: tab.isActive ? tab.label : tab.label.slice(0, letters),
    })),
  );
  return (
    [...counted, ...shortened].find((layout) => widthOf(tabsLine(layout)) <= width) ??
    (shortened.at(-1) as TabText[])
  );
}
