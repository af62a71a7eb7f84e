import { progressLine } from '../../components/status-lines.ts';
import type { State } from '../../src/app/state/state.ts';
import { hang, truncate, wrap } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { replayLines } from '../../src/rules/detectors/replay.ts';
import { trialLines } from '../../src/rules/detectors/trial.ts';

export const MAX_CASES = 30;

/** `max` limits the cases under each headline. Below the default, each case is cut to one line. */
export function trialPaneLines(
  { trial, now }: Pick<State, 'trial' | 'now'>,
  width: number,
  max = MAX_CASES,
): string[] {
  if (!trial) return [];
  if (trial.progress) {
    const { label, done, total } = trial.progress;
    return [truncate(progressLine(label, done, total), width)];
  }
  if (!trial.result)
    return [theme.muted('The trial did not finish. On the Constraints screen, t tries it again.')];
  const { check, replay } = trial.result;
  return styledTrialLines(
    [...trialLines(check, trial.result, max), ...replayLines(replay, max, now)],
    width,
    max,
  );
}

export function styledTrialLines(lines: readonly string[], width: number, max: number): string[] {
  return lines.flatMap((line) => {
    if (!line.startsWith(' ')) return wrap(visibleLine(line), width).map((part) => theme.strong(part));
    if (max < MAX_CASES) return truncate(visibleLine(line), width);
    return hang('  ', wrap(visibleLine(line.trim().slice(0, 300)), width - 2));
  });
}
