import { useMemo } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import type { State } from '../../src/app/state/state.ts';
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
import { alertLines, bodyLines, factLines, sectionLines } from '../../src/rules/details/item-text.ts';
import { previewOf } from '../../src/rules/review/suggestions.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { DetailPane } from './DetailPane.tsx';
import { useFields } from './session-context.ts';

const MAX_EXCHANGES = 20;

const distinct = (evidence: Suggestion['evidence']) =>
  [...groupsOf(evidence, (found) => JSON.stringify(exchangeFacts(found))).values()].flatMap((same) =>
    same.slice(0, 1),
  );

export const suggestionTitle = ({ type, conversations }: Suggestion, snapshot: Snapshot): string =>
  type === 'command'
    ? `Failed in ${count(conversations)} of ${inConversations(snapshot.conversations?.all.length ?? 0)}`
    : `You said this in ${inConversations(conversations)} ${theme.muted('· is it meant to last?')}`;

/** A suggestion's text with its facts, and each exchange that it comes from. */
export function suggestionLines(
  suggestion: Suggestion,
  { snapshot, analysis, now, isZoomed }: Pick<State, 'snapshot' | 'analysis' | 'now' | 'isZoomed'>,
  width: number,
): { text: string[]; exchanges: string[][] } {
  const entry = previewOf(suggestion, snapshot.config);
  const exchanges = (isZoomed ? suggestion.evidence : distinct(suggestion.evidence)).slice(0, MAX_EXCHANGES);
  return {
    text: [
      ...bodyLines(entry, width),
      ...alertLines(ownAlertsOf(entry), width),
      ...factLines(suggestionFacts(suggestion, snapshot, analysis), width),
    ],
    exchanges: exchanges.map((found) => {
      const file = isZoomed ? [{ label: 'file', text: `${found.digest.path}:${found.line}` }] : [];
      const lines = factLines([...exchangeFacts(found), ...file], width);
      return sectionLines(visibleLine(describeExchange(found, now)), lines, width);
    }),
  };
}

export function SuggestionDetail({ suggestion, ...size }: Size & { suggestion: Suggestion }) {
  const state = useFields('snapshot', 'analysis', 'now', 'isZoomed');
  const { width } = inside(size);
  const { text, exchanges } = useMemo(
    () => suggestionLines(suggestion, state, width),
    [suggestion, state, width],
  );
  return (
    <DetailPane
      {...size}
      title={suggestionTitle(suggestion, state.snapshot)}
      lines={[...text, ...exchanges.flat()]}
    />
  );
}
