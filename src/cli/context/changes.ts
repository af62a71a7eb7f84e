import { exportContext } from '../../operations/context/exports.ts';
import { reviewFamily } from '../../operations/context/families.ts';
import { carryOut } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';

export const exportToFile = async (invocation: Invocation, options: Parameters<typeof exportContext>[1]) =>
  carryOut(invocation, await exportContext(invocation, options));

export const markFamily = async (
  invocation: Invocation,
  family: string,
  { withdraw }: { withdraw?: boolean },
) => carryOut(invocation, await reviewFamily(invocation, family, !withdraw));
