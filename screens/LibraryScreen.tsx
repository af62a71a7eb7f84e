import type { Size } from '../components/Pane.tsx';
import type { Knowledge } from '../src/snapshot/snapshot.ts';
import { Browser } from './shared/Browser.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';

export function LibraryScreen(size: Size) {
  return <Browser<Knowledge> {...size} textOf={knowledgeRow} detail={detailOf} />;
}
