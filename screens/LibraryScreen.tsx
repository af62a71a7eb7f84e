import type { Size } from '../components/Pane.tsx';
import type { Entry } from '../src/model/entry.ts';
import type { Lesson } from '../src/model/lesson.ts';
import { Browser } from './Browser.tsx';
import { ItemDetail } from './ItemDetail.tsx';
import { entryRow, lessonRow } from './item-rows.ts';

const rowOf = (item: Lesson | Entry) => (item.kind === 'lesson' ? lessonRow(item) : entryRow(item));

export function LibraryScreen(size: Size) {
  return (
    <Browser<Lesson | Entry>
      {...size}
      textOf={rowOf}
      detail={(item, room) => <ItemDetail item={item} {...room} />}
    />
  );
}
