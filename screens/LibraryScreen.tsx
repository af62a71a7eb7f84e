import type { Size } from '../components/Pane.tsx';
import type { Entry } from '../src/model/entry.ts';
import type { Lesson } from '../src/model/lesson.ts';
import type { State } from '../src/store/state.ts';
import { Browser } from './Browser.tsx';
import { ItemDetail } from './ItemDetail.tsx';
import { entryRow, lessonRow } from './item-rows.ts';

const rowOf = (item: Lesson | Entry, state: State) =>
  item.kind === 'lesson' ? lessonRow(item, state) : entryRow(item, state);

export function LibraryScreen(size: Size) {
  return (
    <Browser<Lesson | Entry>
      {...size}
      textOf={rowOf}
      detail={(item, room) => <ItemDetail item={item} {...room} />}
    />
  );
}
