import { Refusal } from '../model/errors.ts';
import type { Advice, Finding, RegistryRow } from '../model/finding.ts';
import { dedupKeyOf } from '../model/finding.ts';
import { patchJson } from '../model/json-patch.ts';
import { AT_END, recordChange, selectorOf } from '../model/json-records.ts';
import { memoize } from '../model/memo.ts';
import { ADVICE_FOLDERS, REGISTRY } from '../model/paths.ts';
import type { Actor, Plan, Step } from '../model/plan.ts';
import { fileStep, normalizeSteps, recordsStep } from '../model/plan.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { formatDay } from '../model/time.ts';
import { setKeys } from '../review/entry-writing.ts';
import { plural, quote } from '../text/words.ts';
import { outputAt } from './companion.ts';
import { findingFieldStep, statusSteps } from './lifecycle.ts';
import { constraintOf, isWithdrawn } from './sources.ts';

// Findings as a person sees them: registry rows and files that share a `dedup_key` are one.

export interface MergedFinding {
  id: string;
  aliases: string[];
  title: string;
  /** `active` for as long as its advice stands. */
  status: string;
  fields: Advice;
  rows: RegistryRow[];
  /** The file that speaks for it, then any others with its key. */
  files: Finding[];
}

const isOver = (status: string) => status === 'retired' || status === 'superseded';

/** Its constraint is retired, and it has no advice that could outlast that. */
const isSpent = (snapshot: Snapshot, { id, fields }: Finding) =>
  fields.status === 'retired' && advicePaths(id).every(([, path]) => !outputAt(snapshot, path));

function merge(snapshot: Snapshot, rows: RegistryRow[], found: Finding[]): MergedFinding {
  // A finding that is superseded by one with its own key must not take that one with it.
  const isSuperseded = ({ fields }: { fields: Advice }) =>
    fields.status === 'superseded' || fields.superseded_by !== '';
  const gone = new Set([...rows, ...found].filter(isSuperseded).map(({ id }) => id));
  const files = found.toSorted(
    (a, b) => Number(gone.has(a.id)) - Number(gone.has(b.id)) || (a.id < b.id ? -1 : 1),
  );
  const standing = [...files, ...rows].filter(({ id }) => !gone.has(id));
  const { id, fields } = (standing[0] ?? files[0] ?? rows[0]) as Finding | RegistryRow;
  const isRetired = standing.some((each) =>
    'path' in each
      ? each.id === id && (isWithdrawn(snapshot, each) || isSpent(snapshot, each))
      : each.fields.status === 'retired',
  );
  const status =
    standing.length === 0
      ? 'superseded'
      : isRetired
        ? 'retired'
        : fields.status === 'draft'
          ? 'draft'
          : 'active';
  const aliases = [...new Set([...files, ...rows].map((each) => each.id))].filter((other) => other !== id);
  return { id, aliases, title: fields.title || fields.pattern || id, status, fields, rows, files };
}

export const mergedFindings = memoize((snapshot: Snapshot): MergedFinding[] => {
  const groups = new Map<string, { rows: RegistryRow[]; files: Finding[] }>();
  const keys = new Map<string, string>();
  const groupOf = (id: string, key: string) => {
    // One id is one finding, even if its key was edited in one of its two places.
    const name = keys.get(id) ?? (key || id);
    keys.set(id, name);
    return (
      groups.get(name) ??
      (groups.set(name, { rows: [], files: [] }).get(name) as { rows: RegistryRow[]; files: Finding[] })
    );
  };
  for (const row of snapshot.registry) groupOf(row.id, dedupKeyOf(row.fields)).rows.push(row);
  for (const file of snapshot.findings) groupOf(file.id, file.fields.dedup_key.trim()).files.push(file);
  return [...groups.values()]
    .map(({ rows, files }) => merge(snapshot, rows, files))
    .sort((a, b) => Number(isOver(a.status)) - Number(isOver(b.status)) || (a.id < b.id ? -1 : 1));
});

export const isStanding = ({ status }: MergedFinding): boolean => !isOver(status);

export const advicePaths = (id: string): [target: string, path: string][] =>
  Object.entries(ADVICE_FOLDERS).map(([target, folder]) => [target, `${folder}/${id}.md`]);

/** What it has been compiled into. */
export function outputsOf(
  snapshot: Snapshot,
  { id, files }: MergedFinding,
): { kind: string; path: string; status?: string }[] {
  const constraint = constraintOf(snapshot, id);
  return [
    ...files.map(({ path }) => ({ kind: 'finding', path })),
    ...advicePaths(id).flatMap(([target, path]) =>
      outputAt(snapshot, path) ? { kind: target === 'plan' ? 'rule' : 'check', path } : [],
    ),
    ...(constraint ? [{ kind: 'constraint', path: constraint.path, status: constraint.status }] : []),
  ];
}

export const describeOutputs = (snapshot: Snapshot, finding: MergedFinding): string =>
  outputsOf(snapshot, finding)
    .flatMap(({ kind, status }) => (kind === 'finding' ? [] : status ? `${status} ${kind}` : kind))
    .join(', ') || (finding.files.length === 0 && isStanding(finding) ? 'not compiled' : '');

