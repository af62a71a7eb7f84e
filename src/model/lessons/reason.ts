/** The reasons a person can give, in menu order, each with its wording. */
export const PERSON_REASONS = {
  vague: 'too vague',
  wrong: 'wrong',
  duplicate: 'a duplicate',
  outdated: 'outdated',
  sensitive: 'sensitive',
  other: 'other',
  not_lesson: 'not a lesson',
  other_project: "another project's",
} as const;

/** The suffix of a reason's detail when the item was superseded by its opposite, not by a duplicate. */
export const LOST_A_CONFLICT = ', which it contradicts';

export interface Reason {
  code: string;
  detail: string;
}

const isPersonReason = (code: string): code is keyof typeof PERSON_REASONS =>
  Object.hasOwn(PERSON_REASONS, code);

/** Reads `wrong`, `wrong: the port is 8443`, or any other words, which get the code `other`. */
export function parseReason(text: string): Reason {
  const [, code = '', detail = ''] = /^\s*(\w+)\s*(?::(.*))?$/s.exec(text) ?? [];
  const whole = text.trim().toLowerCase();
  const worded = Object.entries(PERSON_REASONS).find(([, wording]) => wording === whole)?.[0];
  if (worded?.includes('_')) return { code: worded, detail: '' };
  if (isPersonReason(code.toLowerCase())) return { code: code.toLowerCase(), detail: detail.trim() };
  return { code: 'other', detail: text.trim() };
}

export function describeReason({ code, detail }: Reason): string {
  const wording = isPersonReason(code) ? PERSON_REASONS[code] : code.replaceAll('_', ' ');
  if (detail === '' || detail === wording) return wording;
  return code === 'other' || code === '' ? detail : `${wording}: ${detail}`;
}

export const WAS_MERGED = ', into which it was merged';
