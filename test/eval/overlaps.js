import { assay, check, storeOf } from './harness.js';

const HOLDING = ['secret', 'injection', 'hidden-text', 'risky', 'conflict', 'rejected-before'];
const keyOf = (ids) =>
  ids
    .map((id) => id.replace('learnings/', ''))
    .sort()
    .join();
const pairsAmong = (ids) => ids.flatMap((one, at) => ids.slice(at + 1).map((other) => keyOf([one, other])));

export function evaluateOverlaps(lessons, pairs, planted) {
  const [listed, folded, corrections] = [[], [], []];
  let [held, shownPairs] = [0, 0];
  for (const store of new Set(lessons.map((lesson) => lesson.store))) {
    const own = lessons.filter((lesson) => lesson.store === store);
    const root = storeOf(own);
    const groups = assay(root, 'duplicates').groups.map(({ ids }) => ids);
    // A side of a pair stands for its copies too.
    const withCopies = (id) => groups.find((group) => group.includes(id)) ?? id;
    const { pairs: shown } = assay(root, 'overlaps');
    shownPairs += shown.length;
    listed.push(...shown.flatMap(({ ids }) => pairsAmong(ids.flatMap(withCopies))));
    folded.push(...groups.flatMap(pairsAmong));
    held += assay(root, 'library', 'list').items.filter(({ flags }) =>
      flags.some((flag) => HOLDING.includes(flag)),
    ).length;
    for (const { text, against } of planted.filter(
      (row) => row.store === store && row.label === 'conflict',
    )) {
      const { nearest, discarded } = assay(root, 'add', '--dry-run', '--', text);
      corrections.push({
        isNamed: nearest.some(({ id }) => id === `learnings/${against}`),
        isLost: discarded.length > 0,
      });
    }
  }
  const found = (label, among) =>
    pairs.filter((pair) => pair.label === label && among.includes(keyOf([pair.a, pair.b]))).length;
  function checkFound(label, least, baseline) {
    const [hits, all] = [
      found(label, [...listed, ...folded]),
      pairs.filter((pair) => pair.label === label).length,
    ];
    return check(
      `${label} pairs brought together`,
      `${hits} of ${all}`,
      `≥ ${100 * least}%`,
      hits >= least * all,
      baseline,
    );
  }
  const [named, lost] = ['isNamed', 'isLost'].map((key) => corrections.filter((each) => each[key]).length);
  console.log(`Overlaps: ${shownPairs} pairs listed among ${lessons.length} lessons`);
  console.log(
    `  Of ${corrections.length} written corrections, add names the target of ${named}, and discards ${lost}`,
  );
  return [
    checkFound('same', 0.95, '123'),
    checkFound('conflict', 0.7, '26'),
    check('conflicts folded', String(found('conflict', folded)), '0', found('conflict', folded) === 0),
    check(
      'lessons with a holding flag',
      `${held} of ${lessons.length}`,
      '≤ 2%',
      held <= 0.02 * lessons.length,
    ),
  ];
}
