import { assemble } from '../../rules/context/assembly.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { TEXT_AREAS } from '../../snapshot/own-places.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { agentName } from '../../workspace/system/environment.ts';
import type { Caller } from '../caller.ts';

/** Fills a request's missing fields from an earlier request, or else the defaults. */
export const completeRequest = (
  { config }: Snapshot,
  given: Partial<ContextRequest>,
  earlier?: ContextRequest | null,
): ContextRequest => ({
  task: given.task ?? earlier?.task ?? '',
  files: given.files,
  isStart: given.isStart,
  namesLikely: true,
  agent: given.agent ?? agentName(),
  phase: given.phase ?? earlier?.phase ?? 'startup',
  budget: given.budget ?? earlier?.budget ?? config.context.budget,
});

export async function assembleContext(caller: Caller, given: Partial<ContextRequest>) {
  const snapshot = await caller.read(...TEXT_AREAS).then(() => caller.checkAgainstCode({ onlyDead: true }));
  const request = completeRequest(snapshot, given);
  return { request, assembly: assemble(snapshot, request, caller.actor.now) };
}
