import fs from 'node:fs';
import { join } from 'node:path';
import { assay, check, sandbox } from './harness.js';

const labelled = (rows, label) => rows.filter((row) => row.label === label);

/** The chance that a useful item outscores a junk one. */
function auc(useful, junk) {
  const wins = useful.flatMap((good) => junk.map((bad) => (Math.sign(good.score - bad.score) + 1) / 2));
  return wins.reduce((sum, win) => sum + win, 0) / wins.length;
}

const aucOf = (rows) => auc(labelled(rows, 'useful'), labelled(rows, 'junk'));

function checkShare(name, rows, tiers, target, isMet) {
  const hits = rows.filter(({ tier }) => tiers.includes(tier)).length;
  const share = hits / rows.length;
  return check(name, `${(100 * share).toFixed(1)}% (${hits}/${rows.length})`, target, isMet(share));
}

export function evaluateScoring(set) {
  const root = fs.mkdtempSync(join(sandbox, 'scoring-'));
  const paths = set.map(({ text }, index) => {
    fs.writeFileSync(join(root, `${index}.txt`), text);
    return join(root, `${index}.txt`);
  });
  const rows = assay(root, 'curate', 'score', ...paths).items.map((scored, index) => ({
    ...set[index],
    ...scored,
  }));
  const [useful, junk] = [labelled(rows, 'useful'), labelled(rows, 'junk')];

  console.log(`Scoring: ${useful.length} useful and ${junk.length} junk items`);
  const checks = [
    check('AUC', aucOf(rows).toFixed(3), '≥ 0.90', aucOf(rows) >= 0.9),
    checkShare('useful discarded', useful, ['discard'], '≤ 5%', (share) => share <= 0.05),
    checkShare('junk in silver or gold', junk, ['silver', 'gold'], '≤ 5%', (share) => share <= 0.05),
    checkShare('junk discarded', junk, ['discard'], '≥ 50%', (share) => share >= 0.5),
  ];
  console.log('AUC with one repository left out (and within that repository, where it has both labels)');
  for (const repo of new Set(rows.map((row) => row.repo))) {
    const [others, own] = [
      aucOf(rows.filter((row) => row.repo !== repo)),
      aucOf(rows.filter((row) => row.repo === repo)),
    ];
    checks.push(
      check(
        repo,
        `${others.toFixed(3)}${Number.isNaN(own) ? '' : ` (${own.toFixed(3)})`}`,
        '≥ 0.85',
        others >= 0.85,
      ),
    );
  }
  return checks;
}
