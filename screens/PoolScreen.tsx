import type { Size } from '../components/Pane.tsx';
import type { Entry } from '../src/model/entry.ts';
import { Browser } from './Browser.tsx';
import { detailOf } from './ItemDetail.tsx';
import { knowledgeRow } from './item-rows.ts';

export function PoolScreen(size: Size) {
  return <Browser<Entry> {...size} textOf={knowledgeRow} detail={detailOf} />;
}
