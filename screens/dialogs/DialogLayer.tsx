import { Box } from 'ink';
import { Checklist } from '../../components/Checklist.tsx';
import { Menu } from '../../components/Menu.tsx';
import { Palette } from '../../components/Palette.tsx';
import { Covering, inside, Pane, type Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import { inputLine } from '../../components/status-lines.ts';
import { paletteMatches } from '../../src/app/keys/dispatch.ts';
import { actionsFor, keyName } from '../../src/app/keys/table.ts';
import { type Dialog, isModal, type Modal } from '../../src/app/state/dialog.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { renderMarkdown } from '../../src/lib/markdown/render.ts';
import { fit, wrap, wrapHanging } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { widthOf } from '../../src/lib/text/width.ts';
import { bodyLines } from '../../src/rules/details/item-text.ts';
import { useSelected, useSession } from '../shared/session-context.ts';
import { CheckFormPane } from './CheckFormPane.tsx';
import { ConfirmPane } from './ConfirmPane.tsx';
import { helpLines } from './help-lines.ts';
import { PairView } from './PairView.tsx';

const PALETTE_ROWS = 14;
const PREVIEW_WIDTH = 90;
const [MIN_WIDTH, MAX_WIDTH] = [50, 170];
/** A smaller margin beside a dialog would show only scraps of words. */
const MIN_MARGIN = 12;

const DIFF_STYLES: [RegExp, keyof typeof theme][] = [
  [/^commit /, 'heading'],
  [/^diff /, 'strong'],
  [/^@@/, 'muted'],
  [/^\+/, 'good'],
  [/^-/, 'danger'],
];

/** Colours a line of a git diff and fits it to the width. */
function diffLine(line: string, width: number): string {
  const style = DIFF_STYLES.find(([pattern]) => pattern.test(line))?.[1] ?? 'plain';
  return theme[style](fit(visibleLine(line.slice(0, 1000).replaceAll('\t', '  ')), width));
}

/** Returns the dialog width that fits the longest line. */
function widthFor(lines: readonly string[], room: number): number {
  const longest = Math.max(...lines.slice(0, 300).map((line) => widthOf(line.slice(0, MAX_WIDTH))));
  const width = Math.max(MIN_WIDTH, Math.min(longest + 6, MAX_WIDTH));
  return room - width < 2 * MIN_MARGIN ? room : width;
}

function DialogBox({ dialog, ...space }: Size & { dialog: Modal }) {
  const { ui, point, choose } = useSession();
  const screen = useSelected((state) => state.screen);
  const actions = useSelected(actionsFor);
  const title = 'title' in dialog ? theme.strong(visibleLine(dialog.title)) : '';
  const wideEnoughFor = (lines: readonly string[]) => widthFor([title, ...lines], space.width);
  const heightFor = (rows: number) => Math.min(space.height, rows + 2);
  const onPick = (index: number) => point({ at: 'option', index });
  const scrolling = {
    scroll: 'scroll' in dialog ? dialog.scroll : 0,
    onOverscroll: (limit: number) =>
      'scroll' in dialog &&
      ui.getState().dialog === dialog &&
      ui.setState({ dialog: { ...dialog, scroll: limit } }),
  };
  const page = { ...scrolling, title, scrollKey: 'j', isFocused: true };
  switch (dialog.kind) {
    case 'menu': {
      const { options } = dialog;
      const hasPreviews = options.some(({ preview }) => preview);
      const width = wideEnoughFor([
        ...options.map(({ label, hint = '' }) => `1 ${label}  ${hint}`),
        hasPreviews ? ' '.repeat(PREVIEW_WIDTH) : '',
      ]);
      const previews = options.map(({ preview = [] }) =>
        preview.flatMap((line) => wrapHanging(withStyledCode(visibleLine(line)), width - 4)),
      );
      const previewRows = hasPreviews ? 1 + Math.max(...previews.map(({ length }) => length)) : 0;
      return (
        <Menu
          width={width}
          height={heightFor(options.length + previewRows)}
          preview={previews[dialog.cursor]}
          title={title}
          options={options}
          cursor={dialog.cursor}
          onHighlight={onPick}
          onSelect={choose}
        />
      );
    }
    case 'palette': {
      const width = wideEnoughFor(actions.map(({ description }) => `${description}  ctrl-d`));
      const options = paletteMatches(actions, dialog.line).map(({ description, keys }) => ({
        label: description,
        hint: keyName(keys[0] ?? ''),
      }));
      return (
        <Palette
          width={width}
          height={heightFor(PALETTE_ROWS)}
          input={`: ${inputLine(dialog.line, width - 6)}`}
          matches={options}
          cursor={dialog.cursor}
          onHighlight={onPick}
        />
      );
    }
    case 'prompt': {
      const width = wideEnoughFor([' '.repeat(70)]);
      const lines = [inputLine(dialog.line, width - 4)];
      return <Pane width={width} height={3} title={title} lines={lines} isFocused />;
    }
    case 'confirm':
      return (
        <ConfirmPane {...page} dialog={dialog} width={wideEnoughFor(dialog.lines)} height={space.height} />
      );
    case 'check':
      return <CheckFormPane {...space} title={title} dialog={dialog} />;
    case 'pair':
      return <PairView {...space} dialog={dialog} onOverscroll={scrolling.onOverscroll} />;
    case 'checklist':
      return (
        <Checklist
          {...space}
          {...scrolling}
          title={title}
          rows={dialog.rows}
          ticked={dialog.ticked}
          cursor={dialog.cursor}
          linesOf={({ item, detail }, width) => [
            ...(detail ? wrap(theme.muted(visibleLine(detail)), width) : []),
            ...(typeof item === 'string' ? renderMarkdown(item, width) : bodyLines(item, width)),
          ]}
          onPick={onPick}
        />
      );
    case 'info': {
      const width = wideEnoughFor(dialog.lines);
      const lines = dialog.lines.flatMap((line) =>
        dialog.isDiff ? diffLine(line, width - 4) : wrapHanging(withStyledCode(visibleLine(line)), width - 4),
      );
      return <ScrollPane {...page} width={width} height={heightFor(lines.length)} lines={lines} />;
    }
    case 'help': {
      const lines = helpLines(screen, inside(space).width);
      return <ScrollPane {...page} {...space} title={theme.strong('Help')} lines={lines} />;
    }
  }
}

/** These take the screen's place. The others are drawn over it. */
export const replacesScreen = (dialog: Dialog | null): boolean =>
  dialog?.kind === 'check' || dialog?.kind === 'pair' || dialog?.kind === 'checklist';

/** Draws the open dialog in the middle of the screen. */
export function DialogLayer(space: Size) {
  const dialog = useSelected((state) => state.dialog);
  if (!isModal(dialog)) return null;
  const isOver = !replacesScreen(dialog);
  return (
    <Box position="absolute" {...space} justifyContent="center" alignItems={isOver ? 'center' : 'flex-start'}>
      <Covering value={isOver ? space : null}>
        <DialogBox dialog={dialog} {...space} />
      </Covering>
    </Box>
  );
}
