import { planFamilyReview } from '../../rules/context/packets.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

/** Records that a person has reviewed an experimental family, or takes that back. */
export const reviewFamily = async (caller: Caller, family: string, isReviewed: boolean): Promise<Change> =>
  changeOf(caller, planFamilyReview(await caller.read(), family, isReviewed, caller.actor));
