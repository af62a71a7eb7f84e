// The texts that a step writes or removes, in any file format.

import { stringsIn } from '../lib/formats/json.ts';
import { secretsIn } from '../lib/text/secrets.ts';
import type { Step } from '../model/plan/plan.ts';
import { formatOf } from './record-formats.ts';

/** The unescaped strings in a JSON source. Invalid JSON is returned whole. */
function stringsInJson(source: string): string[] {
  try {
    return stringsIn(JSON.parse(source));
  } catch {
    return [source];
  }
}

export function textsInFile(path: string, text: string): string[] {
  if (path.endsWith('.jsonl')) return text.split('\n').flatMap(stringsInJson);
  return path.endsWith('.json') ? stringsInJson(text) : [text];
}

/** Random bytes, as in a skill's picture, often look like a secret. */
const isBinary = (text: string): boolean => text.includes('\0') && text.includes('\ufffd');

export function textsOf(step: Step, side: 'before' | 'after'): string[] {
  if (step.kind === 'append') return side === 'after' ? stringsIn(step.lines) : [];
  if (step.kind === 'file') {
    const content = step[side];
    return content ? textsInFile(step.path, content.text).filter((text) => !isBinary(text)) : [];
  }
  const texts = step.changes.flatMap((change) => stringsIn(change[side]));
  return formatOf(step).holdsJson ? texts.flatMap(stringsInJson) : texts;
}

export function addsSecret(step: Step): boolean {
  const former = textsOf(step, 'before').flatMap(secretsIn);
  return textsOf(step, 'after')
    .flatMap(secretsIn)
    .some((secret) => !former.includes(secret));
}
