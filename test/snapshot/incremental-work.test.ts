// Each way of sparing work on a big store must give what the plain way gives.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../src/lib/base/job.ts';
import { inPriorityOrder, SORTS } from '../../src/rules/lists/priority.ts';
import { analyze } from '../../src/rules/relations/analysis.ts';
import { mayDisagree, outlineOfClaims } from '../../src/rules/relations/claim-outline.ts';
import { claimsOf, disagreementOf } from '../../src/rules/relations/claims.ts';
import { Comparisons } from '../../src/rules/relations/comparisons.ts';
import { search } from '../../src/rules/search/search.ts';
import { knowledgeNamed } from '../../src/snapshot/indexes.ts';
import { updateSnapshot } from '../../src/snapshot/update.ts';
import { entry, lesson, poolPath } from '../support/builders.ts';
import { lessonMaker } from '../support/made-up-lessons.js';
import { runs } from '../support/search.ts';
import { NO_FILES, readingsOf, snapshotOf } from '../support/snapshots.ts';

const holds = (usual, ...args) => fc.assert(fc.property(...args), runs(usual));

const textFrom = (pieces, glue = '') =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 10, size: 'max' })
    .map((all) => all.join(glue));

test('no pair of claims that disagree is ruled out by their outlines', () => {
  const advice = textFrom(
    'never, use, prefer, cache, queue, flush, redis, before, after, to 5 s, to 9 s, true, false, instead of, .'.split(
      ', ',
    ),
    ' ',
  );
  let disagreements = 0;
  holds(1000, advice, advice, advice, (start, ...ends) => {
    const [a, b] = ends.map((end) => claimsOf(`${start} ${end}`));
    if (!a.some((ours) => b.some((theirs) => disagreementOf(ours, theirs, true)))) return;
    disagreements++;
    expect(mayDisagree(outlineOfClaims(a), outlineOfClaims(b))).toBe(true);
  });
  expect(disagreements).toBeGreaterThan(100);
});

test('an analysis that goes on from an earlier one finds what a fresh one finds', () => {
  const texts = [
    'Always run the schema migrations before deploying the billing service.',
    'Never run the schema migrations before deploying the billing service.',
    'Set the upload timeout to 30 seconds for the image gateway.',
    'Set the upload timeout to 90 seconds for the image gateway.',
    'Close the webhook socket in a finally block, because the worker leaks handles otherwise.',
    'Because the worker leaks handles otherwise, close the webhook socket in a finally block.',
  ];
  const found = (files, comparisons) => {
    const { groups, conflicts } = finish(analyze(snapshotOf(files), { comparisons }));
    return [groups.map(({ members }) => members.map(({ id }) => id)), conflicts.map(({ reason }) => reason)];
  };
  const filesOf = (chosen) =>
    Object.fromEntries(chosen.map((text) => [`.agents/learnings/${texts.indexOf(text)}.md`, text]));
  expect(found(filesOf(texts)).map(({ length }) => length)).toEqual([1, 2]);
  holds(150, fc.array(fc.shuffledSubarray(texts), { maxLength: 3 }), (rounds) => {
    const comparisons = new Comparisons();
    for (const chosen of rounds) expect(found(filesOf(chosen), comparisons)).toEqual(found(filesOf(chosen)));
  });
});

test('copies are still found when those that linked them have gone', () => {
  const words =
    'Run database migrations inside transactions, check schema version tables, restart workers, watch dashboards, tell support'.split(
      ' ',
    );
  const places = [...words.keys()].slice(1, 13);
  const groupsAmong = (chosen, comparisons) => {
    const files = chosen.map((at) => [`.agents/learnings/${at}.md`, words.toSpliced(at, 0, 'the').join(' ')]);
    const snapshot = snapshotOf(Object.fromEntries(files));
    return finish(analyze(snapshot, { comparisons })).groups.map(({ members }) => members.length);
  };
  for (const one of places)
    for (const other of [...places.filter((at) => at < one), 14]) {
      const comparisons = new Comparisons();
      expect(groupsAmong(places, comparisons)).toEqual([12]);
      expect(groupsAmong([one, other], comparisons)).toEqual([2]);
      expect(groupsAmong(places, comparisons)).toEqual([12]);
    }
});

test('a query that is typed and corrected key by key finds what it finds when given whole', () => {
  const items = Array.from({ length: 80 }, lessonMaker()).map((item, at) => ({ ...item, id: `e${at}` }));
  holds(100, textFrom(['flush', 'the', 'cache', 'cahce', 'QUEUE', 'zzz', ' ', ' ', '(', '⌫']), (keys) => {
    let query = '';
    for (const key of keys) {
      query = key === '⌫' ? query.slice(0, -1) : query + key;
      search(items, query);
    }
    expect(search(items, query)).toEqual(search([...items], query));
  });
});

test('a snapshot that is updated file by file is the snapshot read at once', () => {
  const kept = (...keys) =>
    JSON.stringify({
      schema_version: 1,
      marks: Object.fromEntries(keys.map((key) => [key, { verdict: 'kept' }])),
    });
  const versions = [
    ...[
      entry('a'),
      entry('a', { status: 'staged' }),
      entry('b', { tier: 'gold' }),
      lesson('a'),
      lesson('b'),
    ].flatMap(Object.entries),
    [poolPath('pending', 'a'), '{'],
    ['.agents/learnings/a.json', '{"content": "Beside a.md"}'],
    ['.agents/assay/reviews.json', kept('learnings/a.md')],
    ['.agents/assay/reviews.json', kept('learnings/b.md', 'learnings/a.json')],
  ];
  const essence = ({ entries, shadowed, lessons, faults }) => [
    ...[entries, shadowed, lessons].map((items) =>
      items.map(({ id, path, review }) => `${id} ${path} ${review}`).sort(),
    ),
    [...faults.keys()],
  ];
  holds(
    300,
    fc.array(fc.tuple(fc.constantFrom(...versions), fc.nat(2)), { maxLength: 12, size: 'max' }),
    (changes) => {
      const files = {};
      let snapshot = NO_FILES;
      for (const [[path, text], stays] of changes) {
        files[path] = stays ? text : null;
        snapshot = updateSnapshot(snapshot, readingsOf({ [path]: files[path] }));
      }
      expect(essence(snapshot)).toEqual(essence(snapshotOf(files)));
      for (const item of [...snapshot.lessons, ...snapshot.entries])
        expect(knowledgeNamed(snapshot, item.id)).toBe(item);
      expect(inPriorityOrder([...snapshot.lessons, ...snapshot.entries])).toEqual(
        [...snapshot.lessons, ...snapshot.entries].sort(SORTS.priority.compare),
      );
    },
  );
});

test('an earlier snapshot still finds its own items, and only those, after many later ones', () => {
  const snapshots = [NO_FILES];
  for (let at = 0; at < 600; at++) {
    const change = { ...entry(`e${at}`), ...(at % 2 === 1 && { [poolPath('pending', `e${at - 1}`)]: null }) };
    snapshots.push(updateSnapshot(snapshots[at], readingsOf(change)));
  }
  const ids = Array.from({ length: 600 }, (_, at) => `e${at}`);
  for (const snapshot of snapshots)
    expect(ids.filter((id) => knowledgeNamed(snapshot, id))).toEqual(snapshot.entries.map(({ id }) => id));
});
