import { Box } from 'ink';
import { useMemo } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import { RubricPane, rubricLines } from '../../components/RubricPane.tsx';
import { groupsOf } from '../../src/lib/base/groups.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count } from '../../src/lib/text/words.ts';
import { ownAlertsOf } from '../../src/rules/alerts/alerts.ts';
import type { Suggestion } from '../../src/rules/conversations/suggestions.ts';
import {
  describeExchange,
  exchangeFacts,
  inConversations,
  suggestionFacts,
} from '../../src/rules/details/conversation-facts.ts';
import {
  alertLines,
  bodyLines,
  factLines,
  scorecardLines,
  sectionLines,
} from '../../src/rules/details/item-text.ts';
import { scorecardOf } from '../../src/rules/details/scorecard.ts';
import { previewOf } from '../../src/rules/review/suggestions.ts';
import { DetailPane } from './DetailPane.tsx';
import { useFields } from './session-context.ts';
import { TEXT_ROWS } from './space.ts';

const MAX_EXCHANGES = 20;
const MAX_RUBRIC_LINES = 3;

const distinct = (evidence: Suggestion['evidence']) =>
  [...groupsOf(evidence, (found) => JSON.stringify(exchangeFacts(found))).values()].flatMap((same) =>
    same.slice(0, 1),
  );

/** A suggestion with the exchanges that it comes from, above its rubric. */
export function SuggestionDetail({ suggestion, ...size }: Size & { suggestion: Suggestion }) {
  const { snapshot, analysis, now, isZoomed } = useFields('snapshot', 'analysis', 'now', 'isZoomed');
  const { width } = inside(size);
  const entry = previewOf(suggestion, snapshot.config);
  const scorecard = scorecardOf(snapshot, entry);
  const lines = useMemo(
    () => [
      ...bodyLines(entry, width),
      ...alertLines(ownAlertsOf(entry), width),
      ...factLines(suggestionFacts(suggestion, snapshot, analysis), width),
      ...(isZoomed && scorecard
        ? sectionLines(`Rubric ${scorecard.headline}`, scorecardLines(scorecard, width), width)
        : []),
      ...(isZoomed ? suggestion.evidence : distinct(suggestion.evidence))
        .slice(0, MAX_EXCHANGES)
        .flatMap((found) => {
          const file = isZoomed ? [{ label: 'file', text: `${found.digest.path}:${found.line}` }] : [];
          return sectionLines(
            visibleLine(describeExchange(found, now)),
            factLines([...exchangeFacts(found), ...file], width),
            width,
          );
        }),
    ],
    [suggestion, snapshot, analysis, now, isZoomed, width],
  );
  const rubric =
    scorecard &&
    !isZoomed &&
    rubricLines(scorecard, width, Math.min(MAX_RUBRIC_LINES, size.height - TEXT_ROWS - 2));
  const { type, conversations } = suggestion;
  const title =
    type === 'command'
      ? `Failed in ${count(conversations)} of ${inConversations(snapshot.conversations?.all.length ?? 0)}`
      : `You said this in ${inConversations(conversations)} ${theme.muted('· is it meant to last?')}`;
  return (
    <Box flexDirection="column">
      <DetailPane
        width={size.width}
        height={size.height - (rubric ? rubric.length + 2 : 0)}
        title={title}
        lines={lines}
      />
      {rubric && <RubricPane headline={scorecard.headline} lines={rubric} width={size.width} />}
    </Box>
  );
}
