import { groupsOf } from '../../lib/base/groups.ts';
import { formatTime } from '../../lib/base/time.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, joinParts, plural } from '../../lib/text/words.ts';
import { isDead, type Occurrence, type Proof, type Reference } from '../../model/grounding/codebase.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { audit } from '../../operations/grounding/audit.ts';
import { fixAlerts, waiveAlerts } from '../../operations/grounding/corrections.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import { describeReference, uniqueByPath } from '../../rules/grounding/evidence.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { annotation, escapeAnnotation } from '../shared/annotations.ts';
import { commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson, problemWarnings } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

type Row<T> = T & { item: Lesson };

/** Returns one row for each distinct path on each line. */
const rowsOf = <T extends Proof | Reference>(item: Lesson, found: readonly T[]): Row<T>[] =>
  [...groupsOf(found, ({ line }) => line)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, onLine]) => uniqueByPath(onLine))
    .map((row) => ({ ...row, item }));

const alertJson = ({ kind, item, file, line, evidence, correction }: Row<Proof>) => ({
  kind,
  id: item.id,
  path: file ?? item.path,
  line,
  evidence,
  fixable: correction !== undefined,
});

const referenceJson = (row: Row<Reference>) => ({
  id: row.item.id,
  path: row.item.path,
  line: row.line,
  reference: row.text,
  kind: row.kind,
  state: row.state,
  commit: row.commit?.hash ?? null,
  date: row.commit ? formatTime(row.commit.date) : null,
  moved_to: row.movedTo ?? null,
  fixable: row.correction !== undefined,
  evidence: describeReference(row),
});

const plainLine = ({ item, file, line, evidence }: Row<Pick<Occurrence, 'file' | 'line' | 'evidence'>>) =>
  visibleLine(`${file ?? item.path}:${line}: ${evidence}`);

const previewOf = ({ item, line, text, correction }: Row<Proof>) =>
  correction ? visibleLine(`  ${item.path}:${line}: ${text} → ${correction}`) : [];

const caveatLine = (caveat: string, format?: string) =>
  format === 'github' ? `::warning::${escapeAnnotation(caveat)}` : visibleLine(caveat);

const annotationOf = ({ item, file, line, kind, evidence }: Row<Proof>, prefix: string): string =>
  annotation(
    { file: prefix + (file ?? item.path), line, title: kind === 'missing-file' ? 'Dead reference' : kind },
    evidence,
  );

export async function runAudit(
  invocation: Invocation,
  { since, format, fix, all }: { since?: string; format?: string; fix?: boolean; all?: boolean },
): Promise<Report> {
  // A fix also reaches the checks that quote its rule.
  if (fix) await invocation.read('constraints');
  const first = await audit(invocation, since);
  const fixing = fix ? await commitAndReport(invocation, fixAlerts(invocation, first.alerts)) : null;
  const result = fixing ? await audit(invocation, since) : first;
  const alerts = result.alerts.flatMap(({ item, proofs }) => rowsOf(item, proofs));
  const rows = result.findings.flatMap(({ item, references }) => rowsOf(item, references));
  const hints = rows
    .filter((row) => !isDead(row))
    .map((row) => ({ ...row, evidence: describeReference(row) }));
  const fixable = alerts.filter(({ correction }) => correction).length;
  const problems = invocation.workspace.problems();
  const summary = joinParts([
    `${alerts.length > 0 ? plural(alerts.length, 'alert') : 'Nothing is proved wrong'} in ${plural(result.lessons, 'rule or lesson', 'rules and lessons')}${since ? ` since ${since}` : ''}`,
    fixable > 0 && `--fix corrects ${count(fixable)}`,
    result.allowed > 0 && `${result.allowed} said to be right`,
    !all && hints.length > 0 && `--all adds ${plural(hints.length, 'hint')}`,
  ]);
  return {
    json: () => ({
      alerts: alerts.map(alertJson),
      references: rows.map(referenceJson),
      lessons: result.lessons,
      allowed: result.allowed,
      caveat: result.caveat,
      problems: problems.map(problemJson),
      ...(fixing && { fix: fixing.json() }),
    }),
    text: () => [
      ...(fixing?.text() ?? []),
      ...(invocation.options.dryRun && fix ? alerts.flatMap(previewOf) : []),
      ...(format === 'github'
        ? alerts.map((row) => annotationOf(row, result.prefix))
        : [...alerts, ...(all ? hints : [])].map(plainLine)),
      ...(result.caveat ? [caveatLine(result.caveat, format)] : []),
      ...(alerts.length > 0 ? [] : [visibleLine(summary)]),
    ],
    warnings: [...(fixing?.warnings ?? []), ...problemWarnings(problems)],
    failure: alerts.length > 0 ? summary : undefined,
  };
}

export async function allow(invocation: Invocation, name: string, reference?: string): Promise<Report> {
  await invocation.read('pool', 'library');
  await invocation.checkAgainstCode({ isThorough: true });
  const withAlertAt = (place: string) =>
    invocation.snapshot.lessons.filter(({ path, proofs }) =>
      proofs?.some(({ file, line }) => `${file ?? path}:${line}` === place),
    );
  const [item] = (await findItems(invocation, 'library', [name], false, withAlertAt)) as [Knowledge];
  return commitAndReport(invocation, waiveAlerts(invocation, item, reference));
}
