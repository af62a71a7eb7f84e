import { widthOf } from '../src/text/cells.ts';
import { theme } from '../src/text/theme.ts';
import { Lines } from './Lines.tsx';

export type Hint = readonly [key: string, label: string];

/** As many hints as fit. The last one always stays. */
export function Footer({ hints, width }: { hints: readonly Hint[]; width: number }) {
  const parts = hints.map(([key, label]) => `${theme.key(key)} ${label}`);
  while (parts.length > 1 && widthOf(parts.join('  ')) >= width) parts.splice(-2, 1);
  return <Lines lines={[` ${parts.join('  ')}`]} />;
}
