import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from './disk.ts';

function linuxStatus(pid: number): { isZombie: boolean; startedAt: string } | null {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { isZombie: fields[0] === 'Z', startedAt: fields[19] ?? '0' };
  } catch {
    return null;
  }
}

/** Names this process. The start time, where the system gives it, tells it from a later one with the same id. */
export const processTag = (): string => `${process.pid}-${linuxStatus(process.pid)?.startedAt ?? 0}`;

export function isRunning(tag: string): boolean {
  const [, digits, startedAt] = /^([1-9]\d*)-(\d+)/.exec(tag) ?? [];
  if (!digits) return false;
  const status = linuxStatus(Number(digits));
  if (status) return !status.isZombie && status.startedAt === startedAt;
  try {
    return process.kill(Number(digits), 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Ctrl-Z, which a terminal in raw mode leaves to us. The whole group stops, or `npm start` would keep the shell waiting. */
export async function suspendProcess(): Promise<void> {
  if (process.platform === 'win32') return;
  process.kill(0, 'SIGTSTP');
  await sleep(50);
}

/** By default, V8 lets the heap grow to four times what is in use before it collects. The bigger the store, the less of that it gets. */
export function collectGarbageSooner(items: number): void {
  const percent = Math.max(10, Math.round(1_000_000 / items));
  if (percent < 300)
    process.getBuiltinModule('node:v8').setFlagsFromString(`--heap-growing-percent=${percent}`);
}
