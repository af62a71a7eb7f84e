// The generated section of AGENTS.md or CLAUDE.md.

import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { lineEndingOf } from '../../lib/formats/line-endings.ts';
import { findManagedBlock, formatManagedBlock, withManagedBlock } from '../../lib/markdown/managed-blocks.ts';
import { assertNothingOpen } from '../../lib/markdown/parse.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { count, quote } from '../../lib/text/words.ts';
import type { RecordsStep } from '../../model/plan/plan.ts';
import { PHASES } from '../../model/vocabulary.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { containerTextAt } from '../../stores/store.ts';
import { assemble } from '../context/assembly.ts';
import type { ContextRequest } from '../context/request.ts';

export interface AgentFile {
  path: string;
  content: Content | null;
}

const settingsSchema = z.object({
  schema_version: z.literal(SCHEMA_VERSION),
  task: z.string().default(''),
  phase: z.enum(PHASES),
  budget: z.number().nonnegative(),
});

/** Returns the request stored in the file's export. Null if there is none, or it must not be rewritten. */
export const exportedRequest = (file: AgentFile): ContextRequest | null =>
  sectionSettings(file, 'context', settingsSchema);

export function sectionSettings<T>({ content }: AgentFile, name: string, schema: z.ZodType<T>): T | null {
  const settings = findManagedBlock(content?.text ?? '', name)?.settings;
  try {
    return schema.parse(JSON.parse(settings ?? ''));
  } catch {
    return null;
  }
}

/** Plans to set a marked section's body, or to remove it for null. Empty if nothing changes. */
export function sectionSteps(
  { path, content }: AgentFile,
  name: string,
  settings: object,
  body: string | null,
): RecordsStep[] {
  const before = findManagedBlock(content?.text ?? '', name)?.text ?? null;
  if (before === null && body !== null) assertNothingOpen(path, content?.text ?? '');
  const block =
    body === null ? null : formatManagedBlock(name, { schema_version: SCHEMA_VERSION, ...settings }, body);
  const after = block?.replaceAll('\n', lineEndingOf(content?.text ?? '')) ?? null;
  return before === after
    ? []
    : [{ kind: 'records', path, format: 'marked-section', changes: [{ key: name, before, after }] }];
}

const INTRODUCTION =
  '## Lessons from earlier work\n\nassay rewrites this section after every decision, so edit the lessons and not this text.\n\n';

export function exportSteps(
  snapshot: Snapshot,
  file: AgentFile,
  { task: given, phase, budget }: ContextRequest,
  now: number,
): RecordsStep[] {
  // The task is stored in the marker, which is committed with the file.
  const task = maskSecrets(given);
  const room = Math.max(0, budget - estimateTokens(INTRODUCTION));
  // The snapshot has the file as it will be after the decision that refreshes the export.
  const loaded = () => withManagedBlock(containerTextAt(snapshot, file.path), 'context', null);
  const { text } = assemble(snapshot, { task, phase, budget: room, isTextOnly: true, loaded }, now);
  const body = INTRODUCTION + (text || 'There are none yet.\n');
  return sectionSteps(file, 'context', { phase, budget, task: task || undefined }, body);
}

/** Describes an export's settings, with a warning if it includes unreviewed items. */
export function describeExport({ task, phase, budget }: ContextRequest): string {
  const caution =
    phase === 'post-mortem' ? '; this phase includes unreviewed pool entries and transcripts' : '';
  return `${phase}, ${count(budget)} tokens${task ? `, for ${quote(task)}` : ''}${caution}`;
}
