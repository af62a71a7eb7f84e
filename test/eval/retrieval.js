import { assay, check, storeOf } from './harness.js';

const LESSON_CLASSES = ['learning', 'pattern', 'finding'];

export function evaluateRetrieval(rows, root) {
  const results = rows.map(({ task, relevant }) => {
    const served = assay(root, 'context', 'assemble', '--task', task).selected.filter((item) =>
      LESSON_CLASSES.includes(item.class),
    );
    const isHit = served.slice(0, 5).some(({ path }) => relevant.some((wanted) => path.endsWith(wanted)));
    return { isRelated: relevant.length > 0, isHit, served: served.length };
  });
  const [related, unrelated] = [true, false].map((wanted) =>
    results.filter(({ isRelated }) => isRelated === wanted),
  );
  const hits = related.filter(({ isHit }) => isHit).length;
  const noise = unrelated.reduce((sum, { served }) => sum + served, 0) / unrelated.length;
  console.log(`Retrieval: ${related.length} tasks and ${unrelated.length} unrelated ones`);
  return [
    check(
      'right lesson in the first five',
      `${hits}/${related.length}`,
      '≥ 85%',
      hits / related.length >= 0.85,
    ),
    check('lessons for an unrelated task', noise.toFixed(2), '≤ 1', noise <= 1),
  ];
}

/** Each store's tasks, against a repository that holds its lessons. */
export function evaluateRestraint(lessons, tasks) {
  const names = [...new Set(tasks.map(({ store }) => store))];
  const roots = new Map(names.map((name) => [name, storeOf(lessons.filter(({ store }) => store === name))]));
  const results = tasks.map(({ store, task, relevant }) => {
    const { selected, named } = assay(roots.get(store), 'context', 'assemble', '--task', task);
    const isRight = ({ id }) => relevant.includes(id.replace('learnings/', ''));
    return { isRelated: relevant.length > 0, served: selected.map(isRight), named: named.map(isRight) };
  });
  const [related, unrelated] = [true, false].map((wanted) =>
    results.filter(({ isRelated }) => isRelated === wanted),
  );
  const hits = related.filter(({ served }) => served.slice(0, 5).includes(true)).length;
  const reached = related.filter(({ served, named }) => [...served, ...named].includes(true)).length;
  const speaking = (part) => unrelated.filter((result) => result[part].length > 0).length;
  const all = related.flatMap(({ served }) => served);
  const precision = all.filter(Boolean).length / all.length;
  const noise = unrelated.flatMap(({ served }) => served).length / unrelated.length;
  console.log(
    `Restraint: ${related.length} tasks and ${unrelated.length} unrelated ones, in ${names.length} stores`,
  );
  return [
    check(
      'right lesson in the first five',
      `${hits}/${related.length}`,
      '≥ 79%',
      hits / related.length >= 0.79,
    ),
    check(
      'right lesson given or named',
      `${reached}/${related.length}`,
      '≥ 87%',
      reached / related.length >= 0.87,
    ),
    check(
      'titles when none applies',
      `${speaking('named')}/${unrelated.length}`,
      `≤ ${speaking('served')}`,
      speaking('named') <= speaking('served'),
    ),
    check('served items that are relevant', `${(100 * precision).toFixed(1)}%`, '≥ 45%', precision >= 0.45),
    check('items when none applies', noise.toFixed(2), '≤ 0.5', noise <= 0.5),
  ];
}
