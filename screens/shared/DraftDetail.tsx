import { inside, type Size } from '../../components/Pane.tsx';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import type { SuggestedDraft } from '../../src/rules/constraints/suggested-drafts.ts';
import { describeLocation } from '../../src/rules/details/evidence.ts';
import { facts } from '../../src/rules/details/fact.ts';
import { bodyLines, factLines } from '../../src/rules/details/item-text.ts';
import { describeDetector, describeScope } from '../../src/rules/detectors/detector.ts';
import { replayLines, replayOf } from '../../src/rules/detectors/replay.ts';
import { trialLines } from '../../src/rules/detectors/trial.ts';
import { DetailPane } from './DetailPane.tsx';
import { useFields } from './session-context.ts';
import { MAX_CASES, styledTrialLines } from './trial-lines.ts';

const FEW_CASES = 3;

/** A suggested draft: its rule, its check, and what that would have stopped. */
export function DraftDetail({ draft, ...size }: Size & { draft: SuggestedDraft }) {
  const { snapshot, now, isZoomed } = useFields('snapshot', 'now', 'isZoomed');
  const { width } = inside(size);
  const { source, check, trial } = draft;
  const max = isZoomed ? MAX_CASES : FEW_CASES;
  const evidence = [
    ...replayLines(replayOf(snapshot.conversations, check), max, now),
    ...trialLines(check, trial, max),
  ];
  const lines = [
    ...bodyLines(source, width),
    '',
    ...factLines(facts({ check: describeDetector(check.detector), scope: describeScope(check) }), width),
    '',
    ...styledTrialLines(evidence, width, max),
  ];
  const title = [describeLocation(source), source.headings?.at(-1)].filter(Boolean).join(' › ');
  return <DetailPane {...size} title={visibleLine(title)} lines={lines} />;
}
