/** The gravest first. */
export const FLAG_NAMES = [
  'secret',
  'injection',
  'hidden-text',
  'conflict',
  'rejected-before',
  'duplicate',
  'missing-file',
  'stale',
] as const;
export type FlagName = (typeof FLAG_NAMES)[number];
