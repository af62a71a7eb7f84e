import { Box } from 'ink';
import { Checklist } from '../../components/Checklist.tsx';
import type { Hint } from '../../components/Footer.tsx';
import { Menu } from '../../components/Menu.tsx';
import { Covering, inside, Pane, type Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import { inputLine } from '../../components/status-lines.ts';
import { paletteMatches } from '../../src/app/keys/dispatch.ts';
import { actionsFor, keyName } from '../../src/app/keys/table.ts';
import type { Dialog } from '../../src/app/state/state.ts';
import { hang, wrap } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { splitSpace } from '../shared/Browser.tsx';
import { useSelected, useSession } from '../shared/session-context.ts';
import { CheckFormPane } from './CheckFormPane.tsx';
import { ConfirmPane } from './ConfirmPane.tsx';
import { diffLine } from './diff-line.ts';
import { helpLines } from './help-lines.ts';
import { PairView } from './PairView.tsx';

export const DIALOG_HINTS: Record<Dialog['kind'], Hint[]> = {
  menu: [
    ['digit', 'pick'],
    ['j k', 'move'],
    ['enter', 'choose'],
    ['esc', 'cancel'],
  ],
  prompt: [
    ['enter', 'confirm'],
    ['esc', 'cancel'],
  ],
  confirm: [
    ['y', 'yes'],
    ['j k', 'scroll'],
    ['n', 'no'],
  ],
  palette: [
    ['↑ ↓', 'move'],
    ['enter', 'run'],
    ['esc', 'cancel'],
  ],
  search: [
    ['↑ ↓', 'move'],
    ['enter', 'keep the search'],
    ['esc', 'clear it'],
  ],
  pair: [
    ['1', 'keep left'],
    ['2', 'keep right'],
    ['m', 'merge'],
    ['b', 'both stand'],
    ['space', 'skip'],
    ['j k', 'scroll'],
    ['esc', 'not now'],
  ],
  checklist: [
    ['space', 'tick or spare'],
    ['*', 'all or none'],
    ['y', 'reject the ticked'],
    ['esc', 'cancel'],
  ],
  check: [
    ['tab ↑ ↓', 'field'],
    ['← →', 'on Kind, choose'],
    ['enter', 'save the draft'],
    ['esc', 'cancel'],
  ],
  task: [
    ['↑ ↓', 'move'],
    ['ctrl-u', 'clear'],
    ['enter', 'done'],
  ],
  info: [
    ['j k', 'scroll'],
    ['esc', 'close'],
  ],
  help: [
    ['j k', 'scroll'],
    ['/', 'search'],
    ['esc', 'close'],
  ],
};

const PALETTE_ROWS = 14;

function DialogBox({ dialog, ...space }: Size & { dialog: Exclude<Dialog, { kind: 'search' | 'task' }> }) {
  const { ui } = useSession();
  const screen = useSelected((state) => state.screen);
  const actions = useSelected(actionsFor);
  // No wider than the list, so that the text being judged stays in view.
  const { list, isStacked } = splitSpace(space);
  const { width } = list;
  const longest =
    dialog.kind === 'confirm' ? Math.max(...dialog.lines.slice(0, 300).map(({ length }) => length + 4)) : 0;
  const wide = isStacked ? width : Math.max(width, 80, Math.min(longest, space.width - 60));
  const sized = (rows: number, columns = width): Size => ({
    width: columns,
    height: Math.min(space.height, rows + 2),
  });
  const title = 'title' in dialog ? theme.strong(visibleLine(dialog.title)) : '';
  const scrolling = (scroll: number) => ({
    scroll,
    scrollKey: 'j',
    isFocused: true,
    onOverscroll: (limit: number) =>
      'scroll' in dialog && ui.setState({ dialog: { ...dialog, scroll: limit } }),
  });
  switch (dialog.kind) {
    case 'menu': {
      const options = dialog.options.map(({ label, hint }, index) => ({
        label: `${index < 9 ? index + 1 : ' '} ${label}`,
        hint,
      }));
      return <Menu {...sized(options.length)} title={title} options={options} cursor={dialog.cursor} />;
    }
    case 'palette': {
      const size = sized(PALETTE_ROWS, wide);
      const options = paletteMatches(actions, dialog.line).map(({ description, keys }) => ({
        label: description,
        hint: keyName(keys[0] ?? ''),
      }));
      return (
        <Menu
          {...size}
          title={theme.strong('Commands')}
          input={`: ${inputLine(dialog.line, size.width - 6)}`}
          options={options}
          cursor={dialog.cursor}
        />
      );
    }
    case 'prompt':
      return (
        <Pane
          {...sized(1, space.width)}
          title={title}
          lines={[inputLine(dialog.line, inside(space).width)]}
          isFocused
        />
      );
    case 'confirm':
      return (
        <ConfirmPane
          dialog={dialog}
          title={title}
          width={wide}
          height={space.height}
          {...scrolling(dialog.scroll)}
        />
      );
    case 'check':
      return <CheckFormPane {...space} title={title} dialog={dialog} />;
    case 'pair':
      return <PairView {...space} dialog={dialog} onOverscroll={scrolling(dialog.scroll).onOverscroll} />;
    case 'checklist':
      return (
        <Checklist
          {...space}
          title={title}
          rows={dialog.rows}
          ticked={dialog.ticked}
          cursor={dialog.cursor}
        />
      );
    case 'info': {
      const lines = dialog.lines.flatMap((line) =>
        dialog.isDiff
          ? diffLine(line, wide - 4)
          : hang(line.startsWith(' ') ? '  ' : '', wrap(visibleLine(line.trim()), wide - 6)),
      );
      return (
        <ScrollPane
          {...sized(lines.length, wide)}
          {...scrolling(dialog.scroll)}
          title={title}
          lines={lines}
        />
      );
    }
    case 'help':
      return (
        <ScrollPane
          {...space}
          {...scrolling(dialog.scroll)}
          title={theme.strong('Keys')}
          lines={helpLines(screen, inside(space).width)}
        />
      );
  }
}

/** Draws the open dialog over the bottom left of the screen. */
export function DialogLayer(space: Size) {
  const dialog = useSelected((state) => state.dialog);
  if (!dialog || dialog.kind === 'search' || dialog.kind === 'task') return null;
  return (
    <Box position="absolute" height={space.height} flexDirection="column" justifyContent="flex-end">
      <Covering value>
        <DialogBox dialog={dialog} {...space} />
      </Covering>
    </Box>
  );
}
