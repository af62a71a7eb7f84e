// Text that a client never gets, or gets otherwise than its writer meant. The hosts say why, apart from a dead scope.

import { posix } from 'node:path';
import type { LoadFault } from '../../../hosts/load-faults.ts';
import { byGlobs } from '../../../hosts/triggers.ts';
import { escapeRegex } from '../../../lib/base/literal.ts';
import { memoize } from '../../../lib/base/memo.ts';
import { bodyStartOf, frontMatterFields } from '../../../lib/markdown/front-matter.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt, eventsByPath } from '../../../model/grounding/git-history.ts';
import { isUnscored, type Lesson } from '../../../model/lessons/lesson.ts';
import { byLine } from '../../../model/lessons/reading-order.ts';
import { lessonsAt } from '../../../snapshot/indexes.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import { containerTextAt } from '../../../stores/store.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import { endOfGlob, globsOfScope } from '../../grounding/globs.ts';
import { referencesOf } from '../../grounding/items.ts';
import type { AlertKind } from '../kind.ts';

type Fault = LoadFault & Partial<Pick<Occurrence, 'causes'>>;

/** A scope of which a glob has lost its files. One that has never matched may wait for files to come. */
function deadScopesOf(codebase: Codebase, { loading, skill }: Lesson, source: string): Fault[] {
  const trigger = skill && byGlobs(frontMatterFields(source).paths);
  const globs = globsOfScope(trigger?.on === 'files' ? trigger.globs : (loading?.globs ?? ''));
  return globs.flatMap((glob): Fault | [] => {
    const end = endOfGlob(codebase, glob, [...new Set([loading?.folder ?? '', ''])]);
    // Beside other globs, one for a type of file only lists what the rules would apply to.
    if (!end || (globs.length > 1 && !end.movedTo && glob.startsWith('*'))) return [];
    const commit = commitAt(codebase.history, end.age);
    const fate = end.movedTo
      ? `its files moved to ${end.movedTo}`
      : `${end.lastMatch} was the last, and went`;
    return {
      text: glob,
      evidence: `the scope ${glob} matches nothing: ${fate}${describeWhen(commit)}`,
      correction: end.movedTo && !end.isWider && /^[\w./*{},-]+$/.test(end.movedTo) ? end.movedTo : undefined,
      causes: [commit?.hash ?? null],
    };
  });
}

/** Prefers a match that is no part of a longer path or glob. */
function indexOfWhole(source: string, text: string): number {
  const at = source.search(new RegExp(`(?<![\\w./*-])${escapeRegex(text)}(?![\\w/*-])`));
  return at < 0 ? source.indexOf(text) : at;
}

/** Finds a fault's words in its file, and the item that it belongs to: the one at or after its line. */
function place(fault: Fault, source: string, items: readonly Lesson[]): [Lesson, Occurrence] {
  const { text, evidence, tooLongFor, causes = [] } = fault;
  const at = fault.line ? -1 : indexOfWhole(source, text);
  const line = fault.line ?? source.slice(0, Math.max(0, at)).split('\n').length;
  const item = items.find(({ lines }) => (lines?.[1] ?? line) >= line) ?? (items.at(-1) as Lesson);
  const isInFrontMatter = item.part !== undefined && at >= 0 && at < bodyStartOf(source);
  const offset = isInFrontMatter ? at : indexOfWhole(item.file.text, text);
  const correction = offset >= 0 ? fault.correction : undefined;
  const isOfFile = item.part !== undefined && (isInFrontMatter || offset < 0);
  const where = { offset: Math.max(0, offset), line, isInFrontMatter, isOfFile };
  return [item, { text, ...where, path: text, evidence, correction, causes, tooLongFor }];
}

function faultsOf(snapshot: Snapshot, codebase: Codebase, path: string): [Lesson, Occurrence][] {
  const items = lessonsAt(snapshot, path).toSorted(byLine);
  const [first] = items;
  if (!first) return [];
  const source = first.part ? containerTextAt(snapshot, path) : first.file.text;
  // Git may ignore a file that each person writes. One that is gone has an alert of its own.
  const isExplained = (target: string) =>
    codebase.isIgnored(target) ||
    target.startsWith('..') ||
    items.some((item) =>
      referencesOf(snapshot, item).some(
        (each) => each.path === target && each.commit !== undefined && !each.excuse,
      ),
    );
  // Any change to the file may have caused what the hosts find.
  const events = eventsByPath(codebase.history).get(path) ?? [];
  const causes = [commitAt(codebase.history, events[0]?.age)?.hash ?? null];
  const ofHosts = (snapshot.layout.discovery.files.get(path)?.loadFaults ?? [])
    .filter(({ target }) => !target || !isExplained(posix.normalize(target)))
    .map((fault) => ({ ...fault, causes }));
  return [...ofHosts, ...deadScopesOf(codebase, first, source)].map((fault) => place(fault, source, items));
}

const faultsByPath = memoize((_: Snapshot) => new Map<string, [Lesson, Occurrence][]>());

export const NEVER_LOADS: AlertKind = {
  name: 'never-loads',
  occurrencesIn(item, snapshot) {
    if (!isUnscored(item) || !snapshot.codebase?.names) return [];
    const faults = faultsByPath(snapshot).get(item.path) ?? faultsOf(snapshot, snapshot.codebase, item.path);
    faultsByPath(snapshot).set(item.path, faults);
    return faults.flatMap(([{ id }, occurrence]) => (id === item.id ? occurrence : []));
  },
  overview: { words: ['text does not load as it is meant to', 'texts do not load as they are meant to'] },
};
