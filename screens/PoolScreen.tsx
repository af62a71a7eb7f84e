import type { Size } from '../components/Pane.tsx';
import type { Entry } from '../src/model/entry.ts';
import { Browser } from './Browser.tsx';
import { ItemDetail } from './ItemDetail.tsx';
import { entryRow } from './item-rows.ts';

export function PoolScreen(size: Size) {
  return (
    <Browser<Entry>
      {...size}
      textOf={entryRow}
      detail={(entry, room) => <ItemDetail item={entry} {...room} />}
    />
  );
}
