// The pairs of rules that `overlaps`, `duplicates` and `conflicts` offer, in the instruction files of public repositories.

import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { assay, check, sandbox, share } from './harness.js';

function folderOf(files) {
  const root = fs.mkdtempSync(join(sandbox, 'rules-'));
  for (const { path, text, link } of files) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    if (link) fs.symlinkSync(link, join(root, path));
    else fs.writeFileSync(join(root, path), text);
  }
  return root;
}

const keyOf = (sides) =>
  sides
    .map(({ path, line }) => `${path}:${line}`)
    .sort()
    .join(' ');

function offeredIn(root) {
  const rules = new Map(
    assay(root, 'library', 'list')
      .items.filter(({ type }) => type === 'rule')
      .map((rule) => [rule.id, rule]),
  );
  const lists = [
    ...assay(root, 'overlaps').pairs,
    ...assay(root, 'conflicts').pairs,
    ...assay(root, 'duplicates').groups,
  ];
  const pairs = lists.flatMap(({ ids }) =>
    ids.flatMap((one, at) => ids.slice(at + 1).map((other) => [one, other])),
  );
  return new Set(
    pairs
      .filter((ids) => ids.every((id) => rules.has(id)))
      .map((ids) => keyOf(ids.map((id) => rules.get(id)))),
  );
}

const isWorthALook = ({ label }) => label === 'same' || label === 'conflict';

export function evaluateRulePairs(rows, files) {
  let all = 0;
  const offered = [...new Set(rows.map(({ repo }) => repo))].flatMap((repo) => {
    const keys = offeredIn(folderOf(files.filter((file) => file.repo === repo)));
    all += keys.size;
    return rows.filter((row) => row.repo === repo && keys.has(keyOf([row.a, row.b])));
  });
  const [right, wanted] = [offered, rows].map((list) => list.filter(isWorthALook).length);
  console.log(`Pairs of rules: ${all} offered, of which ${offered.length} have a label`);
  return [
    check('same or conflict', share(right, offered.length), '≥ 70%', right >= 0.7 * offered.length, '80%'),
    check('such pairs kept', share(right, wanted), '≥ 40%', right >= 0.4 * wanted, '50%'),
  ];
}
