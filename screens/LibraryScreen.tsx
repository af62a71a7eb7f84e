import type { Size } from '../components/Pane.tsx';
import type { Knowledge } from '../src/model/snapshot.ts';
import { Browser } from './Browser.tsx';
import { detailOf } from './ItemDetail.tsx';
import { knowledgeRow } from './item-rows.ts';

export function LibraryScreen(size: Size) {
  return <Browser<Knowledge> {...size} textOf={knowledgeRow} detail={detailOf} />;
}
