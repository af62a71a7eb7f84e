// The rules that have gone since the last visit, as one todo for each file.

import { groupsOf } from '../../lib/base/groups.ts';
import { plural } from '../../lib/text/words.ts';
import { findRemovals, missingRulesAmong } from '../../operations/grounding/former-rules.ts';
import { isDismissed } from '../../operations/outline/dismissals.ts';
import { callerOf } from '../effects/caller.ts';
import { type App, reportError } from '../state/app.ts';
import type { LostRules } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { subjectsOf, type Topic, todoOn } from './topic.ts';

/** Asks git about the known rules that are missing, whenever those or the history change. Returns a stop function. */
export function watchRemovals(app: App): () => void {
  let askedFor = '';
  return app.ui.subscribe(({ snapshot, seen }, before) => {
    if (snapshot === before.snapshot || !snapshot.codebase) return;
    const missing = missingRulesAmong(snapshot, seen);
    const question =
      missing.length > 0 ? [snapshot.codebase.history.commits[0]?.hash, ...missing].join() : '';
    if (question === askedFor) return;
    askedFor = question;
    try {
      app.ui.setState({ removals: findRemovals(callerOf(app), seen) });
    } catch (error) {
      reportError(app, error);
    }
  });
}

export function lostRules({ removals, snapshot }: State): Topic {
  const files = [...groupsOf(removals, ({ rule }) => rule.path)].map(
    ([path, ofFile]): LostRules => ({
      kind: 'lost',
      id: ofFile.map(({ rule }) => rule.id).join(' '),
      title: `${path} has lost ${plural(ofFile.length, 'rule')}`,
      removals: ofFile,
      place: { path, line: ofFile[0]?.rule.lines?.[0] ?? 1 },
    }),
  );
  return {
    words: ['file has lost rules', 'files have lost rules'],
    todos: files.filter((file) => !isDismissed(snapshot, file)).map((file) => todoOn('lost', file)),
    aside: (todos) => plural(subjectsOf(todos, 'lost').flatMap((file) => file.removals).length, 'rule'),
  };
}
