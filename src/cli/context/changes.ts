import { pinLessons, reviewFamily, switchClass } from '../../operations/context/choices.ts';
import { exportContext } from '../../operations/context/exports.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import { carryOut } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';

export async function exportToFile(invocation: Invocation, options: Parameters<typeof exportContext>[1]) {
  const change = await exportContext(invocation, options);
  const report = await carryOut(invocation, change);
  return { ...report, json: () => ({ ...report.json(), warnings: change.warnings }) };
}

export const markFamily = async (
  invocation: Invocation,
  family: string,
  { withdraw }: { withdraw?: boolean },
) => carryOut(invocation, await reviewFamily(invocation, family, !withdraw));

export const pin = (pins: boolean) => async (invocation: Invocation, names: string[]) =>
  carryOut(invocation, pinLessons(invocation, await findItems(invocation, 'library', names), pins));

export const turn = (isOn: boolean) => async (invocation: Invocation, name: string) =>
  carryOut(invocation, await switchClass(invocation, name, isOn));
