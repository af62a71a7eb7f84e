import type { Size } from '../../components/Pane.tsx';

const SIDE_BY_SIDE_COLUMNS = 100;
const MAX_LIST_WIDTH = 104;

/** Nine lines of a lesson, plus the border. */
export const TEXT_ROWS = 11;

export const isStacked = ({ width }: Size): boolean => width < SIDE_BY_SIDE_COLUMNS;

/** Puts the list beside the detail pane or, in a narrow window, above it, no taller than `rows` needs and leaving `detailRows`. */
export function splitSpace(size: Size, rows: number, detailRows = TEXT_ROWS): { list: Size; detail: Size } {
  const { width, height } = size;
  if (!isStacked(size)) {
    const listWidth = Math.min(MAX_LIST_WIDTH, Math.floor(width / 2));
    return { list: { width: listWidth, height }, detail: { width: width - listWidth, height } };
  }
  const share = detailRows < TEXT_ROWS ? height : Math.round(height * 0.45);
  const listHeight = Math.max(4, Math.min(rows + 2, share, height - detailRows));
  return { list: { width, height: listHeight }, detail: { width, height: height - listHeight } };
}
