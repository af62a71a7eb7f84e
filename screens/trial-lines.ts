import { progressLine } from '../components/status-lines.ts';
import { trialLines } from '../src/constraints/trial.ts';
import type { State } from '../src/store/state.ts';
import { truncate, wrap } from '../src/text/cells.ts';
import { theme } from '../src/text/theme.ts';
import { visibleLine } from '../src/text/visible.ts';

const MOST_CASES = 30;

/** `most` bounds the cases listed under each headline. */
export function trialPaneLines({ trial }: State, width: number, most = MOST_CASES): string[] {
  if (!trial) return [];
  if (trial.progress)
    return [
      truncate(
        `${progressLine(trial.progress.label, trial.progress.done, trial.progress.total)} ${theme.muted('· esc stops')}`,
        width,
      ),
    ];
  if (!trial.result) return [theme.muted('Stopped. t tries it again.')];
  return trialLines(trial.result, most).flatMap((line) =>
    line.startsWith(' ')
      ? truncate(visibleLine(line), width)
      : wrap(visibleLine(line), width).map((part) => theme.strong(part)),
  );
}
