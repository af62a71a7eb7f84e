import { isRule } from '../../model/lessons/lesson.ts';
import { instructionFilesIn } from '../../rules/review/insertion.ts';
import type { State } from '../state/state.ts';
import { loadedOf } from '../tabs/loaded-rows.ts';

/** The team's biggest instruction file that the user's agent starts with. */
export function loadedRuleFileOf(state: State): string | undefined {
  const [biggest] = (loadedOf({ loaded: state.loaded, host: null })?.files ?? [])
    .map(({ lessons }) => lessons.filter((lesson) => isRule(lesson) && lesson.scope === 'team'))
    .sort((a, b) => b.length - a.length);
  return biggest?.[0]?.path;
}

/** Where an accepted suggestion goes. Null if assay's lessons reach the agent, as a lesson costs tokens only when it is needed. */
export function fileForCorrections(state: State): string | null {
  if (loadedOf({ loaded: state.loaded, host: null })?.route.by) return null;
  return loadedRuleFileOf(state) ?? instructionFilesIn(state.snapshot)[0] ?? null;
}
