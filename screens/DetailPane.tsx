import { useEffect } from 'react';
import type { Size } from '../components/Pane.tsx';
import { ScrollPane } from '../components/ScrollPane.tsx';
import { useAppState, useSession } from './session-context.ts';

/** The pane that the scroll keys move. */
export function DetailPane(props: Size & { title: string; lines: readonly string[] }) {
  const { store, terminal } = useSession();
  const { scroll, isZoomed } = useAppState();
  useEffect(() => {
    terminal.detailRows = props.height - 2;
  });
  return (
    <ScrollPane
      {...props}
      scroll={scroll}
      scrollKey={isZoomed ? 'j' : 'ctrl-d'}
      isFocused={isZoomed}
      note={isZoomed ? 'esc to go back' : ''}
      onOverscroll={(limit) => store.setState({ scroll: limit })}
    />
  );
}
