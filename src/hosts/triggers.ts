// What makes a host load a rule file later than at the start.

import { toText } from '../lib/formats/lenient-fields.ts';

export type Trigger = { on: 'files'; globs: string } | { on: 'description' | 'mention' };

/** Reads a rule file's front matter. Null means that the file is always loaded. */
export type TriggerRule = (fields: Record<string, unknown>) => Trigger | null;

export const BY_DESCRIPTION: Trigger = { on: 'description' };
export const BY_MENTION: Trigger = { on: 'mention' };

/** Parses globs from a list or a comma-separated string, keeping commas in braces. Null if there are none. */
export function byGlobs(value: unknown): Extract<Trigger, { on: 'files' }> | null {
  const globs = [value]
    .flat()
    .map(toText)
    .join(', ')
    .replace(/["']/g, '')
    .replace(/,\s*(?![^{]*\})/g, ', ')
    .trim();
  return globs ? { on: 'files', globs } : null;
}

/** Worded to follow the host's name. */
export function describeTrigger(trigger: Trigger): string {
  if (trigger.on === 'files') return `for ${trigger.globs}`;
  return trigger.on === 'mention' ? 'only when mentioned' : 'when the model picks it by its description';
}

/** Worded to follow the file's path. */
export const describeWait = (trigger: Trigger): string =>
  `comes later, ${trigger.on === 'files' ? `when a file in ${trigger.globs} is read` : describeTrigger(trigger)}`;
