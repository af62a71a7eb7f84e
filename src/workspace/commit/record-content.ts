// What a shared file holds after a change of its records, and in which encoding.

import { isUtf8 } from 'node:buffer';
import { naming, Unreadable } from '../../lib/base/errors.ts';
import { escapedUnit } from '../../lib/base/escapes.ts';
import { type Content, canEncode, encode, utf8, withText } from '../../lib/formats/encoding.ts';
import { storedIn } from '../../model/plan/json-records.ts';
import type { RecordChange, RecordsStep } from '../../model/plan/plan.ts';
import { formatOf } from '../../snapshot/record-formats.ts';

/**
 * One damaged byte makes UTF-8 read as Windows-1252. JSON escapes mean the same in both, so new records use those.
 * A record that came out of such a file goes back with the bytes that it had.
 */
function withEscapes(changes: readonly RecordChange[]): RecordChange[] {
  const present = new Set(changes.flatMap(({ before }) => storedIn(before).map(({ text }) => text)));
  const wasRead = (content: Content) =>
    present.has(content.text) || (canEncode(content) && isUtf8(encode(content)));
  const escaped = (text: string) =>
    wasRead({ text, encoding: 'windows-1252' }) ? text : text.replace(/[\u0080-\uffff]/g, escapedUnit);
  return changes.map((change) => ({
    ...change,
    after: storedIn(change.after).map(({ at, text }) => ({ at, text: escaped(text) })),
  }));
}

export function contentAfter(step: RecordsStep, found: Content | null): Content | null {
  const isAscii = found?.encoding === 'utf-8' && !/[\u0080-\uffff]/.test(found.text);
  const content =
    found && isAscii && step.encoding === 'windows-1252' ? { ...found, encoding: step.encoding } : found;
  const format = formatOf(step);
  const mayBeDamaged = format.holdsJson && content?.encoding === 'windows-1252';
  const text = format.write(content?.text ?? null, mayBeDamaged ? withEscapes(step.changes) : step.changes);
  if (text === null) return null;
  if (!content || !(format.keepsEncoding || mayBeDamaged || content.bytes)) return utf8(text);
  return naming(step.path, () => {
    if (!canEncode({ text, encoding: content.encoding }))
      throw new Unreadable('is in Windows-1252, which lacks a character of the new text. Save it as UTF-8.');
    return withText(content, text);
  });
}
