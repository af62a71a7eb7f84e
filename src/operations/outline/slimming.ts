// A whole plan of moves that makes a client's start shorter.

import { posix } from 'node:path';
import { HOSTS, hostsInUse } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { cachedMachine } from '../../hosts/machine-files.ts';
import { skillFoldersOf } from '../../hosts/skills.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { countsOf } from '../../lib/base/groups.ts';
import { forEach, type Job, type JobOptions } from '../../lib/base/job.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { joinParts, plural } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Destination } from '../../rules/outline/destination.ts';
import { planMoves } from '../../rules/outline/move.ts';
import { fileOutline, sectionWithId } from '../../rules/outline/sections.ts';
import type { Move } from '../../rules/outline/selection.ts';
import { slimmingMoves } from '../../rules/outline/slimming.ts';
import { assertMeaningKept } from '../../rules/review/meaning.ts';
import { lessonNamed } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { containerTextAt, type Machine } from '../../stores/store.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import { withTexts } from '../context/reach.ts';
import { machineAfter } from '../context/targets.ts';
import { arrivalOf, type ClientEffect, readersInUse, tokensAtStart } from './arrival.ts';
import { effectsOf, projectFilesOf, unsharedAmong, withPointer } from './moves.ts';

interface SlimmingMove extends Move {
  id: string;
  /** What it takes off the start. */
  tokens: number;
}

export interface Slimming {
  host: Host;
  moves: SlimmingMove[];
}

/** A move must save at least this much, its pointer or its skill's description counted. */
const MIN_SAVING = 100;

/** The team's files that a host starts with. */
function startFilesOf(snapshot: Snapshot, machine: Machine, host: Host) {
  return host.load(machine, machine.root).files.flatMap(({ path }) => {
    const name = posix.relative(machine.root, path);
    return (snapshot.layout.discovery.files.get(name)?.scope === 'team' && fileOutline(snapshot, name)) || [];
  });
}

/** The client in use that starts with the most of the project's text. */
function heaviestHost(snapshot: Snapshot, machine: Machine): Host {
  const weightOf = (host: Host) =>
    startFilesOf(snapshot, machine, host)
      .filter(({ path }) => readersInUse(snapshot, machine, path).includes(host))
      .reduce((sum, { text }) => sum + estimateTokens(text), 0);
  return HOSTS.map((host) => ({ host, weight: weightOf(host) })).reduce((best, each) =>
    each.weight > best.weight ? each : best,
  ).host;
}

/** Where a host cuts a file off, other text moves up into the room, so what leaves the file counts. */
function savingOf(host: Host, path: string, before: Machine, after: Machine): number {
  const isCut = host
    .load(before, before.root)
    .passedOver()
    .some((file) => file.path === path && file.isCut);
  const tokensOn = (machine: Machine) =>
    isCut ? estimateTokens(machine.read(path) ?? '') : tokensAtStart(host, machine);
  return tokensOn(before) - tokensOn(after);
}

/** Whether a host that starts in a file's folder would lose some of it to a limit of size. */
const cutsOff = (host: Host, machine: Machine, path: string): boolean =>
  host
    .load(machine, posix.dirname(path))
    .faults.some(([file, { tooLongFor }]) => file === path && tooLongFor);

