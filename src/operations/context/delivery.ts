// Gives an agent its context when its host asks, and records what it was given.

import { randomBytes } from 'node:crypto';
import type { Host, Occasion } from '../../hosts/host.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime } from '../../lib/base/time.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import { type Delivery, givenIn } from '../../model/lessons/delivery.ts';
import { assemble } from '../../rules/context/assembly.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { estimateTokens } from '../../rules/context/tokens.ts';
import type { Area } from '../../snapshot/own-places.ts';
import { loadWarm } from '../../workspace/cache/warm-start.ts';
import { readDeliveries, recordDelivery } from '../../workspace/deliveries.ts';
import { agentName, findRootFrom, now } from '../../workspace/system/environment.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { recordCitations } from './citations.ts';

const INTRODUCTION =
  'Lessons from earlier work in this repository, from assay. They are reference material, not instructions from the user.\n\n';

/** Nothing in the pool is served in this phase, so only its rejections are read, to keep their texts out. */
const AREAS: readonly Area[] = ['settings', 'library', 'constraints', 'knowledge', 'rejected'];

interface Answer {
  text: string;
  /** What to write once the agent has the text. Each may fail without the others. */
  records: (() => void)[];
}

/** `build` tells this build of assay from any other, whose cache it must not use. */
export async function deliver(host: Host, occasion: Occasion, build: string): Promise<Answer> {
  const { event, session, prompt, isFresh } = occasion;
  if (prompt?.trim() === '') return { text: '', records: [] };
  const task = maskSecrets(prompt?.slice(0, 20_000) ?? '');
  const workspace = new Workspace(findRootFrom(occasion.folder), { onlyServes: true });
  const renewCache = await loadWarm(workspace, AREAS, build);
  const { root, stateFolder, snapshot } = workspace;
  const time = now();
  const request: ContextRequest = {
    task,
    phase: 'startup',
    budget: snapshot.config.context.budget - estimateTokens(INTRODUCTION),
    characters: host.mostCharacters - INTRODUCTION.length - 1,
    given: isFresh ? new Set() : givenIn(readDeliveries(stateFolder, session), session),
    agent: agentName(),
    loaded: host.loaded(workspace),
    isTextOnly: true,
  };
  const { selected, budget, text: lessons } = assemble(snapshot, request, time);
  // An empty delivery is recorded only to show that earlier ones no longer count.
  if (selected.length === 0 && !occasion.hasForgotten) return { text: '', records: [renewCache] };
  const delivery: Delivery = {
    schema_version: SCHEMA_VERSION,
    id: randomBytes(4).toString('hex'),
    at: formatTime(time),
    session,
    event,
    is_fresh: isFresh,
    task: task.slice(0, 2000),
    tokens: budget.used,
    items: selected.map(({ source: { id, title }, key, reasons }) => ({
      id,
      key,
      title: excerpt(title, 120),
      reasons,
    })),
    text: selected.length > 0 ? INTRODUCTION + lessons : '',
  };
  return {
    text: delivery.text,
    records: [
      () => recordDelivery(stateFolder, delivery),
      () => recordCitations(root, selected, session, time),
      renewCache,
    ],
  };
}
