// Moves sections and rules, and says what that does for each client.

import { posix, resolve } from 'node:path';
import { HOSTS } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { cachedMachine } from '../../hosts/machine-files.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { plural } from '../../lib/text/words.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { isLocalName } from '../../model/paths.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { globsOfScope } from '../../rules/grounding/globs.ts';
import { type Destination, kindOfDestination } from '../../rules/outline/destination.ts';
import { type ProjectFiles, planMoves } from '../../rules/outline/move.ts';
import { isProhibition } from '../../rules/outline/prohibitions.ts';
import { type OutlineSection, sectionNamed } from '../../rules/outline/sections.ts';
import type { Move, Selection } from '../../rules/outline/selection.ts';
import { suggestionsFor } from '../../rules/outline/suggestion.ts';
import { describeSubject, pointerTo, skillDescriptionOf } from '../../rules/outline/wording.ts';
import { introducedBy } from '../../rules/review/lead-ins.ts';
import { fileNamed } from '../../rules/review/sections.ts';
import { lessonNamed, lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Machine } from '../../stores/store.ts';
import { committableAmong } from '../../workspace/git/ignore.ts';
import { readAgentFile } from '../../workspace/project/agent-files.ts';
import { exists } from '../../workspace/system/disk.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { machineAfter } from '../context/targets.ts';
import { findItems, fromRoot } from '../review/item-lookup.ts';
import { arrivalOf, type ClientEffect, describeEffects, effectsOn, readersInUse } from './arrival.ts';

export const projectFilesOf = (root: string): ProjectFiles => ({
  read: (path) => readAgentFile(root, path).content,
  exists: (path) => exists(resolve(root, path)),
});

/** A lead-in takes its list along. */
export function selectionOf(
  snapshot: Snapshot,
  rules: readonly Lesson[],
  sections: readonly OutlineSection[],
): Selection {
  const named = [...rules, ...sections.flatMap((section) => section.rules)];
  const other = named.find((rule) => !isRule(rule));
  if (other)
    throw new Refusal(
      `${other.id} is no rule of an instruction file. \`assay library promote --into\` makes it one.`,
    );
  const [path, second] = new Set([...named, ...sections].map((each) => each.path));
  if (!path || named.length === 0)
    throw new Refusal('There is no rule to move. `assay library outline` shows the sections.');
  if (second) throw new Refusal(`Move the rules of ${path} and of ${second} one file at a time.`);
  const all = new Set([...named, ...introducedBy(snapshot, named)]);
  return { path, sections, rules: lessonsAt(snapshot, path).filter((rule) => all.has(rule)) };
}

/** The section or instruction file of this name, unless it is a rule's. */
export const findSection = ({ snapshot, workspace }: Caller, name: string): OutlineSection | undefined =>
  lessonNamed(snapshot, name) ? undefined : sectionNamed(snapshot, fromRoot(workspace.root, name));

/** Reads what a move needs, and finds the sections and rules with these names. */
export async function findSelection(caller: Caller, names: readonly string[]): Promise<Selection> {
  await caller.read('pool', 'library', 'constraints');
  await caller.checkAgainstCode();
  const sectionFor = (name: string) => findSection(caller, name);
  const others = names.filter((name) => !sectionFor(name));
  const rules = others.length > 0 ? await findItems(caller, 'library', others) : [];
  return selectionOf(
    caller.snapshot,
    rules as Lesson[],
    names.flatMap((name) => sectionFor(name) ?? []),
  );
}

export function suggestDestinations({ workspace: { root }, snapshot }: Caller, selection: Selection) {
  const hosts = readersInUse(snapshot, machineAt(root), selection.path);
  return suggestionsFor(snapshot, selection, hosts, projectFilesOf(root).exists);
}

/** Completes a move's description, and gives it a pointer if a client in use would not get its rules otherwise. */
export function withPointer(caller: Caller, machine: Machine, given: Move, hosts?: readonly Host[]): Move {
  const { snapshot } = caller;
  const kind = kindOfDestination(snapshot, given.to);
  const usual = kind === 'skill' ? skillDescriptionOf(given) : describeSubject(given);
  const move = { ...given, to: { ...given.to, description: given.to.description || usual } };
  const { path, globs = [] } = move.to;
  if (path === move.path) return move;
  const after = machineAfter(
    machine,
    planMoves(snapshot, [move], projectFilesOf(machine.root), caller.actor).steps,
  );
  const readers = hosts ?? readersInUse(snapshot, machine, move.path);
  // If only part of a section moves, the part that stays needs a pointer to it.
  const isSplit = move.sections.some(({ rules }) => rules.some((rule) => !move.rules.includes(rule)));
  // No agent finds a document by itself, and an existing skill's description does not mention the moved rules.
  const isHidden = kind === 'document' || (kind === 'skill' && lessonsAt(snapshot, path).length > 0);
  if (!isSplit && !isHidden && readers.every((host) => arrivalOf(host, after, path))) return move;
  const present = globsOfScope(lessonsAt(snapshot, path)[0]?.loading?.globs ?? '');
  const folder = posix.dirname(path);
  const places =
    kind === 'scoped'
      ? [...present, ...globs]
      : kind === 'instructions' && /^[^.]/.test(folder)
        ? [`${folder}/`]
        : [];
  const isDescribed = move.to.description !== usual && kind !== 'scoped';
  return { ...move, pointer: pointerTo(move, move.to, [...new Set(places)], isDescribed) };
}

