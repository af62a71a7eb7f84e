import { useLayoutEffect, useMemo } from 'react';
import type { Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import type { DialogOf } from '../../src/app/state/dialog.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { wrap } from '../../src/lib/text/cells.ts';
import { visible, visibleLine, withMarks } from '../../src/lib/text/safe-text.ts';
import { firstFew, joinParts } from '../../src/lib/text/words.ts';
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
  const { lines, others = [], mustSee = 0 } = dialog;
  const wrapped = useMemo(() => {
    const shown = firstFew(lines, Math.max(MAX_LINES, mustSee), String);
    // In a long list, bullets (item names) may be truncated. Other lines are wrapped, and the first `mustSee` are not masked.
    return shown.map((line, index) =>
      line.startsWith('•') && shown.length > FEW_LINES
        ? [withStyledCode(visibleLine(line.slice(0, 300)))]
        : wrap(index < mustSee ? withMarks(line) : styled(line), pane.width - 4, {
            trim: index >= mustSee && !line.startsWith(' '),
          }),
    );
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
  const note = joinParts(['y yes', ...others.map(({ key, label }) => `${key} ${label}`), 'n no']);
  return <ScrollPane {...pane} height={height} lines={rows} isFocused note={note} />;
}
