import { count } from '../../lib/text/words.ts';
import type { Need } from '../state/state.ts';

/** A row of the Overview, or none if there is nothing to count. */
export function needOf(
  id: string,
  number: number,
  [one, many]: readonly [one: string, many: string],
  rest: Pick<Need, 'aside' | 'body' | 'follow'> & Partial<Need>,
): Need[] {
  const title = number === 1 ? one : many;
  return number === 0
    ? []
    : [
        {
          kind: 'remark',
          id,
          count: number,
          title,
          heading: `${count(number)} ${title}`,
          items: [],
          ...rest,
        },
      ];
}