/** The tokens at the start for each client that gets one of the files, those in use first. */
export function effectsOf(
  snapshot: Snapshot,
  machine: Machine,
  plan: Plan,
  moves: readonly Move[],
): ClientEffect[] {
  const inUse = new Set(moves.flatMap(({ path }) => readersInUse(snapshot, machine, path)));
  const getsOne = (host: Host) =>
    host.source === 'recorded' && moves.some(({ path }) => arrivalOf(host, machine, path));
  const hosts = [...inUse, ...HOSTS.filter((host) => !inUse.has(host) && getsOne(host))];
  const [only] = moves.length === 1 ? moves : [];
  const otherwise = only?.pointer
    ? 'gets a pointer to it'
    : 'will not get it, and shows no sign of being in use here';
  return effectsOn(
    hosts,
    machine,
    plan,
    only && ((host, after) => arrivalOf(host, after, only.to.path) ?? otherwise),
  );
}

/** The moves that would take the team's rules to a file that the team does not get. A local file is chosen for that. */
export async function unsharedAmong<M extends Pick<Move, 'path' | 'to'>>(
  root: string,
  moves: readonly M[],
): Promise<M[]> {
  const isCommittable = await committableAmong(
    root,
    moves.flatMap(({ path, to }) => [path, to.path]),
  );
  return moves.filter(
    ({ path, to }) => isCommittable(path) && !isCommittable(to.path) && !isLocalName(to.path),
  );
}

export async function assertShared(root: string, moves: readonly Pick<Move, 'path' | 'to'>[]): Promise<void> {
  const [lost] = await unsharedAmong(root, moves);
  if (lost)
    throw new Refusal(
      `Git ignores ${lost.to.path}, so your teammates would lose these rules. Pick another file, or stop ignoring it.`,
    );
}

export async function moveRules(
  caller: Caller,
  selection: Selection,
  given: Destination,
): Promise<Change & { effects: ClientEffect[]; preview: string[]; pointer?: string }> {
  const {
    workspace: { root },
    snapshot,
    actor,
  } = caller;
  const machine = cachedMachine(machineAt(root));
  const named = fileNamed(snapshot, fromRoot(root, given.path));
  // Refuses an invalid destination before it is read.
  kindOfDestination(snapshot, { ...given, path: named });
  const { path, content } = readAgentFile(root, named);
  const globs = lessonsAt(snapshot, path)[0]?.loading?.globs ?? '';
  if (content && given.globs?.length && given.globs.join(', ') !== globs)
    throw new Refusal(
      `${path} is loaded ${globs ? `for ${globs}` : 'always'}, and its own rules must stay so. Leave --glob out, or give a new file.`,
    );
  const move = withPointer(caller, machine, { ...selection, to: { ...given, path } });
  await assertShared(root, [move]);
  const plan = planMoves(snapshot, [move], projectFilesOf(root), actor);
  const effects = effectsOf(snapshot, machine, plan, [move]);
  const isOnDemand = ['document', 'skill'].includes(kindOfDestination(snapshot, move.to));
  const bans = isOnDemand ? move.rules.filter(isProhibition).length : 0;
  const preview = [
    ...describeEffects(effects),
    ...(bans > 0
      ? ['', `It has ${plural(bans, 'prohibition')}, which an agent sees only if it opens that file.`]
      : []),
    ...(move.pointer ? ['', `This stays in ${move.path}:`, `  ${move.pointer}`] : []),
  ];
  const isUnscoped = kindOfDestination(snapshot, move.to) === 'scoped' && !content && !given.globs?.length;
  const suggested = isUnscoped ? suggestDestinations(caller, selection).scope?.folders : undefined;
  const warnings = isUnscoped
    ? [
        `${path} is loaded always. ${suggested ? `Add ${suggested.map((folder) => `--glob '${folder}/**'`).join(' ')}` : 'Add --glob'} to have it load only for some files.`,
      ]
    : [];
  return {
    ...changeOf(caller, plan, { warnings }),
    effects,
    preview,
    pointer: move.pointer,
  };
}
