// Dead paths, in public repositories with their history.

import { check, share } from './harness.js';
import { auditOf, SKIPPED } from './repositories.js';

const alarmsIn = (repo, commit) =>
  auditOf(repo, commit)?.references.filter(({ kind, state }) => kind === 'path' && state !== 'unknown');

const bare = (reference) => reference.replace(/^\.\/|\/$/g, '');
const isSame = (a, b) => a.path === b.path && a.line === b.line && bare(a.reference) === bare(b.reference);

export function evaluateReferences(rows) {
  const repositories = new Map(rows.map(({ repo, commit }) => [repo, commit]));
  const [alarms, removed] = [[], []];
  let atHand = 0;
  for (const [repo, commit] of repositories) {
    const own = rows.filter((row) => row.repo === repo);
    // Skills were not labelled.
    const found = alarmsIn(repo, commit)?.filter(
      ({ path }) => !/\/(?:skills|commands|agents|prompts)\//.test(path),
    );
    if (!found) continue;
    atHand++;
    alarms.push(...found.map((alarm) => own.find((row) => isSame(row, alarm))?.label ?? 'unlabelled'));
    for (const row of own)
      if (row.kind === 'path' && row.category === 'removed')
        removed.push(found.some((alarm) => isSame(row, alarm)));
  }
  console.log(`Dead paths, in ${atHand} of ${repositories.size} repositories`);
  if (atHand === 0) {
    console.log(SKIPPED);
    return [];
  }
  const [right, unlabelled] = ['dead', 'unlabelled'].map(
    (label) => alarms.filter((each) => each === label).length,
  );
  const found = removed.filter(Boolean).length;
  console.log(`  ${unlabelled} alarms have no label, and count as wrong`);
  return [
    check('alarms that are right', share(right, alarms.length), '≥ 90%', right >= 0.9 * alarms.length),
    check('removed paths found', share(found, removed.length), '≥ 75%', found >= 0.75 * removed.length),
  ];
}
