// One client's connection: it watches the workspace, and runs one call at a time.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, Refusal } from '../lib/base/errors.ts';
import type { Caller } from '../operations/caller.ts';
import type { Change } from '../operations/change.ts';
import { commitChange } from '../operations/completion.ts';
import { analyzeWorkspace } from '../operations/relations/analysis.ts';
import { warmCaches } from '../rules/context/preparation.ts';
import { ALL_AREAS } from '../snapshot/own-places.ts';
import { sourcesOf } from '../snapshot/snapshot.ts';
import { watchWorkspace } from '../workspace/load/watcher.ts';
import { actorFor } from '../workspace/system/actor.ts';
import { checkoutStampOf } from '../workspace/system/machine.ts';
import { inSlices } from '../workspace/system/slices.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Logs to standard error, as the protocol uses standard output. */
export const logError = (error: unknown): void => void process.stderr.write(`assay: ${messageOf(error)}\n`);

function callerFor(workspace: Workspace, agent: string): Caller {
  const current = async () => workspace.snapshot;
  return {
    workspace,
    actor: actorFor('command', workspace.root, agent),
    get snapshot() {
      return workspace.snapshot;
    },
    read: current,
    checkAgainstCode: current,
    analyze: () => analyzeWorkspace(workspace),
    analysisForQuestion: () => analyzeWorkspace(workspace),
  };
}

export function openSession(workspace: Workspace) {
  let queue: Promise<unknown> = workspace
    .recover()
    .then(() => workspace.load(ALL_AREAS))
    .then(() => inSlices(sourcesOf(workspace.snapshot), warmCaches))
    .then(() => workspace.index.save())
    .catch(logError);
  let checkedStamp: string | null = null;
  function enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }
  const watcher = watchWorkspace(workspace, (update) => enqueue(update).catch(logError));
  return {
    close: watcher.stop,
    call: <T>(agent: string, work: (caller: Caller) => Promise<T> | T): Promise<T> =>
      enqueue(async () => {
        // The watcher's event for a file written just before the call can arrive just after it.
        await nextTurn();
        await watcher.catchUp();
        const stamp = checkoutStampOf(workspace.root);
        if (stamp !== checkedStamp) await workspace.checkAgainstCode();
        checkedStamp = stamp;
        return work(callerFor(workspace, agent));
      }),
  };
}

/** Commits a change, or refuses it if it has a question that needs a person's answer. */
export async function commitForClient({ workspace }: Caller, change: Change): Promise<string> {
  const question = change.questions.find(({ refusal }) => refusal !== null);
  if (question) throw new Refusal(`Only a person can decide that: ${question.lines.join(' ')}`);
  if (!change.isNeedless) await commitChange(workspace, change, {});
  return [change.plan.summary, ...change.warnings].join('\n');
}
