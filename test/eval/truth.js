// Alerts in instruction files that were read line by line against their code.

import { check, share } from './harness.js';
import { auditOf, SKIPPED } from './repositories.js';

const isOnLine = (a, b) => a.repo === b.repo && a.path === b.path && a.line === b.line;

export function evaluateTruth(files, falsehoods, unsure) {
  const audits = files.flatMap((file) => {
    const alerts = auditOf(file.repo, file.commit)?.alerts.filter(({ path }) => path === file.path);
    return alerts ? [alerts.map((alert) => ({ ...alert, repo: file.repo }))] : [];
  });
  console.log(`False statements, in ${audits.length} of ${files.length} files`);
  if (audits.length < files.length) {
    console.log(SKIPPED);
    return [];
  }
  const alerts = audits
    .flat()
    .filter(
      (alert) =>
        !unsure.some((row) => isOnLine(row, alert)) || falsehoods.some((row) => isOnLine(row, alert)),
    );
  const right = alerts.filter((alert) => falsehoods.some((row) => isOnLine(row, alert)));
  // A line can hold several false statements, and each alert on it stands for one.
  const unused = new Set(right);
  const found = falsehoods.filter((row) => unused.delete([...unused].find((alert) => isOnLine(row, alert))));
  const kinds = [...new Set(alerts.map(({ kind }) => kind))];
  const countOf = (list, kind) => list.filter((alert) => alert.kind === kind).length;
  console.log(
    `  Right, by kind: ${kinds.map((kind) => `${kind} ${countOf(right, kind)} of ${countOf(alerts, kind)}`).join(', ')}`,
  );
  return [
    check(
      'false statements found',
      share(found.length, falsehoods.length),
      '≥ 30%',
      found.length >= 0.3 * falsehoods.length,
      '29',
    ),
    check(
      'alerts that are right',
      share(right.length, alerts.length),
      '≥ 90%',
      right.length >= 0.9 * alerts.length,
    ),
  ];
}
