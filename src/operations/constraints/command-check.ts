// Stops an agent's shell command that a constraint forbids. It runs before every command, so it loads as little as it can.

import { join } from 'node:path';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { FORBIDDEN_COMMAND } from '../../model/constraints/check.ts';
import { constraintRecords, parseConstraint } from '../../model/constraints/constraint.ts';
import { CONSTRAINT_INDEX } from '../../model/paths.ts';
import { forbiddenAmong, judgedRunsIn, mayForbid } from '../../rules/detectors/command-patterns.ts';
import { textOrNull } from '../../workspace/system/disk.ts';
import { findRootFrom, isFolder } from '../../workspace/system/environment.ts';
import { currentBranchOf } from '../../workspace/system/machine.ts';

async function whyNotIn(root: string, line: string, folder: string): Promise<string> {
  const index = textOrNull(join(root, CONSTRAINT_INDEX));
  if (!index?.includes(FORBIDDEN_COMMAND)) return '';
  const runs = judgedRunsIn(line, line.includes('push') ? currentBranchOf(folder) : undefined);
  const json = parseJsonObject(index);
  // Parsing every record would take longer than all the rest.
  const records = constraintRecords(json).filter((record) => mayForbid(JSON.stringify(record), runs));
  const constraints = records.flatMap((record) => parseConstraint(record, json) ?? []);
  const violations = constraints.flatMap((check) => {
    const { status, detector, newerVersion } = check;
    const isEnforced = status === 'active' && newerVersion === null && detector?.kind === FORBIDDEN_COMMAND;
    const found = isEnforced && forbiddenAmong(runs, detector);
    if (!found) return [];
    const message = detector.message || check.title;
    return { check, path: null, line: null, message, text: `It runs \`${found.pattern}\`.` };
  });
  if (violations.length === 0) return '';
  return (await import('./hook-refusal.ts')).refuse(root, 'command', violations);
}

/** Returns why the line is refused, or ''. In a monorepo, the store nearest to the shell's folder applies too. */
export async function whyNotCommand(line: string, project: string, folder: string): Promise<string> {
  for (const root of new Set([folder, project].filter(isFolder).map(findRootFrom))) {
    const reason = await whyNotIn(root, line, folder);
    if (reason) return reason;
  }
  return '';
}
