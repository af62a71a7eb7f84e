import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { groupNameOf, headingsOf } from '../../rules/lists/grouping.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { FoldedSection, OutlineRow } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import type { FoldedCopies } from './copies.ts';
import { OUTLINE_TAB } from './outline.ts';
import { type Screen, sortedItems } from './tab.ts';

/** Whether the Library is shown grouped by file. Search results are ranked, so they are not. */
export const isGrouped = ({ screen, views: { library } }: State): boolean =>
  screen === 'library' && library.tab === 0 && library.sort === 'file' && library.query.trim() === '';

export type LibraryRow = Knowledge | FoldedSection | OutlineRow;

export const sectionId = (file: string, heading: string | null): string =>
  heading === null ? `section ${file}` : `section ${file}\n${heading}`;

export const nameOfSection = (section: string | null): string => section?.split('\n').at(-1) ?? '';

/** The file and headings that a row is listed under. An expanded copy is listed with its group's best. */
export function sectionOf(
  row: LibraryRow,
  { copies }: FoldedCopies,
): { file: string; section: string | null } {
  if (row.kind === 'section') return row;
  if (row.kind === 'outline') return { file: row.section.path, section: null };
  const best = copies.get(row.id)?.[0] ?? row;
  return best.kind === 'lesson'
    ? { file: groupNameOf(best), section: headingsOf(best) }
    : { file: best.path, section: null };
}

const withSectionsFolded = memoizeWithArgs(
  (list: FoldedCopies<LibraryRow>, folded: ReadonlySet<string>): readonly LibraryRow[] => {
    const sections = new Map<string, FoldedSection>();
    return list.rows.flatMap((row) => {
      const { file, section: heading } = sectionOf(row, list);
      const section = folded.has(sectionId(file, null)) ? null : heading;
      const id = sectionId(file, section);
      if (!folded.has(id) || row.kind !== 'lesson') return row;
      if (sections.get(id)?.items.push(row)) return [];
      const title = nameOfSection(section) || file;
      const added: FoldedSection = {
        kind: 'section',
        id,
        title,
        aside: '',
        body: '',
        file,
        section,
        items: [row],
      };
      sections.set(id, added);
      return added;
    });
  },
);

export const LIBRARY_SCREEN: Screen<LibraryRow> = {
  id: 'library',
  key: '2',
  label: 'Library',
  foldsCopies: true,
  foldSections(list, state) {
    const { folded } = state.views.library;
    return isGrouped(state) && folded.size > 0 ? withSectionsFolded(list, folded) : list.rows;
  },
  tally: ({ snapshot }) => snapshot.lessons.length,
  tabs: [
    {
      id: 'library/live',
      label: 'Live',
      rows: sortedItems('library', ({ lessons }) => lessons),
      whenEmpty:
        'Nothing is live. The rules of AGENTS.md, CLAUDE.md and rule folders are listed here, with journals and memories.',
      fillers: () => ['new-rule'],
    },
    {
      id: 'library/rejected',
      label: 'Rejected',
      isArchive: true,
      rows: sortedItems(
        'library',
        ({ entries }) => entries,
        ({ status, original }) => status === 'rejected' && original !== null,
      ),
      whenEmpty:
        'No lesson or rule has been rejected. What you reject with x is kept here, and r puts it back.',
    },
    OUTLINE_TAB,
  ],
};
