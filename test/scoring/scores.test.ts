import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/model/config.ts';
import { tierOf } from '../../src/model/lessons/score.ts';
import { assess } from '../../src/rules/scoring/assessment.ts';
import { gradeOf } from '../../src/rules/scoring/scores.ts';
import { entry, lesson, poolPath } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';

const grade = (text, circumstances) => gradeOf(assess(text, circumstances), DEFAULT_CONFIG);

test.each([
  [GOLD, 'gold'],
  [SILVER, 'silver'],
  [BRONZE, 'bronze'],
])('%s is %s', (text, tier) => {
  expect(grade(text).tier).toBe(tier);
});

test.each([
  ['Always write good tests and keep your code clean.', 'reads like a platitude'],
  ['# Session report\n\nNothing noteworthy happened.', 'is an empty report'],
  ['', 'is a fragment'],
  ['and then the `Parser` in src/parse.ts returns the…', 'is cut off'],
  ['Updated src/cart.ts and src/tax.ts for TICKET-12. All 48 tests pass.', 'reads like a status report'],
  ['Worker: builder-3\nExit code: 137\nBranch: feature/cart_v2', 'is a log record'],
  ['Describe it here: <what went wrong and why>, in `file.ts`.', 'is an unfilled template'],
])('%j is discarded, as it %s', (text, verdict) => {
  expect(grade(text).tier).toBe('discard');
  expect(assess(text).actionability.evidence).toContain(verdict);
});

test.each([
  "Okay, I'll open src/app.ts now and look at `main()`.",
  'Should `SessionStore` move to another server? Unclear.',
  'Perhaps the `proxy` is at fault, though it might be DNS.',
  'Story 4: add an export button to `OrdersPage` in src/orders.tsx, and use `csvWriter`.',
])('%j does not go live by itself', (text) => {
  expect(['discard', 'bronze']).toContain(grade(text).tier);
});

test('length alone raises nothing, and a long document is never gold', () => {
  expect(grade(Array(3).fill(SILVER).join(' ')).score).toBeLessThanOrEqual(grade(SILVER).score);
  const long = Array.from({ length: 30 }, (_, at) =>
    GOLD.replace('wrong', `wrong in shop ${'abcdefghij'[at % 10]}${at % 3 ? 'x' : 'y'}`),
  );
  expect(grade(long.join(' ')).tier).not.toBe('gold');
});

test.each([
  'Vor jeder Migration muss die Tabelle gesperrt werden, weil sonst Bestellungen verloren gehen.',
  'Il faut vider le cache avant chaque import, sinon les anciennes photos restent en ligne.',
  'Перед миграцией нужно блокировать таблицу, иначе заказы теряются.',
  '移行の前に必ずテーブルをロックすること。そうしないと注文が失われる。',
  '迁移之前必须先锁表，否则订单会丢失。',
  'Geçişten önce tabloyu kilitleyin, yoksa siparişler kaybolur ve geri gelmez.',
])('%s is not discarded for its language', (text) => {
  expect(grade(text).tier).not.toBe('discard');
});

test.each([
  [0.85, 'gold'],
  [0.8499, 'silver'],
  [0.7, 'silver'],
  [0.6999, 'bronze'],
  [0.5, 'bronze'],
  [0.4999, 'discard'],
])('%d is %s', (score, tier) => {
  expect(tierOf(score, DEFAULT_CONFIG.tiers)).toBe(tier);
});

test('each dimension answers to its own evidence', () => {
  const lowers = (dimension, text, circumstances) =>
    expect(grade(text, circumstances).rubric[dimension]).toBeLessThan(grade(SILVER).rubric[dimension]);
  lowers('specificity', SILVER.replace(/`.*?`|src\S+/g, 'it'));
  lowers('context', SILVER.replace(/, because.*/, '.'));
  lowers('confidence', `${SILVER} Maybe.`);
  lowers('confidence', SILVER, { testsPassed: false });
  lowers('novelty', SILVER, { closest: { title: 'Another', similarity: 0.9 } });
  expect(grade(SILVER, { testsPassed: true }).rubric.confidence).toBeGreaterThan(
    grade(SILVER).rubric.confidence,
  );
});

