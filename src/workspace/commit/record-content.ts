// Reads and rewrites a shared file for a records step.

import { isUtf8 } from 'node:buffer';
import { Refusal, refusingUnreadable } from '../../lib/base/errors.ts';
import {
  type Content,
  decodeAsLegacy,
  encode,
  encodingFaults,
  utf8,
  withText,
} from '../../lib/formats/encoding.ts';
import { stringsIn } from '../../lib/formats/json.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import type { RecordsStep } from '../../model/plan/plan.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import { tryOr } from '../system/disk.ts';

/** Whether a text is UTF-8 that an earlier release misread as Windows-1252, such as "Ã©" for "é". */
const isMisread = (text: string): boolean =>
  /[^\0-~]/.test(text) && tryOr(() => isUtf8(encode({ text, encoding: 'windows-1252' })), false);

/** Returns the file in the encoding that the step was planned in. That differs only for an earlier release's steps. */
export function asReadBy(step: RecordsStep, file: Content): Content {
  if (step.encoding || file.bytes === undefined) return decodeAsLegacy(file, step.encoding);
  // Most formats did not record the encoding, so infer it: the step's texts are misread, or match only that way.
  const guessed = decodeAsLegacy(file, 'windows-1252');
  const isOnlyInGuess = (text: string) => guessed.text.includes(text) && !file.text.includes(text);
  return stringsIn(step.changes).some((text) => isMisread(text) || isOnlyInGuess(text)) ? guessed : file;
}

const invalidLinesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.includes('\ufffd'));

/** A file keeps its encoding, unless it is one of `ao`'s, which reads only UTF-8. */
export function contentAfter(step: RecordsStep, file: Content | null): Content | null {
  const content = file && asReadBy(step, file);
  const format = formatOf(step);
  const text = format.write(content?.text ?? null, step.changes);
  // An undo could not restore invalid bytes, as a step contains only text.
  const kept = new Set(invalidLinesOf(text ?? ''));
  if (content?.bytes && !invalidLinesOf(content.text).every((line) => kept.has(line)))
    throw new Refusal(
      `Nothing was changed, as no undo could bring an invalid byte back. Open the file itself: ${step.path} ${encodingFaults(content)[0]}`,
    );
  if (text === null) return null;
  const isReadByAo = step.path.startsWith(`${AGENTS_FOLDER}/`) && !format.markdown;
  if (!content || (isReadByAo && !file.bytes)) return utf8(text);
  return refusingUnreadable(step.path, () => withText(content, text));
}
