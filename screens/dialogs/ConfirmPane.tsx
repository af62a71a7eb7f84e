import { useLayoutEffect, useMemo } from 'react';
import type { Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import type { DialogOf } from '../../src/app/state/dialog.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { wrap, wrapHanging } from '../../src/lib/text/cells.ts';
import { visible, visibleLine, withMarks } from '../../src/lib/text/safe-text.ts';
import { firstFew } from '../../src/lib/text/words.ts';
import { useSession } from '../shared/session-context.ts';

interface ConfirmProps extends Size {
  dialog: DialogOf<'confirm'>;
  title: string;
  scroll: number;
  scrollKey: string;
  onOverscroll(limit: number): void;
}

const MAX_LINES = 300;
const FEW_LINES = 12;

/** An indented line quotes a command or a file, whose backticks are part of it. */
const styled = (line: string) => (/^[\s+-]/.test(line) ? visible(line) : withStyledCode(visible(line)));

export function ConfirmPane({ dialog, ...pane }: ConfirmProps) {
  const { terminal } = useSession();
  const { lines, mustSee = 0 } = dialog;
  const wrapped = useMemo(() => {
    const shown = firstFew(lines, Math.max(MAX_LINES, mustSee), String);
    const width = pane.width - 4;
    return shown.map((line, index) => {
      // In a long list, bullets (item names) may be truncated.
      if (line.startsWith('•') && shown.length > FEW_LINES)
        return [withStyledCode(visibleLine(line.slice(0, 300)))];
      // What must be seen is shown space for space, and is not masked.
      if (index < mustSee) return wrap(withMarks(line), width, { trim: false });
      return wrapHanging(styled(line), width);
    });
  }, [lines, mustSee, pane.width]);
  const rows = wrapped.flat();
  const height = Math.min(pane.height, rows.length + 2);
  useLayoutEffect(() => {
    let end = 0;
    const seen = wrapped.filter((parts) => {
      end += parts.length;
      return end <= pane.scroll + height - 2;
    });
    terminal.linesSeen = Math.max(terminal.linesSeen, seen.length);
  });
  return <ScrollPane {...pane} height={height} lines={rows} isFocused note="y yes · n no" />;
}