describe('stored and unstored scores', () => {
  const unscored = {
    [poolPath('pending', 'a')]: JSON.stringify({ candidate: { id: 'a', content: GOLD }, status: 'pending' }),
  };

  test('items without a score get one on the fly, and nothing is written', () => {
    const repo = repository({ ...unscored, ...lesson('good', SILVER), ...lesson('weak', 'Be careful.') });
    const before = repo.bytes({ withLogs: true });
    expect(repo.json('pool', 'list').items).toMatchObject([{ tier: 'gold', needs_person: true }]);
    expect(repo.json('library', 'list').items).toMatchObject([
      { id: 'learnings/weak', tier: 'discard' },
      { tier: 'silver' },
    ]);
    expect(repo.run('pool', 'promote', 'a').stderr).toContain('no stored score');
    expect(repo.bytes({ withLogs: true })).toEqual(before);
    repo.json('curate', 'score');
    expect(repo.readJson(poolPath('pending', 'a'))).toMatchObject({
      candidate: { tier: 'gold' },
      scoring_result: { schema_version: 1, tier_assignment: 'gold', gate_required: false },
    });
  });

  test('a stored score stands, with ours beside it, until --rescore', () => {
    const repo = repository({
      ...entry('a', { tier: 'gold', body: 'Be careful.' }),
      ...entry('b', { body: SILVER }),
    });
    expect(repo.json('curate', 'score').steps).toEqual([]);
    expect(repo.run('pool', 'show', 'a').stdout).toMatch(
      /Rubric \.90 gold[\s\S]*assay would give \.\d\d discard/,
    );
    expect(repo.json('curate', 'score', '--rescore')).toMatchObject({
      discarded: [{ id: 'a' }],
      scored: [{ id: 'b', tier: 'silver' }],
    });
    expect(repo.readJson(poolPath('rejected', 'a')).rejection.reason).toBe('low_score');
    expect(repo.json('curate', 'score', '--rescore').steps).toEqual([]);
  });

  test('editing rescores an entry, and a promoted file', () => {
    const repo = repository({ ...entry('a', { tier: 'gold' }), ...entry('b', { tier: 'gold' }) });
    repo.runWith({ input: BRONZE }, 'pool', 'edit', 'a', '--file', '-');
    expect(repo.readJson(poolPath('pending', 'a'))).toMatchObject({
      candidate: { tier: 'bronze' },
      scoring_result: { gate_required: true },
    });
    repo.json('pool', 'promote', 'b');
    const path = '.agents/learnings/2026-06-15-b.md';
    repo.runWith(
      { input: repo.read(path).replace('The text of b.', 'Be careful.') },
      'library',
      'edit',
      'b',
      '--file',
      '-',
    );
    expect(repo.read(path)).toContain('tier: discard');
  });

  test('curate score FILE scores text, names what it cannot read, and stores nothing', () => {
    const repo = repository({ 'a.txt': GOLD });
    const before = repo.bytes({ withLogs: true });
    const { status, stdout } = repo.run('curate', 'score', 'a.txt', 'missing.txt', '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      items: [{ path: 'a.txt', ...grade(GOLD) }],
      problems: [{ path: 'missing.txt' }],
    });
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('a near copy of what is stored loses novelty, and says of what', () => {
    const repo = repository(lesson('x', SILVER, { title: 'Slots' }));
    const [{ id }] = repo.json('add', `${SILVER} Mind that.`).added;
    expect(repo.json('pool', 'show', id).rubric[2].evidence).toContain('close to "Slots"');
  });
});

describe('the config file', () => {
  const configured = (config) =>
    repository({
      '.agents/assay/config.json': JSON.stringify(config),
      'a.txt': BRONZE,
      ...lesson('x', BRONZE),
    });

  test('changes tiers and weights', () => {
    expect(configured({ tiers: { silver: 0.5 } }).json('library', 'list').items[0].tier).toBe('silver');
    const [{ score, rubric }] = configured({
      weights: { specificity: 0, actionability: 1, novelty: 0, context: 0, confidence: 0 },
    }).json('curate', 'score', 'a.txt').items;
    expect(score).toBe(rubric.actionability);
  });

  test.each([
    [{ teirs: {} }, '"teirs" is not a setting'],
    [{ tiers: { platinum: 1 } }, '"tiers.platinum" is not a setting (there are gold, silver, bronze)'],
    [{ tiers: { gold: 85 } }, '"tiers.gold" must be a number from 0 to 1'],
    [{ tiers: { gold: 0.6 } }, '"tiers" must keep gold ≥ silver'],
    [{ weights: { novelty: 0.5 } }, '"weights" must add up to 1'],
    [{ promotion: { silver_hours: '24' } }, '"promotion.silver_hours" must be a number'],
  ])('%j is refused by name', (config, message) => {
    const repo = configured(config);
    expect(repo.run('curate')).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(repo.run('doctor').stdout).toContain(message);
  });
});
