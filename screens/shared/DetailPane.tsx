import { useLayoutEffect } from 'react';
import type { Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import { isReading } from '../../src/app/lists/selectors.ts';
import { useAppState, useSession } from './session-context.ts';

/** The pane that the scroll keys move. */
export function DetailPane(props: Size & { title: string; lines: readonly string[] }) {
  const { ui, terminal } = useSession();
  const state = useAppState();
  const { scroll, isZoomed } = state;
  useLayoutEffect(() => {
    terminal.detailRows = props.height - 2;
  });
  return (
    <ScrollPane
      {...props}
      scroll={scroll}
      scrollKey={isReading(state) ? 'j' : 'ctrl-d'}
      isFocused={isReading(state)}
      note={isZoomed ? 'esc to go back' : ''}
      onOverscroll={(limit) => ui.setState({ scroll: limit })}
    />
  );
}
