import type { Size } from '../components/Pane.tsx';
import type { Entry } from '../src/model/lessons/entry.ts';
import { Browser } from './shared/Browser.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';
import { TEXT_ROWS } from './shared/space.ts';

const RUBRIC_ROWS = 3;

export function PoolScreen(size: Size) {
  return (
    <Browser<Entry> {...size} detailRows={TEXT_ROWS + RUBRIC_ROWS} textOf={knowledgeRow} detail={detailOf} />
  );
}
