import { describe, expect, test } from 'vitest';
import { STORE } from '../clients/scenes.js';
import { lesson } from '../support/builders.ts';
import { installed, LESSONS } from '../support/hook.ts';
import { corpus, repository } from '../support/repository.ts';

const idsFor = (repo, ...words) => repo.json('context', 'assemble', ...words).selected.map(({ id }) => id);

describe('restraint', () => {
  const thanks = lesson('thanks', 'The thanks page is fine to cache for a day.', {
    title: 'The thanks page',
  });

  test.each(['ok, thanks', 'fine', 'Danke!', '<task-notification>The thanks page cache</task-notification>'])(
    'the prompt %j gets nothing, and cites nothing',
    (prompt) => {
      const { repo, ask } = installed({ ...LESSONS, ...thanks });
      expect([ask(prompt), repo.has('.agents/ao/citations.jsonl')]).toEqual(['', false]);
    },
  );

  test('a query of one word finds its matches', () => {
    expect(idsFor(repository({ ...LESSONS, ...thanks }), '--task', 'cache')).toEqual(['learnings/thanks']);
  });

  test('other languages have their stop words and endings', () => {
    const repo = repository({
      ...lesson(
        'de',
        'Der Drucker muss nach dem Ändern der Vorlage neu gestartet werden, weil er sie nicht liest.',
      ),
      ...lesson('ru', 'Перед миграцией базы данных всегда делайте резервную копию таблицы заказов.'),
    });
    expect(
      idsFor(
        repo,
        '--task',
        'Kannst du die Farbe der Schaltfläche nach dem Klick ändern, weil sie nicht passt?',
      ),
    ).toEqual([]);
    expect(idsFor(repo, '--task', 'Напиши миграцию для таблиц с заказами')).toEqual(['learnings/ru']);
  });

  test.skipIf(!process.env.ASSAY_SHARED)('a small chore gets next to nothing from a large store', () => {
    expect(idsFor(corpus('agentops'), '--task', 'fix typo in README').length).toBeLessThanOrEqual(1);
  });

  test('a pinned lesson comes with any task, until it is unpinned', () => {
    const repo = repository(LESSONS);
    repo.json('library', 'pin', 'vat');
    expect(idsFor(repo, '--task', 'firmware telemetry')).toEqual(['learnings/vat', 'learnings/slots']);
    repo.json('library', 'unpin', 'vat');
    expect(idsFor(repo, '--task', 'firmware telemetry')).toEqual(['learnings/slots']);
  });

  test('a class that is switched off is not served, and says why', () => {
    const repo = repository(LESSONS);
    repo.json('context', 'off', 'learning');
    expect(repo.json('context', 'explain')).toMatchObject({
      selected: [],
      excluded: [{ code: 'off' }, { code: 'off' }],
    });
    repo.json('context', 'on', 'learning');
    expect(idsFor(repo)).toHaveLength(2);
    expect(repo.run('context', 'off', 'gossip')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('research'),
    });
  });
});

describe('a file', () => {
  const files = {
    ...lesson('named', 'Round once, in `src/shop/fares.js`.'),
    ...lesson('scoped', 'Keep fixtures small.', { fields: 'paths: ["test/**/*.{js,ts}"]' }),
    ...lesson('top', 'Everything under `src/` is ESM.'),
  };

  test.each([
    ['src/shop/fares.js', ['learnings/named']],
    ['test/unit/a.ts', ['learnings/scoped']],
    ['src/other.js', []],
    ['vendor/src/shop/fares.json', []],
  ])('%s brings %j', (path, ids) => {
    expect(idsFor(repository(files), '--path', path)).toEqual(ids);
  });

  test('brings its lessons once, and one outside the repository none', () => {
    const { open } = installed(files);
    expect(open('src/shop/fares.js')).toContain('Round once');
    expect([open('src/shop/fares.js'), open('../src/shop/fares.js', { session_id: 's2' })]).toEqual(['', '']);
  });

  test('brings them also if the tool gave megabytes', () => {
    const { open } = installed(files);
    expect(open('src/shop/fares.js', { tool_response: { content: 'x'.repeat(8e6) } })).toContain(
      'Round once',
    );
  });
});

describe('a conversation', () => {
  test('starts with titles when not everything fits, and each title opens its lesson', () => {
    const { repo, start } = installed(STORE);
    const [, id] = /^- .* \((.+)\)$/m.exec(start('startup'));
    expect(repo.json('library', 'show', id).id).toBe(id);
  });

  test('gets no repeats when it is resumed or forked', () => {
    const { start, ask } = installed(STORE);
    start('startup');
    expect(ask('dock firmware slots')).toContain('slots from one');
    const later = [start('resume'), start('resume'), start('resume'), start('fork', { session_id: 's2' })];
    expect([...later, ask('dock firmware slots', { session_id: 's2' })]).toEqual(['', '', '', '', '']);
  });

  test('a subagent gets what its parent had, once, and takes nothing from the parent', () => {
    const { fire, ask, open } = installed(STORE);
    ask('dock firmware slots');
    const subagent = { agent_id: 'a1', agent_type: 'Explore' };
    expect(fire('SubagentStart', subagent).stdout).toContain('slots from one');
    expect([open('src/fares.js', subagent), open('src/fares.js', subagent), open('src/fares.js')]).toEqual([
      expect.stringContaining('round only once'),
      '',
      expect.stringContaining('round only once'),
    ]);
  });

  test('has one cap', () => {
    const { repo, ask } = installed({
      ...STORE,
      '.agents/assay/config.json': '{"context": {"budget": 500, "conversation_budget": 900}}',
    });
    for (let at = 0; at < 10; at++) ask(`b${at}w1 b${at}w2 b${at}w3`);
    const spent = repo.json('context', 'deliveries').items.reduce((sum, { tokens }) => sum + tokens, 0);
    expect(spent).toBeGreaterThan(500);
    expect(spent).toBeLessThanOrEqual(900);
  });
});
