import { assay, check } from './harness.js';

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
