import type { Size } from '../components/Pane.tsx';
import type { Entry } from '../src/model/lessons/entry.ts';
import { Browser } from './shared/Browser.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';

export function PoolScreen(size: Size) {
  return <Browser<Entry> {...size} textOf={knowledgeRow} detail={detailOf} />;
}
