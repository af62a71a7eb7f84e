import { resolve } from 'node:path';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { describeAlert, holdingAlertsOf } from '../../rules/alerts/alerts.ts';
import { flaggedRefusal } from '../../rules/review/authority.ts';
import { planInstruction } from '../../rules/review/instruction.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { exists } from '../../workspace/system/disk.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { askAlways, askInApp } from '../questions.ts';
import { fromRoot } from './item-lookup.ts';

/** Promotes an item into an instruction file. Every agent of that tool gets the file, so alerts are confirmed first. */
export async function promoteIntoFile(
  caller: Caller,
  item: Knowledge,
  file: string,
  heading: string,
): Promise<Change> {
  const analysis = await caller.analysisForQuestion();
  const { snapshot, actor, workspace } = caller;
  const { rule, ...plan } = planInstruction(
    snapshot,
    item,
    fromRoot(workspace.root, file),
    heading,
    actor,
    (path) => exists(resolve(workspace.root, path)),
  );
  const flags = isVouchedFor(item) ? [] : holdingAlertsOf(item, { snapshot, analysis, now: actor.now });
  if (actor.isAgent && flags.length > 0) throw flaggedRefusal(item, flags, actor);
  const lines = flags.map(describeAlert);
  return changeOf(caller, plan, {
    questions: [...askAlways('flags', lines), ...askInApp('preview', rule.split('\n'))],
  });
}
