import { theme } from '../src/text/theme.ts';

const FILLS = [
  ['█', theme.focus],
  ['▓', theme.good],
  ['▒', theme.warning],
  ['▚', theme.bronze],
  ['▄', theme.heading],
  ['▀', theme.danger],
] as const;

/** A bar of the budget with a stretch for each class, and its legend. Each has a pattern as well as a colour. */
export function budgetBar(
  shares: readonly (readonly [name: string, tokens: number])[],
  limit: number,
  cells: number,
): { bar: string; legend: string } {
  let [tokens, filled, bar] = [0, 0, ''];
  const legend = shares.map(([name, own], index) => {
    const [fill, style] = FILLS[index % FILLS.length] ?? FILLS[0];
    tokens += own;
    const end = Math.round((cells * tokens) / limit);
    bar += style(fill.repeat(end - filled));
    filled = end;
    return `${style(fill)} ${name} ${own}`;
  });
  return { bar: bar + theme.muted('░'.repeat(cells - filled)), legend: legend.join('  ') };
}
