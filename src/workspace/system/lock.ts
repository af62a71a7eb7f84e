import { spawnSync } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../lib/base/errors.ts';
import { makeFolder, removeIfPresent } from './disk.ts';
import { isRunning, processTag } from './processes.ts';

export type Release = () => void;

const PATIENCE_MILLISECONDS = 60_000;

/**
 * The workspace lock. A process leaves a ticket, and holds the lock if it then sees no other living ticket.
 * Tickets have unique names, so a dead process's can be removed at once without racing anyone;
 * lock libraries wait for a timeout instead.
 */
export async function acquireLock(
  stateFolder: string,
  { name = 'lock', patience = PATIENCE_MILLISECONDS, activity = 'writing' } = {},
): Promise<Release> {
  const folder = join(stateFolder, name);
  const ticket = `${processTag()}-${randomBytes(4).toString('hex')}`;
  const release = () => removeIfPresent(join(folder, ticket));
  const deadline = performance.now() + patience;
  makeFolder(folder, 0o700);
  for (;;) {
    fs.writeFileSync(join(folder, ticket), '');
    const rival = fs.readdirSync(folder).find((other) => {
      if (other === ticket) return false;
      if (isRunning(other)) return true;
      removeIfPresent(join(folder, other));
      return false;
    });
    if (!rival) return release;
    release();
    if (performance.now() > deadline) {
      throw new Refusal(
        `Another assay (process ${rival.split('-')[0]}) is still ${activity} here. Wait for it, or stop it.`,
      );
    }
    await sleep(randomInt(3, 25));
  }
}

/** The lock belongs to the open file, so it outlives the utility and ends when we close it or die. */
export function flock(descriptor: number): 'held' | 'busy' | 'unavailable' {
  const { error, status } = spawnSync('flock', ['-n', '3'], {
    stdio: ['ignore', 'ignore', 'ignore', descriptor],
  });
  if (error) return 'unavailable';
  return status === 0 ? 'held' : 'busy';
}
