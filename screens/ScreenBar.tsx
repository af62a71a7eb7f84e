import { Header } from '../components/Header.tsx';
import { SCREENS } from '../src/app/tabs/all.ts';
import { useSelected, useSession } from './shared/session-context.ts';

const ALL = Object.values(SCREENS);

/** The top line: the repository, the screens with their counts, and any problems. */
export function ScreenBar({ width }: { width: number }) {
  const { name, point } = useSession();
  const active = useSelected(({ isLoaded, screen }) => isLoaded && screen);
  const counts = useSelected((state) => (state.isLoaded ? ALL.map(({ tally }) => tally?.(state)) : []));
  const problems = useSelected((state) => state.problems.length);
  const screens = ALL.map(({ id, key, label }, at) => ({
    key,
    label,
    count: counts[at],
    isActive: id === active,
    isEmpty: counts[at] === 0,
  }));
  const onChoose = (index: number) => ALL[index] && point({ at: 'screen', screen: ALL[index].id });
  return <Header name={name} screens={screens} problems={problems} width={width} onChoose={onChoose} />;
}
