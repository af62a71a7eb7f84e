import { spread, truncate, widthOf } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { plural } from '../src/lib/text/words.ts';
import { Lines } from './Lines.tsx';
import { type TabText, tabsLine } from './tabs.ts';

interface HeaderProps {
  name: string;
  screens: readonly TabText[];
  problems: number;
  width: number;
}

export function Header({ name, screens, problems, width }: HeaderProps) {
  const start = ` ${theme.strong('assay')} `;
  const place = ` ${theme.muted(truncate(visibleLine(name), 24))}  `;
  const bare = screens.map((screen) => ({ ...screen, count: undefined }));
  const alert = (text: string) => (problems > 0 ? `${theme.danger(text)} ` : '');
  const [long, short] = [alert(`! ${plural(problems, 'problem')}`), alert(`! ${problems}`)];
  const layouts = [
    [start + place + tabsLine(screens, ' '), long],
    [start + tabsLine(screens), long],
    [start + tabsLine(screens), short],
    [tabsLine(screens), short],
    [tabsLine(bare), short],
  ] as const;
  const [left, right] = layouts.find((parts) => widthOf(parts.join('')) < width) ?? [
    tabsLine(
      bare.map((screen) => (screen.isActive ? screen : { ...screen, label: screen.label.slice(0, 6) })),
    ),
    short,
  ];
  return <Lines lines={[spread(left, right, width)]} />;
}
