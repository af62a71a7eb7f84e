// The Library's files and headings, each of which can be folded into one row.

import { derivedWith } from '../../lib/base/memo.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { groupNameOf, headingsOf } from '../../rules/review/grouping.ts';
import type { Row, Section, State } from '../state/state.ts';
import type { Folded } from './folding.ts';

/** A search ranks its matches, and so has no groups. */
export const isGrouped = ({ screen, views: { library } }: State): boolean =>
  screen === 'library' && library.tab === 0 && library.sort === 'file' && library.query.trim() === '';

export const isSection = (row: Row | undefined): row is Section => row !== undefined && 'section' in row;

export const sectionId = (file: string, heading: string | null): string =>
  heading === null ? `section ${file}` : `section ${file}\n${heading}`;

export const nameOfSection = (section: string | null): string => section?.split('\n').at(-1) ?? '';

/** Where a row stands. An unfolded copy stands with the best of its group. */
export function standingOf(row: Row, { copies }: Folded): { file: string; section: string | null } {
  if (isSection(row)) return row;
  const lesson = (copies.get(row.id)?.[0] ?? row) as Lesson;
  return { file: groupNameOf(lesson), section: headingsOf(lesson) };
}

export const withSectionsFolded = derivedWith((list: Folded, folded: ReadonlySet<string>): readonly Row[] => {
  if (folded.size === 0) return list.rows;
  const sections = new Map<string, Section>();
  return list.rows.flatMap((row) => {
    const { file, section: heading } = standingOf(row, list);
    const section = folded.has(sectionId(file, null)) ? null : heading;
    const id = sectionId(file, section);
    if (!folded.has(id)) return row;
    if (sections.get(id)?.items.push(row as Lesson)) return [];
    const fresh: Section = {
      kind: 'remark',
      id,
      title: nameOfSection(section) || file,
      aside: '',
      body: '',
      file,
      section,
      items: [row as Lesson],
    };
    sections.set(id, fresh);
    return fresh;
  });
});
