import { SCHEMA_VERSION } from '../lib/base/limits.ts';
import { isObject, toNumber } from '../lib/formats/lenient-fields.ts';

/** The latest version that any of these blocks has, if that is later than ours. */
export function newerVersionAmong(blocks: readonly unknown[]): number | null {
  let newest = SCHEMA_VERSION;
  for (const each of blocks)
    if (isObject(each)) newest = Math.max(newest, toNumber(each.schema_version) ?? 0);
  return newest > SCHEMA_VERSION ? newest : null;
}
