import { isRule } from '../../model/lessons/lesson.ts';
import { instructionFilesIn } from '../../rules/review/insertion.ts';
import type { State } from '../state/state.ts';
import { loadedOf } from '../tabs/loaded-rows.ts';

/**
 * The instruction file in which an accepted suggestion reaches the agent: the team's biggest one that it starts with.
 * Null if assay's lessons reach it, as a lesson costs tokens only when it is needed.
 */
export function fileForCorrections(state: State): string | null {
  const loaded = loadedOf({ loaded: state.loaded, host: null });
  if (loaded?.route.by) return null;
  const [biggest] = (loaded?.files ?? [])
    .map(({ lessons }) => lessons.filter((lesson) => isRule(lesson) && lesson.scope === 'team'))
    .sort((a, b) => b.length - a.length);
  return biggest?.[0]?.path ?? instructionFilesIn(state.snapshot)[0] ?? null;
}
