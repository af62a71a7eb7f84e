import { useMemo } from 'react';
import { inside, type Size } from '../components/Pane.tsx';
import type { RowText } from '../components/row-lines.ts';
import type { State } from '../src/app/state/state.ts';
import { POOL_SCREEN } from '../src/app/tabs/pool.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { ago, joinParts } from '../src/lib/text/words.ts';
import type { Proposal } from '../src/model/lessons/proposal.ts';
import type { Suggestion } from '../src/rules/conversations/suggestions.ts';
import { alertText } from '../src/rules/details/item-text.ts';
import { proposalLines } from '../src/rules/proposals/proposal-text.ts';
import { alertsOfProposal, statusOf } from '../src/rules/proposals/targets.ts';
import { Browser } from './shared/Browser.tsx';
import { DetailPane } from './shared/DetailPane.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';
import { SuggestionDetail } from './shared/SuggestionDetail.tsx';
import { useFields } from './shared/session-context.ts';
import { TEXT_ROWS } from './shared/space.ts';

const RUBRIC_ROWS = 3;

function proposalRow(proposal: Proposal, { snapshot }: State): RowText {
  const { change, targets } = proposal;
  const title = visibleLine(targets[0]?.title ?? '');
  const [alert] = alertsOfProposal(proposal);
  if (statusOf(snapshot, proposal) === 'lapsed')
    return { main: theme.muted(title), aside: theme.muted('lapsed') };
  const action = change === 'merge' ? `merge ${targets.length}` : change;
  return { main: title, aside: alert ? `${alertText(alert)} ${action}` : action };
}

const suggestionRow = ({ title, type, conversations }: Suggestion): RowText => ({
  main: visibleLine(title),
  aside: `${type === 'command' ? 'failed' : 'said'} ${conversations}×`,
});

function ProposalDetail({ proposal, ...size }: Size & { proposal: Proposal }) {
  const { snapshot, now } = useFields('snapshot', 'now');
  const { width } = inside(size);
  const lines = useMemo(() => proposalLines(snapshot, proposal, width), [snapshot, proposal, width]);
  const { by, change, at } = proposal;
  const title = joinParts([`${visibleLine(by)} proposes to ${change}`, at && theme.muted(ago(at, now))]);
  return <DetailPane {...size} title={title} lines={lines} />;
}

export function PoolScreen(size: Size) {
  return (
    <Browser
      screen={POOL_SCREEN}
      {...size}
      detailRows={TEXT_ROWS + RUBRIC_ROWS}
      textOf={(row, state, neighbours) => {
        if (row.kind === 'suggestion') return suggestionRow(row);
        return row.kind === 'proposal' ? proposalRow(row, state) : knowledgeRow(row, state, neighbours);
      }}
      detail={(row, room) => {
        if (row.kind === 'suggestion') return <SuggestionDetail suggestion={row} {...room} />;
        return row.kind === 'proposal' ? <ProposalDetail proposal={row} {...room} /> : detailOf(row, room);
      }}
    />
  );
}
