// The end of a review: what was gained, what to commit, and the pull request's text.

import { Refusal } from '../../lib/base/errors.ts';
import { pullRequestOf } from '../../operations/team/pull-request.ts';
import { type Action, onScreens } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { showTab } from '../lists/navigation.ts';
import { sessionTotalsOf } from '../lists/progress.ts';
import { tabOf } from '../lists/selectors.ts';
import { type App, notify } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { showNeeds } from './walk.ts';

async function findPullRequest(app: App): Promise<State['pullRequest']> {
  try {
    return await pullRequestOf(callerOf(app), sessionTotalsOf(app.ui.getState()).paths);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Keeps the pull request up to date while the summary is in view. Returns a stop function. */
export function watchPullRequest(app: App): () => void {
  let madeFor: State['snapshot'] | null = null;
  return app.ui.subscribe((state) => {
    const wanted = tabOf(state).id === 'overview/summary' ? state.snapshot : null;
    if (wanted === madeFor) return;
    madeFor = wanted;
    if (!wanted) return app.ui.setState({ pullRequest: null });
    void app.enqueue(async () => {
      if (wanted === madeFor) app.ui.setState({ pullRequest: await findPullRequest(app) });
    });
  });
}

const whyNoPullRequest = ({ pullRequest }: State): string | null =>
  typeof pullRequest === 'string' ? pullRequest : pullRequest ? null : 'The text is still being written.';

function copyPullRequest(app: App, { pullRequest }: State): void {
  if (!pullRequest || typeof pullRequest === 'string') return;
  app.terminal.copy(`${pullRequest.text}\n`);
  notify(
    app,
    'info',
    `Sent to the terminal's clipboard. If yours has none, \`assay diff ${pullRequest.base}\` prints it.`,
  );
}

export const SUMMARY_KEYS: Action[] = onScreens('overview', [
  {
    id: 'pull-request',
    keys: ['P'],
    label: (state) => (state.history.decisions.length > 0 ? 'pull request' : undefined),
    isMinor: true,
    description: "Show the team: what was gained, the files to commit, and the pull request's text",
    screens: ['overview', 'pool', 'library', 'constraints'],
    blocked: (state) => (tabOf(state).id === 'overview/summary' ? 'This is the summary already.' : null),
    run: (app) => showTab(app, 'overview/summary'),
  },
  {
    id: 'copy',
    keys: ['c'],
    label: 'copy the text',
    description: "Copy the pull request's text",
    tabs: ['overview/summary'],
    blocked: whyNoPullRequest,
    run: copyPullRequest,
  },
  {
    id: 'back',
    keys: ['escape', 'enter'],
    label: 'back to the list',
    description: 'From the summary, back to what needs you',
    tabs: ['overview/summary'],
    run: (app) => showNeeds(app),
  },
]);
