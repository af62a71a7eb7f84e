import { memoize } from '../../lib/base/memo.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { firstFew, plural } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import type { EntryStatus } from '../../model/vocabulary.ts';
import { type Suggestion, suggestionsOf } from '../../rules/conversations/suggestions.ts';
import { proposalsByStatus } from '../../rules/proposals/targets.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { State } from '../state/state.ts';
import { connectIfNeeded } from './loaded-rows.ts';
import { type Screen, sortedItems } from './tab.ts';

function whyNoPending({ offer, snapshot }: State): string {
  const { length } = suggestionsOf(snapshot);
  if (length > 0)
    return `No entry is waiting, but your conversations with agents have given ${plural(length, 'suggestion')}. h or l leads to that tab.`;
  if (!offer?.lessons)
    return 'Nothing is waiting. Lessons that agents note down wait here for your approval, and so does what your conversations with them suggest.';
  const found = `Nothing is waiting, but ${plural(offer.lessons, 'new lesson')} can be collected from these notes:`;
  return [found, ...firstFew(offer.notes, 8, (path) => visibleLine(withinAgentsFolder(path)))].join('\n');
}

const proposalRows = memoize((snapshot: Snapshot) => {
  const { waiting, lapsed } = proposalsByStatus(snapshot);
  return [...waiting, ...lapsed];
});

const entriesThatAre = (status: EntryStatus) =>
  sortedItems(
    'pool',
    ({ entries }) => entries,
    (entry) => entry.status === status,
  );

const pendingEntries = entriesThatAre('pending');
const stagedEntries = entriesThatAre('staged');

export const POOL_SCREEN: Screen<Entry | Suggestion | Proposal> = {
  id: 'pool',
  key: '1',
  label: 'Pool',
  opensOnRows: true,
  foldsCopies: true,
  // The sum of the tabs' counts, apart from what is rejected.
  tally: (state) =>
    pendingEntries(state).length +
    stagedEntries(state).length +
    suggestionsOf(state.snapshot).length +
    proposalRows(state.snapshot).length,
  tabs: [
    {
      id: 'pool/pending',
      label: 'Pending',
      rows: pendingEntries,
      whenEmpty: whyNoPending,
      fillers: (state) => (state.offer?.lessons ? ['curate'] : [...connectIfNeeded(state), 'ask']),
    },
    {
      id: 'pool/staged',
      label: 'Staged',
      rows: stagedEntries,
      whenEmpty: 'Nothing is staged. Approve a pending entry with a, and it waits here for p.',
    },
    {
      id: 'pool/rejected',
      label: 'Rejected',
      isArchive: true,
      rows: entriesThatAre('rejected'),
      whenEmpty: 'Nothing has been rejected. What you reject with x is kept here, and r brings it back.',
    },
    {
      id: 'pool/suggestions',
      label: 'Suggested',
      isOptional: true,
      rows: ({ snapshot }) => suggestionsOf(snapshot),
      whenEmpty:
        'Your conversations suggest nothing more. A command that keeps failing, or a correction of yours, would come here.',
    },
    {
      id: 'pool/proposals',
      label: 'Proposals',
      isOptional: true,
      rows: ({ snapshot }) => proposalRows(snapshot),
      whenEmpty: 'No proposal waits. Changes that an agent suggests come here.',
      fillers: () => ['ask'],
    },
  ],
};
