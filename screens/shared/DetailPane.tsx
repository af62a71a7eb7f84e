import { useLayoutEffect } from 'react';
import type { Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import { isReading } from '../../src/app/lists/selectors.ts';
import { useSelected, useSession } from './session-context.ts';

/** The pane that the scroll keys move. */
export function DetailPane(props: Size & { title: string; lines: readonly string[]; note?: string }) {
  const { ui, terminal, point } = useSession();
  const scroll = useSelected((state) => state.scroll);
  const isZoomed = useSelected((state) => state.isZoomed);
  const isFocused = useSelected(isReading);
  useLayoutEffect(() => {
    terminal.detailRows = props.height - 2;
  });
  return (
    <ScrollPane
      {...props}
      scroll={scroll}
      scrollKey={isFocused ? 'j' : 'ctrl-d'}
      isFocused={isFocused}
      note={isZoomed ? 'esc to go back' : props.note}
      onWheel={(step) => point({ at: 'text', lines: 3 * step })}
      onOverscroll={(limit) => ui.setState({ scroll: limit })}
    />
  );
}
