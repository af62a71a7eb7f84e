// Reads the user's conversations with agents about this repository.

import { isDeepStrictEqual } from 'node:util';
import { unreadClientsOn } from '../../hosts/readers.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { toBoolean } from '../../lib/formats/lenient-fields.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { Conversations } from '../../model/conversations/digest.ts';
import type { Answered } from '../../model/conversations/messages.ts';
import type { Actor } from '../../model/plan/plan.ts';
import { candidatesIn } from '../../rules/constraints/suggested-drafts.ts';
import { caveatsOf } from '../../rules/conversations/caveats.ts';
import { conversationsOf } from '../../rules/conversations/families.ts';
import { withFoundLessons } from '../../rules/conversations/messages.ts';
import { canReplay, type Replay, replayOf } from '../../rules/detectors/replay.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import {
  digestFileOf,
  type Kept,
  readDigests,
  saveDigests,
} from '../../workspace/conversations/digest-file.ts';
import { answeredFileOf, readAnswered } from '../../workspace/conversations/messages.ts';
import { replay } from '../../workspace/conversations/replay.ts';
import { scan } from '../../workspace/conversations/scan.ts';
import { recentProjectFiles } from '../../workspace/project/files.ts';
import { removeIfPresent } from '../../workspace/system/disk.ts';
import { sampleHomeOf } from '../../workspace/system/environment.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const isSwitchedOff = ({ config }: Snapshot): boolean =>
  !config.conversations.read || toBoolean(process.env.ASSAY_CONVERSATIONS) === false;

export function whyNotRead(snapshot: Snapshot, { isAgent }: Pick<Actor, 'isAgent'>): string | null {
  if (isAgent)
    return 'Conversations are personal, so they are not shown to an agent. A person sees them in `assay`, or with this command in a terminal of their own.';
  if (isSwitchedOff(snapshot))
    return `Reading conversations is turned off by ${snapshot.config.conversations.read ? 'ASSAY_CONVERSATIONS=0' : 'the setting conversations.read'}, and nothing of them is kept.`;
  return snapshot.config.invalidSections.includes('conversations')
    ? 'Conversations are not read while their setting is wrong. `assay doctor` names it.'
    : null;
}

const summaryOf = memoizeWithArgs(
  (
    { digests }: Kept,
    notes: string,
    suggestedChecks: Conversations['suggestedChecks'],
    { lessons }: Answered,
  ): Conversations => ({
    all: conversationsOf(digests.map((digest) => withFoundLessons(digest, lessons))),
    caveats: [...caveatsOf(digests), ...notes.split('\n').filter(Boolean)],
    suggestedChecks,
  }),
);

const NO_CHECKS: Conversations['suggestedChecks'] = new Map();
let lastChecks = NO_CHECKS;

/** The same map while it has the same content, so that a decision on another rule does not ground the items anew. */
function suggestedChecksIn({ root, snapshot }: Workspace): Conversations['suggestedChecks'] {
  const candidates = candidatesIn(snapshot.lessons, recentProjectFiles(root));
  const checks = new Map(candidates.map(({ source, check }) => [source.id, check]));
  if (!isDeepStrictEqual(checks, lastChecks)) lastChecks = checks;
  return lastChecks;
}

/** Reads what is new into the workspace's snapshot. Where reading is turned off, it drops what was kept. */
export async function readConversations(
  workspace: Workspace,
  actor: Pick<Actor, 'isAgent'>,
  options: JobOptions = {},
): Promise<void> {
  const { root, layout, snapshot } = workspace;
  const machine = machineAt(root);
  const path = digestFileOf(layout.personalFolder, machine);
  let conversations: Conversations | null = null;
  const answeredPath = answeredFileOf(layout.personalFolder, machine);
  if (isSwitchedOff(snapshot)) [path, answeredPath].forEach(removeIfPresent);
  else if (!whyNotRead(snapshot, actor)) {
    const before = readDigests(path);
    const homes = [machine, { ...machine, home: sampleHomeOf(root), env: {} }];
    const { kept: scanned, faults } = await runJob(scan(machine, homes, before), options);
    const suggestedChecks = scanned.digests.length > 0 ? suggestedChecksIn(workspace) : NO_CHECKS;
    const checks = [...suggestedChecks.values(), ...snapshot.constraints.filter(canReplay)];
    const digests = await runJob(replay(machine, scanned.digests, checks), options);
    const kept = digests === scanned.digests ? scanned : { ...scanned, digests };
    if (kept !== before) saveDigests(path, kept);
    const summary = summaryOf(
      kept,
      [
        ...faults,
        ...unreadClientsOn(machine).map((name) => `The conversations of ${name} are not read.`),
      ].join('\n'),
      suggestedChecks,
      readAnswered(answeredPath),
    );
    conversations = summary.all.length + summary.caveats.length > 0 ? summary : null;
  }
  if (conversations !== workspace.snapshot.conversations) await workspace.useConversations(conversations);
}

/** Replays the conversations that were read against one check, and keeps nothing. */
export async function replayConversations(
  { root, snapshot }: Workspace,
  check: Check,
  options: JobOptions,
): Promise<Replay | null> {
  const { conversations } = snapshot;
  if (!conversations || !canReplay(check)) return null;
  const known = conversations.all.flatMap(({ digests }) => digests);
  const digests = await runJob(replay(machineAt(root), known, [check]), options);
  return replayOf(
    digests === known ? conversations : { ...conversations, all: conversationsOf(digests) },
    check,
  );
}
