// Three clones decide at random, then merge and rebase in random order.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { constraintJson, constraints, entry, INDEX, lesson } from '../support/builders.ts';
import { seeds } from '../support/search.ts';
import { NOTES, team } from './clones.ts';

const NAMES = ['Ada', 'Ben', 'Cy'];
const TOPICS = 'anchor barrel canvas dynamo easel funnel'.split(' ');
const textOn = (topic, kind) =>
  `The ${topic} ${kind} needs ${topic}${kind}ctl before ${topic}${kind}d starts.`;
const drafts = TOPICS.map((topic) => constraintJson(`no-${topic}`));

const FILES = Object.assign(
  {
    ...constraints(...drafts),
    [INDEX]: JSON.stringify({ schema_version: 1, constraints: drafts }, null, 2),
  },
  ...TOPICS.flatMap((topic) => [
    entry(`${topic}-entry`, { title: `${topic} entry`, body: textOn(topic, 'entry') }),
    lesson(topic, textOn(topic, 'lesson'), { title: `${topic} lesson` }),
  ]),
);

/** Git cannot merge changes to neighbouring lines, so rules that must merge stand apart. */
const rules = (gap) => ({
  'CLAUDE.md': TOPICS.map((topic) => `- ${textOn(topic, 'rule')}\n${gap(topic)}`).join(''),
});
const ruleOn = (clone, topic) =>
  clone.json('library', 'list', '--store', 'rules').items.find(({ title }) => title.includes(`${topic} rule`))
    ?.id ?? '-';

const DEEDS = {
  entry: {
    approve: (topic) => ['pool', 'approve', `${topic}-entry`],
    reject: (topic) => ['pool', 'reject', `${topic}-entry`, '--reason', 'wrong'],
    edit: (topic) => ['pool', 'edit', `${topic}-entry`, '--file', '-'],
  },
  lesson: {
    keep: (topic) => ['library', 'keep', `learnings/${topic}`],
    pin: (topic) => ['library', 'pin', `learnings/${topic}`],
    feedback: (topic) => ['feedback', `learnings/${topic}`, '--helpful'],
    reject: (topic) => ['library', 'reject', `learnings/${topic}`, '--reason', 'wrong'],
    edit: (topic) => ['library', 'edit', `learnings/${topic}`, '--file', '-'],
  },
  rule: {
    keep: (topic, clone) => ['library', 'keep', ruleOn(clone, topic)],
    reject: (topic, clone) => ['library', 'reject', ruleOn(clone, topic), '--reason', 'wrong'],
    edit: (topic, clone) => ['library', 'edit', ruleOn(clone, topic), '--file', '-'],
  },
  constraint: {
    activate: (topic) => ['constraint', 'activate', `no-${topic}`],
    retire: (topic) => ['constraint', 'retire', `no-${topic}`],
  },
};

function dice(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 1000 });
  return (choices) => choices[numbers.pop() % choices.length];
}

/** Each decides once on each of a few items. Gives what was decided. */
function work(clone, pick, topics) {
  const deeds = new Map();
  for (let turn = 0; turn < 6; turn++) {
    const [topic, kind] = [pick(topics), pick(Object.keys(DEEDS))];
    if (deeds.has(topic + kind)) continue;
    const verb = pick(Object.keys(DEEDS[kind]));
    const word = `${clone.name}${topic}${kind}`;
    const text = `${{ rule: '- ', lesson: `# ${topic} lesson\n\n`, entry: '' }[kind]}${textOn(topic, kind)} See ${word}.`;
    const { status, stderr } = clone.feed(text, ...DEEDS[kind][verb](topic, clone), '--yes');
    expect(status, stderr).toBe(0);
    deeds.set(topic + kind, { topic, kind, verb, word, by: clone.name });
    if (pick([true, false])) clone.save();
  }
  clone
    .does('curate')
    .does('findings', 'add', `${clone.name} forgot the ${pick(topics)}`)
    .does('work', 'add', `Ask ${clone.name}`, '--repo', '*');
  clone.prompts(textOn(pick(TOPICS), 'lesson'));
  clone.wait(pick([0, 5]));
  return [...deeds.values()];
}

