import { HOSTS } from '../../hosts/all.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { type Action, needsRow } from '../effects/action.ts';
import { moveToId, pinCursor, showFiltered, showTab, toggleZoom } from '../lists/navigation.ts';
import { selectedOfKind, tabOf } from '../lists/selectors.ts';
import { offerReach } from '../outline/keys.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { ASSAYS_ROW, loadedOf } from '../tabs/loaded-rows.ts';

async function goToItsRules(app: App, state: State): Promise<void> {
  const { id, items, unreached } = selectedOfKind(state, 'loaded');
  const [first] = items;
  if (unreached) await offerReach(app, unreached);
  else if (first)
    showFiltered(app, 'library/live', [first.part ? `file:${first.path}` : `store:${first.store}`]);
  else if (state.screen === 'overview') {
    showTab(app, 'context/loaded');
    moveToId(app, id);
  } else if (id === ASSAYS_ROW) toggleZoom(app);
  else throw new Refusal('It holds nothing that is reviewed in this repository.');
}

function nextHost(app: App, state: State): void {
  const current = HOSTS.findIndex(({ name }) => name === loadedOf(state)?.host);
  if (state.screen === 'context' && tabOf(state).id !== 'context/loaded') showTab(app, 'context/loaded');
  else app.ui.setState({ host: HOSTS[(current + 1) % HOSTS.length]?.name });
  pinCursor(app);
}

export const OVERVIEW: Action[] = [
  {
    id: 'open',
    keys: ['enter'],
    label(state) {
      const { unreached, items } = selectedOfKind(state, 'loaded');
      return unreached ? 'share the rules' : items.length > 0 ? 'to its rules' : undefined;
    },
    description: "Go to a loaded file's rules, or give them to the clients that lack them",
    screens: ['overview', 'context'],
    tabs: ['overview/loaded', 'context/loaded'],
    blocked: needsRow,
    run: goToItsRules,
  },
  {
    id: 'next-agent',
    keys: ['H'],
    label: 'other client',
    isMinor: true,
    description: 'Show what the next agent client loads',
    screens: ['overview', 'context'],
    run: nextHost,
  },
];
