// For each kind of step: how to tell where it stands on disk, and how to carry it out.

import fs from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { Conflict, Refusal, Unreadable } from '../../lib/base/errors.ts';
import { escapedUnit } from '../../lib/base/escapes.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import {
  type Content,
  detectUtf16,
  encode,
  isMisreadUtf8,
  sameContent,
  utf8,
} from '../../lib/formats/encoding.ts';
import { CONSTRAINT_INDEX, POOL, POOL_FOLDERS, WORK_QUEUE } from '../../model/paths.ts';
import { storedIn } from '../../model/plan/json-records.ts';
import type { AppendStep, FileStep, RecordsStep } from '../../model/plan/plan.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import { isMissing, readFile, withOpenFile, writeAtomically } from '../system/disk.ts';
import { rewriteInPlace } from './queue-file.ts';

export type ChangeStep = FileStep | RecordsStep;

interface Inspection {
  state: 'ready' | 'done' | 'conflict';
  content: Content | null;
  mode: number | undefined;
  stats?: fs.Stats;
}

function stateOf(step: ChangeStep, content: Content | null): Inspection['state'] {
  if (step.kind === 'file') {
    if (sameContent(content, step.before)) return 'ready';
    return sameContent(content, step.after) ? 'done' : 'conflict';
  }
  const holds = formatOf(step).read(content?.text ?? null);
  if (step.changes.every(({ key, before }) => holds(key, before))) return 'ready';
  return step.changes.every(({ key, after }) => holds(key, after)) ? 'done' : 'conflict';
}

export function inspect(root: string, step: ChangeStep): Inspection & { fault?: string } {
  try {
    const file = readFile(resolve(root, step.path), LIMITS.sharedFileBytes);
    const content = file?.content ?? null;
    return {
      state: stateOf(step, content),
      content,
      stats: file?.stats,
      mode: file ? file.stats.mode & 0o777 : undefined,
    };
  } catch (error) {
    if (error instanceof Unreadable)
      return { state: 'conflict', content: null, mode: undefined, fault: error.message };
    throw error;
  }
}

/** The step's precondition. */
export function expectReady(root: string, step: ChangeStep): Inspection {
  const found = inspect(root, step);
  if (found.fault) throw new Refusal(`${step.path} ${found.fault}`);
  if (found.state === 'ready') return found;
  const isUnexpected = step.kind === 'file' && step.before === null;
  const what = found.content === null ? 'has gone' : isUnexpected ? 'has appeared' : 'has changed';
  throw new Conflict(step.path, `${step.path} ${what}`);
}

/** Only its owner may read what `ao` keeps so, or what lies outside the repository. */
const modeForNew = (path: string) =>
  path.startsWith(`${POOL}/`) || path === CONSTRAINT_INDEX || isAbsolute(path) ? 0o600 : undefined;

/** `ao` fails to move an entry when the target folder is missing, so a pool always gets all four. */
export function createPoolFolders(root: string): void {
  fs.mkdirSync(dirname(join(root, POOL)), { recursive: true });
  for (const folder of POOL_FOLDERS) fs.mkdirSync(join(root, POOL, folder), { recursive: true, mode: 0o700 });
}

/** Files that `ao` reads become plain UTF-8. Someone's own Markdown keeps its encoding. */
function withRecords(step: RecordsStep, content: Content | null): Content | null {
  const [format, { changes }] = [formatOf(step), step];
  // One damaged byte makes UTF-8 read as Windows-1252. Every other byte must stay, so what we add is escaped.
  const isBytewise = format.holdsJson && content?.encoding === 'windows-1252';
  const present = isBytewise
    ? new Set(changes.flatMap(({ before }) => storedIn(before).map(({ text }) => text)))
    : null;
  const escaped = (text: string) =>
    present?.has(text) || isMisreadUtf8(text) ? text : text.replace(/[\u0080-\uffff]/g, escapedUnit);
  const own = isBytewise
    ? changes.map((change) => ({
        ...change,
        after: storedIn(change.after).map(({ at, text }) => ({ at, text: escaped(text) })),
      }))
    : changes;
  const text = format.write(content?.text ?? null, own);
  const keepsEncoding = isBytewise || format.keepsEncoding;
  return text === null ? null : { text, encoding: (keepsEncoding && content?.encoding) || 'utf-8' };
}

