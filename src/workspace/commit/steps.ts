// Checks a step against the disk, and applies it.

import fs from 'node:fs';
import { dirname, isAbsolute, posix, resolve } from 'node:path';
import { ChangedOnDisk, Refusal, Unreadable } from '../../lib/base/errors.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { type Content, encode, sameContent, utf8, withText } from '../../lib/formats/encoding.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { AGENTS_FOLDER, WORK_QUEUE } from '../../model/paths.ts';
import type { FileStep, RecordsStep } from '../../model/plan/plan.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import { isLink } from '../system/confinement.ts';
import { isMissing, makeFolder, readFile, tryOr, withOpenFile, writeAtomically } from '../system/disk.ts';
import { appendLines, modeForNew } from './appends.ts';
import { rewriteInPlace } from './queue-file.ts';
import { asReadBy, contentAfter } from './record-content.ts';

export type ChangeStep = FileStep | RecordsStep;

interface Inspection {
  state: 'ready' | 'done' | 'conflict';
  content: Content | null;
  mode?: number;
  stats?: fs.Stats;
  fault?: string;
}

/** Compares without line endings, which a checkout can change. */
const sameLines = (a: Content | null, b: Content | null): boolean =>
  a !== null && b !== null && !a.bytes && !b.bytes && withUnixLines(a.text) === withUnixLines(b.text);

function stateOf(step: ChangeStep, content: Content | null): Inspection['state'] {
  if (step.kind === 'file') {
    for (const isSame of [sameContent, sameLines]) {
      if (isSame(content, step.before)) return 'ready';
      if (isSame(content, step.after)) return 'done';
    }
    return 'conflict';
  }
  const matches = formatOf(step).read(content && asReadBy(step, content).text);
  if (step.changes.every(({ key, before, after }) => matches(key, before, after))) return 'ready';
  return step.changes.every(({ key, before, after }) => matches(key, after, before)) ? 'done' : 'conflict';
}

function inspectLink(root: string, step: FileStep): Inspection {
  const path = resolve(root, step.path);
  if (!isLink(path) && fs.existsSync(path)) return { state: 'conflict', content: utf8('') };
  const content = isLink(path) ? utf8(fs.readlinkSync(path)) : null;
  return { state: stateOf(step, content), content };
}

/** Git has no empty folders, and a client may take one for a skill. Those of `.agents/` are needed by `ao`. */
function removeEmptyParents(root: string, path: string): void {
  const folder = posix.dirname(path);
  const isOurs =
    folder === AGENTS_FOLDER || (folder.startsWith(`${AGENTS_FOLDER}/`) && !folder.includes('/skills'));
  if (folder === '.' || isAbsolute(path) || isOurs || folder.startsWith('.git/')) return;
  if (tryOr(() => fs.rmdirSync(resolve(root, folder)), null) !== null) removeEmptyParents(root, folder);
}

export function inspect(root: string, step: ChangeStep): Inspection {
  if (step.kind === 'file' && step.isLink) return inspectLink(root, step);
  try {
    const file = readFile(resolve(root, step.path), LIMITS.sharedFileBytes);
    const content = file?.content ?? null;
    const mode = file ? file.stats.mode & 0o777 : undefined;
    return { state: stateOf(step, content), content, stats: file?.stats, mode };
  } catch (error) {
    if (error instanceof Unreadable) return { state: 'conflict', content: null, fault: error.message };
    throw error;
  }
}

/** Throws unless the step's precondition is met. */
export function expectReady(root: string, step: ChangeStep): Inspection {
  const current = inspect(root, step);
  if (current.fault) throw new Refusal(`${step.path} ${current.fault}`);
  if (current.state === 'ready') return current;
  const isUnexpected = step.kind === 'file' && step.before === null;
  const what = current.content === null ? 'has gone' : isUnexpected ? 'has appeared' : 'has changed';
  throw new ChangedOnDisk(step.path, `${step.path} ${what}`);
}

/** Applies a step. Other programs append to JSON Lines without a lock, so lines that arrive meanwhile are carried over. */
export function applyChange(root: string, step: ChangeStep, planId: string): void {
  const path = resolve(root, step.path);
  if (step.kind !== 'records' || step.format !== 'json-lines' || !fs.existsSync(path))
    return void replace(root, step, planId);
  const queue = step.path === WORK_QUEUE ? (expectReady(root, step).content ?? utf8('')) : null;
  // No other tool reads or appends to a queue in UTF-16, so that is simply replaced by one in UTF-8.
  if (queue && !queue.encoding.startsWith('utf-16')) {
    const after = withText(asReadBy(step, queue), contentAfter(step, queue)?.text ?? '');
    rewriteInPlace(path, encode(queue), encode(after), planId);
    return;
  }
  withOpenFile(path, 'r', undefined, (old) => {
    const { content, stats } = replace(root, step, planId);
    const bytes = fs.readFileSync(old);
    if (!content || stats?.ino !== fs.fstatSync(old).ino) return;
    const late = bytes.subarray(encode(content).length);
    appendLines(path, late.toString().split(/\r?\n/).filter(Boolean), { isDurable: true });
  });
}

function replace(root: string, step: ChangeStep, planId: string): Inspection {
  const path = resolve(root, step.path);
  const current = expectReady(root, step);
  const after = step.kind === 'file' ? step.after : contentAfter(step, current.content);
  if (after && step.kind === 'file' && step.isLink) {
    makeFolder(dirname(path));
    fs.symlinkSync(after.text, path);
    return current;
  }
  if (after) {
    const formerMode = step.kind === 'file' ? step.mode : undefined;
    writeAtomically(path, encode(after), current.mode ?? formerMode ?? modeForNew(step.path), planId);
    return current;
  }
  try {
    fs.unlinkSync(path);
    removeEmptyParents(root, step.path);
  } catch (error) {
    throw isMissing(error) ? new ChangedOnDisk(step.path, `${step.path} has gone`) : error;
  }
  return current;
}
