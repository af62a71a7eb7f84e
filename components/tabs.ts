import { theme } from '../src/lib/text/theme.ts';
import { count } from '../src/lib/text/words.ts';

export interface TabText {
  label: string;
  count?: number;
  isActive: boolean;
}

/** Brackets mark the active tab, so that it shows without colour. */
export const tabsLine = (tabs: readonly TabText[], gap = ''): string =>
  tabs
    .map(({ label, count: number, isActive }) => {
      const text = number === undefined ? label : `${label} ${count(number)}`;
      return isActive ? theme.key(`[${text}]`) : ` ${text} `;
    })
    .join(gap);