/** Other programs append to JSON Lines without a lock. What reaches the old file while we replace it is carried over. */
export function applyChange(root: string, step: ChangeStep, planId: string): void {
  const path = resolve(root, step.path);
  if (step.kind !== 'records' || step.format !== 'json-lines' || !fs.existsSync(path))
    return void replace(root, step, planId);
  const queue = step.path === WORK_QUEUE ? (expectReady(root, step).content ?? utf8('')) : null;
  // No other tool reads or appends to a queue in UTF-16, so that is simply replaced by one in UTF-8.
  if (queue && !queue.encoding.startsWith('utf-16')) {
    rewriteInPlace(
      path,
      encode(queue),
      encode({ ...queue, text: withRecords(step, queue)?.text ?? '' }),
      planId,
    );
    return;
  }
  withOpenFile(path, 'r', undefined, (old) => {
    const { content, stats } = replace(root, step, planId);
    const late = fs
      .readFileSync(old)
      .subarray(
        content && stats?.ino === fs.fstatSync(old).ino ? encode(content).length : Number.POSITIVE_INFINITY,
      );
    appendLines(path, late.toString().split(/\r?\n/).filter(Boolean), { isDurable: true });
  });
}

function replace(root: string, step: ChangeStep, planId: string): Inspection {
  const path = resolve(root, step.path);
  const found = expectReady(root, step);
  const after = step.kind === 'file' ? step.after : withRecords(step, found.content);
  if (after) {
    const formerMode = step.kind === 'file' ? step.mode : undefined;
    writeAtomically(path, encode(after), found.mode ?? formerMode ?? modeForNew(step.path), planId);
    return found;
  }
  try {
    fs.unlinkSync(path);
  } catch (error) {
    throw isMissing(error) ? new Conflict(step.path, `${step.path} has gone`) : error;
  }
  return found;
}

const linesOf = (step: AppendStep, planId: string): string[] =>
  step.lines.map((line) => JSON.stringify({ ...line, plan: planId }));

/** The step's lines that the log does not hold yet. */
export function missingLines(root: string, step: AppendStep, planId: string): string[] {
  const text = readFile(resolve(root, step.path), Number.POSITIVE_INFINITY)?.content.text ?? '';
  const present = new Set(text.split(/\r?\n/).filter((line) => line.includes(planId)));
  return linesOf(step, planId).filter((line) => !present.has(line));
}

/** Appends in the log's own encoding, starting on a fresh line. */
export function appendLines(
  path: string,
  lines: readonly string[],
  { mode, isDurable }: { mode?: number; isDurable?: boolean } = {},
): void {
  if (lines.length === 0) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  withOpenFile(path, 'a+', mode, (descriptor) => {
    const { size } = fs.fstatSync(descriptor);
    const bytesAt = (position: number, length: number) => {
      const bytes = Buffer.alloc(length);
      return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, Math.max(0, position)));
    };
    const wide = detectUtf16(bytesAt(0, 4));
    const inLogEncoding = (text: string) =>
      encode({ text, encoding: wide ? (wide.startsWith('utf-16le') ? 'utf-16le' : 'utf-16be') : 'utf-8' });
    const newline = inLogEncoding('\n');
    const isFresh = size === 0 || bytesAt(size - newline.length, newline.length).equals(newline);
    fs.writeFileSync(descriptor, inLogEncoding(`${isFresh ? '' : '\n'}${lines.join('\n')}\n`));
    if (isDurable) fs.fsyncSync(descriptor);
  });
}

export function applyAppend(root: string, step: AppendStep, planId: string, isResumed: boolean): void {
  const lines = isResumed ? missingLines(root, step, planId) : linesOf(step, planId);
  appendLines(resolve(root, step.path), lines, { mode: modeForNew(step.path), isDurable: true });
}
