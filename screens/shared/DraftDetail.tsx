import { inside, type Size } from '../../components/Pane.tsx';
import type { State } from '../../src/app/state/state.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import type { SuggestedDraft } from '../../src/rules/constraints/suggested-drafts.ts';
import { describePlace } from '../../src/rules/details/evidence.ts';
import { facts } from '../../src/rules/details/fact.ts';
import { bodyLines, factLines } from '../../src/rules/details/item-text.ts';
import { describeDetector, describeScope } from '../../src/rules/detectors/detector.ts';
import { replayLines, replayOf } from '../../src/rules/detectors/replay.ts';
import { trialLines } from '../../src/rules/detectors/trial.ts';
import { DetailPane } from './DetailPane.tsx';
import { useFields } from './session-context.ts';
import { MAX_CASES, styledTrialLines } from './trial-lines.ts';

const FEW_CASES = 3;

/** A suggested draft's check, and what that would have stopped. */
export function draftLines(
  { check, trial }: SuggestedDraft,
  { snapshot, now, isZoomed }: Pick<State, 'snapshot' | 'now' | 'isZoomed'>,
  width: number,
): string[] {
  const max = isZoomed ? MAX_CASES : FEW_CASES;
  const evidence = [
    ...replayLines(replayOf(snapshot.conversations, check), max, now),
    ...trialLines(check, trial, max),
  ];
  return [
    ...factLines(facts({ check: describeDetector(check.detector), scope: describeScope(check) }), width),
    '',
    ...styledTrialLines(evidence, width, max),
  ];
}

export function DraftDetail({ draft, ...size }: Size & { draft: SuggestedDraft }) {
  const state = useFields('snapshot', 'now', 'isZoomed');
  const { width } = inside(size);
  const lines = [...bodyLines(draft.source, width), '', ...draftLines(draft, state, width)];
  return <DetailPane {...size} title={visibleLine(describePlace(draft.source))} lines={lines} />;
}
