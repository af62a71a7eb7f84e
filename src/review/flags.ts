import type { Item } from '../model/snapshot.ts';
import { hasHiddenText } from '../text/visible.ts';

export type Flag = 'hidden-text';

export function flagsOf(item: Pick<Item, 'title' | 'body'>): Flag[] {
  return hasHiddenText(item.title) || hasHiddenText(item.body) ? ['hidden-text'] : [];
}