/** The first gathers the others' work, settling what git cannot. Gives the paths that had to be settled. */
function gather([first, ...others], pick) {
  return others.flatMap((other) => {
    const rebases = pick([true, false]);
    const settled = [];
    const [into, from] = rebases ? [other, first] : [first, other];
    for (
      let unmerged = into.pulls(from, rebases ? '--rebase' : '--no-rebase');
      unmerged.length > 0;
      unmerged = into.unmerged()
    ) {
      settled.push(...unmerged);
      into.run('doctor', '--fix');
      into.git('add', '--all');
      into.git(...(rebases ? ['rebase', '--continue'] : ['commit', '--no-edit']));
    }
    if (rebases) first.pulls(other, '--ff-only');
    return settled;
  });
}

function expectAllKept(clone, deeds) {
  const everything = Object.values(clone.bytes()).join('\n');
  expect(everything).not.toMatch(/^<{7}/m);
  for (const topic of TOPICS)
    for (const kind of ['entry', 'lesson', 'rule']) expect(everything).toContain(textOn(topic, kind));
  for (const { word } of deeds.filter(({ verb }) => verb === 'edit')) expect(everything).toContain(word);
  const { items, team: others } = clone.json('log');
  for (const { by, topic } of deeds.filter(
    ({ verb, kind }) => verb !== 'feedback' && !(verb === 'edit' && kind === 'rule'),
  ))
    expect(
      [...items, ...others].some((each) => each.reviewer === by && each.summary.includes(topic)),
      `${by} on ${topic}`,
    ).toBe(true);
  const served = clone.served() + clone.read('CLAUDE.md');
  const isEdited = (one) =>
    deeds.some(({ verb, topic, kind }) => verb === 'edit' && topic === one.topic && kind === one.kind);
  for (const deed of deeds.filter(({ verb }) => verb === 'reject'))
    if (deed.kind !== 'rule' || !isEdited(deed)) expect(served).not.toContain(textOn(deed.topic, deed.kind));
  expect(clone.json('findings', 'list').items.filter(({ title }) => title.includes('forgot'))).toHaveLength(
    3,
  );
  expect(clone.json('work', 'list').items.filter(({ title }) => title.startsWith('Ask'))).toHaveLength(3);
}

function expectAllAlike(clones) {
  const [first, ...others] = clones;
  expect(first.json('doctor')).toMatchObject({ problems: [], disputes: [] });
  const stateOf = (clone) =>
    ['pool', 'library', 'constraint'].map((area) =>
      clone
        .json(area, 'list')
        .items.map(({ id, status, review }) => `${id} ${status} ${review}`)
        .sort(),
    );
  for (const other of others) {
    expect(other.pulls(first, '--ff-only')).toEqual([]);
    expect(other.git('status', '--porcelain').stdout).toBe('');
    expect(stateOf(other)).toEqual(stateOf(first));
  }
}

describe.each(seeds(1))('with the seed %d', { timeout: 240_000 }, (seed) => {
  test('decisions on different items never conflict', () => {
    const pick = dice(seed);
    // Curating an entry is work on it, so the entries are curated before the clones part.
    const clones = team({ ...FILES, ...rules((topic) => `\n## After ${topic}\n\n`) }, NAMES, 'curate');
    clones[0].write(NOTES).save();
    for (const clone of clones.slice(1)) clone.pulls(clones[0]);
    const deeds = clones.flatMap((clone, at) => work(clone, pick, TOPICS.slice(2 * at, 2 * at + 2)));
    if (pick([true, false])) clones.reverse();
    expect(gather(clones, pick)).toEqual([]);
    expectAllKept(clones[0], deeds);
    clones[0].run('doctor', '--fix');
    clones[0].save();
    expectAllAlike(clones);
  });

  test('the others are settled, and nothing is lost', () => {
    const pick = dice(seed);
    const clones = team({ ...FILES, ...NOTES, ...rules(() => '') }, NAMES);
    const deeds = clones.flatMap((clone) => work(clone, pick, TOPICS.slice(0, 2)));
    if (pick([true, false])) clones.reverse();
    gather(clones, pick);
    const [first] = clones;
    first.run('doctor', '--fix');
    expectAllKept(first.save(), deeds);
    for (let [open] = first.json('doctor').disputes; open; [open] = first.json('doctor').disputes) {
      const { id, status } = open;
      const reject = ['pool', 'reject', id, '--reason', 'vague'];
      const choices = {
        live: [['library', 'keep', id], reject],
        rejected: [reject],
        pending: [['pool', 'approve', id], reject],
        staged: [reject],
      };
      first.does(...pick(choices[status] ?? [['constraint', 'retire', id]]));
    }
    expectAllAlike(clones);
  });
});
