// The loop's kill switches and status file.

import fs from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { utf8 } from '../../lib/formats/encoding.ts';
import { withoutSecrets } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import { AGENTS_FOLDER, STOP_FILE } from '../../model/paths.ts';
import { fileStep, normalizeSteps, type Plan } from '../../model/plan/plan.ts';
import type { KillSwitch } from '../../rules/flywheel/loop.ts';
import { readFile, textOrNull } from '../system/disk.ts';
import { homeFolder } from '../system/environment.ts';
import { isRunning, processTag } from '../system/processes.ts';
import { readState, saveState } from '../system/state-file.ts';

/** Returns the kill files that exist. A file's text is the reason. */
export function killSwitches(root: string): KillSwitch[] {
  const paths = [STOP_FILE, `${AGENTS_FOLDER}/rpi/KILL`, join(homeFolder(), '.config/evolve/KILL')];
  return paths
    .filter((path) => fs.existsSync(resolve(root, path)))
    .map((path) => ({ path, reason: excerpt(textOrNull(resolve(root, path)) ?? '', 200) }));
}

export function planKillSwitch(root: string, reason: string | null): Plan {
  const before = readFile(join(root, STOP_FILE))?.content ?? null;
  const after = reason === null ? null : (before ?? utf8(`${withoutSecrets(reason)}\n`));
  const summary = reason === null ? 'The loop may run again' : 'The loop is stopped until it is resumed';
  return {
    role: 'background',
    action: reason === null ? 'resume' : 'stop',
    isChosen: true,
    summary,
    subjects: [],
    steps: normalizeSteps([fileStep(STOP_FILE, before, after)]),
  };
}

const STATUS_FIELDS = { process: z.string(), cycle: z.number(), title: z.string(), activity: z.string() };

export type RunningLoop = z.infer<z.ZodObject<typeof STATUS_FIELDS>>;

const statusPath = (stateFolder: string) => join(stateFolder, 'loop.json');

export function runningLoop(stateFolder: string): RunningLoop | null {
  const loop = readState(statusPath(stateFolder), STATUS_FIELDS);
  return loop && isRunning(loop.process) ? loop : null;
}

export function saveLoopStatus(stateFolder: string, status: Omit<RunningLoop, 'process'>): void {
  saveState(statusPath(stateFolder), { process: processTag(), ...status });
}
