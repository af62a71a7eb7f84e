// Answers an agent's own requests, with the same gates as a hook.

import { Refusal } from '../../lib/base/errors.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { eligibilityIn } from '../../rules/context/eligibility.ts';
import { renderWithin } from '../../rules/context/rendering.ts';
import { floorFor } from '../../rules/learn/records.ts';
import { MAX_TASK_LENGTH } from '../../rules/retrieval/task.ts';
import { sourcesOf } from '../../snapshot/snapshot.ts';
import { agentName } from '../../workspace/system/environment.ts';
import type { Caller } from '../caller.ts';
import { fromRoot } from '../review/item-lookup.ts';
import { completeRequest } from './assembly.ts';
import { INTRODUCTION } from './moments.ts';
import { type DeliveryInfo, deliveryWrites } from './records.ts';

const MAX_RESULTS = 8;
const MAX_OPENED_TOKENS = 5000;
const MINUTE = 60_000;

/** Rounds the time down, so that the eligibility cache stays valid for a minute. */
const minuteOf = ({ actor }: Caller) => actor.now - (actor.now % MINUTE);

export function findLessons(
  caller: Caller,
  occasion: DeliveryInfo,
  { task = '', path }: { task?: string; path?: string },
) {
  const { snapshot, workspace, actor } = caller;
  if (task.trim() === '' && !path) throw new Refusal('Give a task, or the path of a file.');
  const query = task.trim()
    ? { task: maskSecrets(task.slice(0, MAX_TASK_LENGTH)) }
    : { task: '', files: [fromRoot(workspace.root, path ?? '')] };
  const request = {
    ...completeRequest(snapshot, query),
    maxItems: MAX_RESULTS,
    namesLikely: false,
    isTextOnly: true,
  };
  const { selected, text: lessons } = assemble(snapshot, request, minuteOf(caller));
  if (lessons === '') return { text: 'No lesson bears on that.', records: [] };
  const text = INTRODUCTION + lessons;
  return { text, records: deliveryWrites(workspace, occasion, query, { selected, text }, actor.now) };
}

export function openLesson(caller: Caller, occasion: DeliveryInfo, name: string) {
  const { snapshot, workspace, actor } = caller;
  const shared = sourcesOf(snapshot).filter(({ scope }) => scope === 'team');
  const { id } = resolveId(shared, name, 'Search for lessons to get their ids.');
  const floor = floorFor(snapshot, agentName());
  const { eligible, barred, faultOf } = eligibilityIn(snapshot, 'startup', floor, minuteOf(caller), false);
  const exclusion = barred.find(({ source }) => source.id === id);
  // A rule, which the host loads anyway, can be opened to propose a change to it.
  const source = exclusion?.code === 'host' ? exclusion.source : eligible.find((each) => each.id === id);
  const fault = source ? faultOf(source) : exclusion;
  if (!source || fault) throw new Refusal(`${id} is not given to agents: ${fault?.cause}.`);
  const rendering = renderWithin(source, MAX_OPENED_TOKENS, new Map());
  const selected = [
    { ...rendering, source, key: `${id} opened`, relevance: null, reasons: ['the agent opened it'] },
  ];
  const text = INTRODUCTION + rendering.text.trimEnd();
  return { text, records: deliveryWrites(workspace, occasion, { task: '' }, { selected, text }, actor.now) };
}
