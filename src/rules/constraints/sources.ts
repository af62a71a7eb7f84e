// Lookups between lessons, findings and constraints.

import { addTo } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Finding } from '../../model/constraints/finding.ts';
import { placeKeyOf } from '../../model/lessons/lesson.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import { originMarkOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';

const findingsById = memoize(
  (findings: Snapshot['findings']) => new Map(findings.map((finding) => [finding.id, finding])),
);

export const findingNamed = ({ findings }: Snapshot, id: string): Finding | undefined =>
  findingsById(findings).get(id);
export const findingOf = (snapshot: Snapshot, { findingId }: Constraint): Finding | undefined =>
  findingNamed(snapshot, findingId);
export const constraintOf = ({ constraints }: Snapshot, findingId: string): Constraint | undefined =>
  constraints.find((constraint) => constraint.findingId === findingId);

/** Returns the paths and the id that identify a constraint's source lesson. */
function originsOf(snapshot: Snapshot, constraint: Constraint): string[] {
  const { source_artifact: artifact = '', source_lesson: id = '' } =
    findingOf(snapshot, constraint)?.fields ?? {};
  return [withinAgentsFolder(constraint.source), withinAgentsFolder(artifact), id].filter(Boolean);
}

/** Returns the keys that can refer to an item. A promoted entry keeps its id in the front matter. */
const namesOf = (snapshot: Snapshot, item: Knowledge): string[] => [
  item.id,
  placeKeyOf(item),
  ...originMarkOf(snapshot, placeKeyOf(item)).names,
  ...(item.kind === 'lesson' && item.fields.id ? [item.fields.id] : []),
];

const byOrigin = memoize((snapshot: Snapshot) => {
  const index = new Map<string, Constraint[]>();
  for (const constraint of snapshot.constraints)
    for (const name of originsOf(snapshot, constraint)) addTo(index, name, constraint);
  return index;
});

export const constraintsFrom = (snapshot: Snapshot, item: Knowledge): Constraint[] => [
  ...new Set(namesOf(snapshot, item).flatMap((name) => byOrigin(snapshot).get(name) ?? [])),
];

/** The names by which its constraints know a rule, which it takes along to new words or a new place. */
export const namesInConstraints = (snapshot: Snapshot, rule: Knowledge): string[] =>
  constraintsFrom(snapshot, rule).length > 0 ? namesOf(snapshot, rule) : [];

const lessonsByConstraint = memoize(
  (snapshot: Snapshot) =>
    new Map(
      [...snapshot.entries, ...snapshot.lessons].flatMap((item) =>
        constraintsFrom(snapshot, item).map(({ id }) => [id, item] as const),
      ),
    ),
);

export const sourceLessonOf = (snapshot: Snapshot, { id }: Constraint): Knowledge | undefined =>
  lessonsByConstraint(snapshot).get(id);

/** The document to which a constraint's rule was moved. */
function documentFor(snapshot: Snapshot, constraint: Constraint): string | undefined {
  const origins = originsOf(snapshot, constraint);
  return Object.keys(snapshot.marks.origins).find(
    (key) => key.endsWith('.md') && originMarkOf(snapshot, key).names.some((name) => origins.includes(name)),
  );
}

/** Returns the path of the lesson or finding that a constraint came from. */
export function sourcePathOf(snapshot: Snapshot, constraint: Constraint): string {
  const finding = findingOf(snapshot, constraint);
  return (
    sourceLessonOf(snapshot, constraint)?.path ||
    documentFor(snapshot, constraint) ||
    finding?.fields.source_artifact ||
    finding?.path ||
    constraint.source
  );
}

/** Whether the finding itself was withdrawn. Retiring its constraint also marks it retired, but keeps its advice. */
export function isWithdrawn(snapshot: Snapshot, { id, fields }: Finding): boolean {
  if (fields.status === 'superseded' || fields.superseded_by !== '') return true;
  return (
    fields.status === 'retired' &&
    (fields.retired_by !== '' ||
      fields.detectability !== 'mechanical' ||
      constraintOf(snapshot, id)?.status !== 'retired')
  );
}
