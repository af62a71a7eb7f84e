import { useLayoutEffect } from 'react';
import { heightFor, type Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import { isReading } from '../../src/app/lists/selectors.ts';
import { useFields, useSelected, useSession } from './session-context.ts';

/** The pane that the scroll keys move. */
export function DetailPane(props: Size & { title: string; lines: readonly string[]; note?: string }) {
  const { ui, terminal, point } = useSession();
  const { scroll, isZoomed } = useFields('scroll', 'isZoomed');
  const isFocused = useSelected(isReading);
  useLayoutEffect(() => {
    terminal.detailRows = props.height - 2;
  });
  return (
    <ScrollPane
      {...props}
      height={heightFor(props.lines.length, props.height)}
      scroll={scroll}
      scrollKey={isFocused ? 'j' : 'ctrl-d'}
      isFocused={isFocused}
      note={isZoomed ? 'esc to go back' : props.note}
      onWheel={(step) => point({ at: 'text', lines: 3 * step })}
      onOverscroll={(limit) => ui.setState({ scroll: limit })}
    />
  );
}
