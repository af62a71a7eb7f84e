// The commits that have broken an active check.

import { isDeepStrictEqual } from 'node:util';
import type { JobOptions } from '../../lib/base/job.ts';
import { firstFew, quote } from '../../lib/text/words.ts';
import { type Breach, findBreaches } from '../../operations/constraints/breaches.ts';
import { isDismissed } from '../../operations/outline/dismissals.ts';
import { violationLocation } from '../../rules/detectors/refusal.ts';
import { type App, reportError } from '../state/app.ts';
import type { BrokenCheck } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { type Topic, todoOn } from './topic.ts';

const MAX_HITS = 5;

export async function refreshBreaches(app: App, options: JobOptions = {}): Promise<void> {
  const breaches = await findBreaches(app.workspace, options);
  options.signal?.throwIfAborted();
  if (!isDeepStrictEqual(breaches, app.ui.getState().breaches)) app.ui.setState({ breaches });
}

/** Tries the checks in the background, whenever they or the checkout change. Returns a stop function. */
export function watchBreaches(app: App, untilIdle: () => Promise<void>): () => void {
  let stop = new AbortController();
  const unsubscribe = app.ui.subscribe(({ snapshot }, { snapshot: before }) => {
    if (snapshot.codebase === before.codebase && snapshot.constraints === before.constraints) return;
    stop.abort();
    stop = new AbortController();
    const { signal } = stop;
    refreshBreaches(app, { signal, untilIdle }).catch((error) => signal.aborted || reportError(app, error));
  });
  return () => {
    unsubscribe();
    stop.abort();
  };
}

const subjectOf = ({ constraint, commit, hits }: Breach): BrokenCheck => ({
  kind: 'breach',
  id: `${commit.hash} ${constraint.id}`,
  title: constraint.title,
  body: [
    `${commit.hash.slice(0, 7)} ${quote(commit.subject)} broke this check, and that is still in the code:`,
    ...firstFew(hits, MAX_HITS, (hit) => `${violationLocation(hit)}  ${hit.text || hit.message}`),
    '',
    'To stop such commits, run `assay constraint check --since REF` in CI.',
  ].join('\n'),
  place: { path: hits[0]?.path ?? '', line: hits[0]?.line ?? 1 },
});

export const brokenChecks = ({ breaches, snapshot }: State): Topic => ({
  words: ['commit broke an enforced check', 'commits broke enforced checks'],
  todos: breaches
    .map(subjectOf)
    .filter((subject) => !isDismissed(snapshot, subject))
    .map((subject) => todoOn('breach', subject)),
});