/** A move with its pointer and its saving. What cannot be moved safely is not offered. */
function measured(
  caller: Caller,
  machine: Machine,
  suggested: Move,
  hosts: readonly [Host, ...Host[]],
): SlimmingMove | undefined {
  try {
    const move = withPointer(caller, machine, suggested, hosts);
    const plan = planMoves(caller.snapshot, [move], projectFilesOf(machine.root), caller.actor);
    assertMeaningKept(plan, ({ path }) => containerTextAt(caller.snapshot, path));
    const after = machineAfter(machine, plan.steps);
    if (hosts.some((host) => cutsOff(host, after, `${machine.root}/${move.to.path}`))) return undefined;
    const tokens = savingOf(hosts[0], `${machine.root}/${move.path}`, machine, after);
    return tokens >= MIN_SAVING ? { ...move, id: move.sections[0]?.id ?? '', tokens } : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function* movesFor(caller: Caller, machine: Machine, host: Host): Job<SlimmingMove[]> {
  const { snapshot } = caller;
  const { exists } = projectFilesOf(machine.root);
  const moves: SlimmingMove[] = [];
  const isPlanned = (path: string) => moves.some(({ to }) => to.path === path);
  const files = startFilesOf(snapshot, machine, host);
  const filesWith = countsOf(
    files.flatMap(({ rules }) => [...new Set(rules.map(({ words }) => words))]),
    String,
  );
  const isRepeated = ({ words }: Lesson) => (filesWith.get(String(words)) ?? 0) > 1;
  for (const file of files) {
    const hosts = [
      host,
      ...readersInUse(snapshot, machine, file.path).filter((other) => other !== host),
    ] as const;
    const reachesAll = ({ path, globs }: Destination) => {
      const sample = withTexts(machine, new Map([[path, 'Text.']]));
      return (
        (globs === undefined || hosts.length === 1) && hosts.every((each) => arrivalOf(each, sample, path))
      );
    };
    const others = hostsInUse(machine).filter((other) => !hosts.includes(other));
    const burdensOthers = ({ path }: Destination) =>
      others.some(({ skills }) => skillFoldersOf(skills).some((folder) => isWithin(folder, path)));
    const isTaken = (path: string) => exists(path) || isPlanned(path);
    yield* forEach(
      'Planning moves',
      slimmingMoves(snapshot, file, { hosts, isTaken, reachesAll, burdensOthers, isRepeated }),
      (suggested) => {
        const move = !isPlanned(suggested.to.path) && measured(caller, machine, suggested, hosts);
        if (move) moves.push(move);
      },
    );
  }
  return moves;
}

/** Plans what could load later. The snapshot must have been checked against the code. */
export async function findSlimming(caller: Caller, chosen?: Host, options?: JobOptions): Promise<Slimming> {
  const { root } = caller.workspace;
  const machine = cachedMachine(machineAt(root));
  const host = chosen ?? heaviestHost(caller.snapshot, machine);
  const moves = await runJob(movesFor(caller, machine, host), options);
  const unshared = moves.length > 0 ? await unsharedAmong(root, moves) : [];
  return { host, moves: moves.filter((move) => !unshared.includes(move)) };
}

export function slim(
  caller: Caller,
  { host, moves }: Slimming,
): Change & { effects: ClientEffect[]; tokens: { before: number; after: number } } {
  const {
    workspace: { root },
    snapshot,
    actor,
  } = caller;
  const machine = cachedMachine(machineAt(root));
  const plan = planMoves(snapshot, moves, projectFilesOf(root), actor);
  const effects = effectsOf(snapshot, machine, plan, moves);
  const before = tokensAtStart(host, machine);
  const after = effects.find((effect) => effect.host === host.name)?.after ?? before;
  return { ...changeIfAny(caller, plan, 'No section could load later.'), effects, tokens: { before, after } };
}

/** The planned moves that are still possible in a later snapshot, with its rules and sections. */
export function movesStillOpen(snapshot: Snapshot, moves: readonly SlimmingMove[]): SlimmingMove[] {
  return moves.flatMap((move) => {
    const rules = move.rules.flatMap(({ id }) => lessonNamed(snapshot, id) ?? []);
    const sections = move.sections.flatMap(({ id }) => sectionWithId(snapshot, move.path, id) ?? []);
    const isWhole = rules.length === move.rules.length && sections.length === move.sections.length;
    return isWhole ? { ...move, rules, sections } : [];
  });
}

/** Where a move goes, and how much of its section stays. */
export function describeMove({ to, rules, sections }: Move): string {
  const staying = (sections[0]?.rules.length ?? 0) - rules.length;
  return joinParts([
    `${to.path}${to.globs ? ` for ${to.globs.join(', ')}` : ''}`,
    staying > 0 && `${plural(staying, 'rule')} that must not be missed ${staying > 1 ? 'stay' : 'stays'}`,
  ]);
}
