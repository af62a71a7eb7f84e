// docs/config.schema.json is generated from this file.

import * as z from 'zod';
import { lazy } from '../lib/base/memo.ts';
import { type ConfigSection, DEFAULT_SETTINGS, SHAPES } from './config.ts';
import { CONFIDENCES } from './vocabulary.ts';

/** The schemas by section and key. Lazy, since most repositories have no config. */
export const settingSchemas = lazy(() => {
  const fraction = z.number({ error: 'must be a number from 0 to 1' }).min(0).max(1);
  const positive = z.number({ error: 'must be a number above 0' }).positive();
  const yesOrNo = z.boolean({ error: 'must be true or false' });
  const confidence = z.enum(CONFIDENCES, { error: `must be one of ${CONFIDENCES.join(', ')}` });
  const patterns = z.array(
    z.string({ error: 'must be a pattern, in quotes' }).max(200, { error: 'is too long for a pattern' }),
    { error: 'must be a list of patterns, as in ["docs/rules/*.md"]' },
  );
  const readable = patterns.refine(
    (globs) => !globs.some((glob) => /[\w*]\.(?!mdc?$|markdown$|txt$|jsonl$)\w+$/i.test(glob)),
    'can only name Markdown, text and JSON Lines files',
  );
  // Of the other settings, one whose default is under 1 is a fraction, and the rest are above 0.
  const special: Record<string, z.ZodType> = {
    silver_hours: z.number({ error: 'must be a number of hours' }).min(0, { error: 'must not be negative' }),
    paperclip: yesOrNo,
    required: yesOrNo,
    read: yesOrNo,
    stop_edits: yesOrNo,
    floor: confidence,
    exclude: patterns,
    ...Object.fromEntries(SHAPES.map((key) => [key, readable])),
    floors: z.record(z.string(), confidence, { error: 'must give a confidence for each agent' }),
    test_command: z
      .string({ error: 'must be a command, in quotes' })
      .trim()
      .min(1, { error: 'must not be empty' }),
  };

  const sectionOf = (defaults: object): Record<string, z.ZodType> =>
    Object.fromEntries(
      Object.entries(defaults).map(([key, value]) => [
        key,
        special[key] ?? (value < 1 ? fraction : positive),
      ]),
    );
  return new Map(
    Object.entries(DEFAULT_SETTINGS).map(([name, defaults]) => [name as ConfigSection, sectionOf(defaults)]),
  );
});
