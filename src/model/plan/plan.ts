import * as z from 'zod';
import { type Content, contentSchema, sameContent } from '../../lib/formats/encoding.ts';
import { parserOf } from '../../lib/formats/lenient-fields.ts';
import type { TreeNode, TreeParser } from '../../lib/markdown/tree.ts';
import type { ActionName } from './actions.ts';

export const parseSteps = parserOf(() => {
  const step = z.discriminatedUnion('kind', [
    // Writes a file, or removes it when `after` is null. It must be exactly `before` until then.
    z.object({
      kind: z.literal('file'),
      path: z.string(),
      before: contentSchema.nullable(),
      after: contentSchema.nullable(),
      /** The permissions that the file had, so that an undo brings those back too. */
      mode: z.number().optional(),
      /** The file is a symbolic link, and its text is the target. */
      isLink: z.boolean().optional(),
    }),
    // Changes records in a file that others write too. Only those records must be as expected; null is absent.
    z.object({
      kind: z.literal('records'),
      path: z.string(),
      /** The name of a `RecordFormat`. */
      format: z.string(),
      /** Derived from the rest of the plan, so an undo recomputes it instead of reversing it. */
      isDerived: z.boolean().optional(),
      /** The encoding in which the file was read when the step was planned. */
      encoding: contentSchema.shape.encoding.optional(),
      changes: z.array(z.object({ key: z.string(), before: z.unknown(), after: z.unknown() })),
    }),
    // Appends lines to a log. They are never removed.
    z.object({
      kind: z.literal('append'),
      path: z.string(),
      lines: z.array(z.record(z.string(), z.unknown())),
    }),
  ]);
  return z.array(step);
});

export type Step = ReturnType<typeof parseSteps>[number];
export type FileStep = Extract<Step, { kind: 'file' }>;
export type RecordsStep = Extract<Step, { kind: 'records' }>;
export type AppendStep = Extract<Step, { kind: 'append' }>;
export type RecordChange = RecordsStep['changes'][number];

/** How records are found in, and written back to, one kind of shared file. */
export interface RecordFormat {
  /** Its records are `Stored` JSON sources. */
  holdsJson?: boolean;
  /** For a Markdown file: how it is read, and its nodes as they are meant to be after these changes. */
  markdown?: { parse: TreeParser; meant(text: string, changes: readonly RecordChange[]): TreeNode[] };
  /** Returns a test of whether the file has `value` under `key`, and not `other`. A missing file or record is null. */
  read(text: string | null): (key: string, value: unknown, other: unknown) => boolean;
  write(text: string | null, changes: readonly RecordChange[]): string | null;
}

/** Who acts, how and when. */
export interface Actor {
  name: string;
  via: 'screen' | 'command';
  now: number;
  /** Set when an agent acts. `name` is then the agent's. */
  isAgent?: boolean;
  /** The run of the loop that it is part of. */
  run?: string;
}

/** How a decision was made, as the repository's files record it. */
export const viaOf = ({ via, isAgent }: Actor): string => (isAgent ? 'agent' : via);

export interface Subject {
  id: string;
  title: string;
}

export const subjectOf = ({ id, title }: Subject): Subject => ({ id, title });

export interface Plan {
  /** Only a `decision` can be undone; `background` is the work of agents and hooks. */
  role: 'decision' | 'undo' | 'redo' | 'background';
  action: ActionName;
  /** What was done, in the past tense. */
  summary: string;
  subjects: Subject[];
  /** The decision that an undo or a redo acts on. */
  target?: string;
  /** Preconditions: steps that are checked, but not applied. */
  guards?: (FileStep | RecordsStep)[];
  /** Set if its author typed the text, or picked that one item for the team. Only a person's choice counts. */
  isChosen?: boolean;
  /** Texts that it copies from, which git has or would commit anyway. */
  sources?: string[];
  /** The `@file` imports that it is meant to add. */
  imports?: string[];
  /** For each Markdown file that it writes whole from parts of others: those parts, as they are meant to be read. */
  meant?: ReadonlyMap<string, readonly TreeNode[]>;
  steps: Step[];
}

export const fileStep = (path: string, before: Content | null, after: Content | null): FileStep => ({
  kind: 'file',
  path,
  before,
  after,
});

export const recordsStep = (path: string, format: string, ...changes: RecordChange[]): RecordsStep => ({
  kind: 'records',
  path,
  format,
  changes,
});

export function inverseOf<T extends FileStep | RecordsStep>(step: T): T {
  if (step.kind === 'file') return { ...step, before: step.after, after: step.before };
  const changes = step.changes.map(({ key, before, after }) => ({ key, before: after, after: before }));
  return { ...step, changes };
}

function phaseOf(step: Step): number {
  if (step.kind === 'append') return 3;
  if (step.kind === 'records') return 1;
  return step.after === null ? 2 : 0;
}

function joinChanges(changes: readonly RecordChange[]): RecordChange[] {
  const byKey = new Map<string, RecordChange>();
  for (const change of changes)
    byKey.set(change.key, { ...(byKey.get(change.key) ?? change), after: change.after });
  return [...byKey.values()];
}

function copyOfStep(step: Step): Step {
  if (step.kind === 'append') return { ...step, lines: [...step.lines] };
  return step.kind === 'records' ? { ...step, changes: [...step.changes] } : { ...step };
}

/** Merges the steps on each path, and orders them so that new copies are written before old ones are removed. */
export function normalizeSteps(steps: readonly Step[]): Step[] {
  const joined = new Map<string, Step>();
  for (const step of steps) {
    const key = `${step.kind === 'records' ? step.format : step.kind} ${step.path}`;
    const earlier = joined.get(key);
    if (earlier?.kind === 'file' && step.kind === 'file') earlier.after = step.after;
    else if (earlier?.kind === 'records' && step.kind === 'records')
      for (const change of step.changes) earlier.changes.push(change);
    else if (earlier?.kind === 'append' && step.kind === 'append')
      for (const line of step.lines) earlier.lines.push(line);
    else joined.set(key, copyOfStep(step));
  }
  for (const step of joined.values()) if (step.kind === 'records') step.changes = joinChanges(step.changes);
  return [...joined.values()]
    .filter((step) => step.kind !== 'file' || !sameContent(step.before, step.after))
    .sort((a, b) => phaseOf(a) - phaseOf(b));
}