const rowStep = (row: RegistryRow, values: Record<string, unknown>): Step =>
  recordsStep(
    REGISTRY,
    'json-lines',
    recordChange(selectorOf(row.at), [row], [{ at: row.at, text: patchJson(row.text, setKeys([], values)) }]),
  );

export interface NewFinding {
  pattern: string;
  question?: string;
  checklist?: string;
  category: string;
  severity: string;
  when?: string[];
  language?: string[];
  source?: string;
}

/** Adds a row, or counts a hit on the one that has its key. Agents do this, so it is no decision. */
export function planFindingAdd(snapshot: Snapshot, given: NewFinding, actor: Actor): Plan {
  const pattern = given.pattern.replace(/\s+/g, ' ').trim();
  const { category, when = [category] } = given;
  const key = dedupKeyOf({ dedup_key: '', category, pattern, applicable_when: when });
  if (key === '') throw new Refusal('A finding needs words. Say what goes wrong.');
  const isSame = ({ fields }: { fields: Advice }) =>
    dedupKeyOf(fields) === key || dedupKeyOf({ ...fields, dedup_key: '' }) === key;
  const known = mergedFindings(snapshot).find(({ rows, files }) => rows.some(isSame) || files.some(isSame));
  const plan = { role: 'background', action: 'add-finding' } as const;
  if (known) {
    const steps = known.rows
      .slice(0, 1)
      .map((row) => rowStep(row, { hit_count: (row.fields.hit_count ?? 0) + 1 }));
    return {
      ...plan,
      summary: `Known already as ${known.id} (${known.status})${given.question || given.checklist ? `; to change its advice, edit ${known.files[0]?.path ?? REGISTRY}` : ''}`,
      subjects: [{ id: known.id, title: known.title }],
      steps,
    };
  }
  const day = formatDay(actor.now);
  const taken = [...snapshot.registry, ...snapshot.findings].map(({ id }) =>
    Number(new RegExp(`^f-${day}-(\\d+)$`).exec(id)?.[1] ?? 0),
  );
  const id = `f-${day}-${String(Math.max(0, ...taken) + 1).padStart(3, '0')}`;
  const row = {
    id,
    version: 1,
    tier: 'local',
    source: { session: day, file: given.source ?? '', skill: 'assay' },
    date: day,
    severity: given.severity,
    category,
    pattern,
    detection_question: given.question ?? '',
    checklist_item: given.checklist ?? '',
    applicable_languages: given.language ?? [],
    applicable_when: when,
    status: 'active',
    superseded_by: null,
    dedup_key: key,
    hit_count: 0,
    last_cited: null,
    ttl_days: 30,
    confidence: 'medium',
  };
  return {
    ...plan,
    summary: `Added the finding ${id}`,
    subjects: [{ id, title: pattern }],
    steps: [
      recordsStep(
        REGISTRY,
        'json-lines',
        recordChange(selectorOf({ id }), [], [{ at: AT_END, text: JSON.stringify(row) }]),
      ),
    ],
  };
}

export const removeAdvice = (snapshot: Snapshot, id: string): Step[] =>
  advicePaths(id).flatMap(([, path]) => {
    const file = outputAt(snapshot, path);
    return file ? fileStep(path, file, null) : [];
  });

/** Takes a file's advice away, retires its constraint, and marks it so that no compiler brings them back. */
export function withdrawalSteps(snapshot: Snapshot, file: Finding, status: string, by: string): Step[] {
  const constraint = constraintOf(snapshot, file.id);
  const retires = constraint && constraint.status !== 'retired' && constraint.newerVersion === null;
  const isMarked =
    (isWithdrawn(snapshot, file) || isSpent(snapshot, file)) &&
    !(retires && file.fields.status === 'retired' && file.fields.retired_by === '');
  return [
    ...removeAdvice(snapshot, file.id),
    ...(retires ? statusSteps(snapshot, constraint, 'retired').filter(({ path }) => path !== file.path) : []),
    ...(isMarked ? [] : [findingFieldStep(file, 'status', status), findingFieldStep(file, 'retired_by', by)]),
  ];
}

export function planFindingRetire(
  snapshot: Snapshot,
  findings: readonly MergedFinding[],
  actor: Actor,
): Plan {
  const steps = findings.flatMap((finding) => {
    if (!isStanding(finding)) throw new Refusal(`${finding.id} is ${finding.status} already.`);
    if (finding.files.some(({ newerVersion }) => newerVersion !== null))
      throw new Refusal(`${finding.id} is of a newer format. Upgrade assay.`);
    return [
      ...finding.rows
        .filter(({ fields }) => !isOver(fields.status))
        .map((row) => rowStep(row, { status: 'retired' })),
      ...finding.files.flatMap((file) => withdrawalSteps(snapshot, file, 'retired', actor.name)),
    ];
  });
  const [first] = findings;
  return {
    role: 'decision',
    action: 'retire-finding',
    summary: `Retired ${findings.length === 1 && first ? `the finding ${quote(first.title)}` : plural(findings.length, 'finding')}`,
    subjects: findings.map(({ id, title }) => ({ id, title })),
    steps: normalizeSteps(steps),
  };
}
