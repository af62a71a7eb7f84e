import { Refusal } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';

/** The reasons a person can give, in menu order, each with its wording. */
export const PERSON_REASONS = {
  vague: 'too vague',
  wrong: 'wrong',
  duplicate: 'a duplicate',
  outdated: 'outdated',
  sensitive: 'sensitive',
  other: 'other',
} as const;

export interface Reason {
  code: string;
  detail: string;
}

export type Intent =
  | { verb: 'approve' | 'object' | 'keep'; note?: string }
  | { verb: 'stage' | 'promote' | 'restore' | 'activate' | 'retire' | 'split' }
  | { verb: 'reject'; reason: Reason }
  | { verb: 'edit'; text: string };

export type Verb = Intent['verb'];

export const PAST_TENSE: Record<Verb, string> = {
  approve: 'Approved',
  object: 'Objected to',
  keep: 'Kept',
  stage: 'Staged',
  promote: 'Promoted',
  restore: 'Restored',
  activate: 'Activated',
  retire: 'Retired',
  reject: 'Rejected',
  edit: 'Edited',
  split: 'Split',
};

const isPersonReason = (code: string): code is keyof typeof PERSON_REASONS =>
  Object.hasOwn(PERSON_REASONS, code);

/** Reads `wrong`, `wrong: the port is 8443`, or any other words, which get the code `other`. */
export function parseReason(text: string): Reason {
  const [, code = '', detail = ''] = /^\s*(\w+)\s*(?::(.*))?$/s.exec(text) ?? [];
  if (isPersonReason(code.toLowerCase())) return { code: code.toLowerCase(), detail: detail.trim() };
  return { code: 'other', detail: text.trim() };
}

export function describeReason({ code, detail }: Reason): string {
  const wording = isPersonReason(code) ? PERSON_REASONS[code] : code.replaceAll('_', ' ');
  if (detail === '' || detail === wording) return wording;
  return code === 'other' || code === '' ? detail : `${wording}: ${detail}`;
}

export function checkIntent(intent: Intent): void {
  if (intent.verb === 'reject' && intent.reason.code === 'other' && intent.reason.detail === '') {
    throw new Refusal(
      'A rejection needs a reason. Give a few words, or one of vague, wrong, duplicate, outdated, sensitive.',
    );
  }
  if (intent.verb === 'edit' && intent.text.trim() === '') {
    throw new Refusal('The new text is empty, so nothing was changed. To remove a lesson, reject it.');
  }
  const note = intent.verb === 'reject' ? describeReason(intent.reason) : 'note' in intent ? intent.note : '';
  const bytes = Buffer.byteLength(note ?? '');
  if (bytes > LIMITS.noteBytes) {
    throw new Refusal(`The note is ${bytes} bytes long, over the limit of ${LIMITS.noteBytes}. Shorten it.`);
  }
}
