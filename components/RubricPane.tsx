import { fit } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { score } from '../src/lib/text/words.ts';
import { barLine, gauge } from '../src/rules/details/item-text.ts';
import type { Scorecard } from '../src/rules/details/scorecard.ts';
import { inside, Pane } from './Pane.tsx';

interface RubricProps {
  scorecard: Scorecard;
  /** Verification and provenance, in one line. */
  origin: string;
  width: number;
  /** Folds the bars into two lines, for small windows. */
  isFolded: boolean;
}

function foldedBars({ bars }: Scorecard, width: number): string[] {
  const column = Math.floor(width / 3);
  const cells = bars.map(({ dimension, value }) => {
    const letters = Math.min(13, column - 12);
    const name = dimension.slice(0, letters).padEnd(letters);
    return fit(`${name} ${gauge(value, 5)} ${score(value)}`, column);
  });
  return [cells.slice(0, 3).join(''), cells.slice(3).join('') + theme.muted('enter: the evidence')];
}

function linesOf({ scorecard, origin, width, isFolded }: RubricProps): string[] {
  const room = inside({ width, height: 0 }).width;
  if (isFolded) return foldedBars(scorecard, room);
  const notes = [...scorecard.notes, origin].filter(Boolean).map((note) => theme.muted(visibleLine(note)));
  return [...scorecard.bars.map((bar) => barLine(bar, room)), ...notes];
}

export const rubricHeight = (props: RubricProps): number => linesOf(props).length + 2;

export function RubricPane(props: RubricProps) {
  const lines = linesOf(props);
  return (
    <Pane
      title={`Rubric ${theme.strong(props.scorecard.headline)}`}
      lines={lines}
      width={props.width}
      height={lines.length + 2}
    />
  );
}
