import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../src/lib/text/tokens.ts';
import { STORE } from '../clients/scenes.js';
import { lesson } from '../support/builders.ts';
import { installed, LESSONS } from '../support/hook.ts';
import { corpus, indexFilesOf, repository } from '../support/repository.ts';

const idsFor = (repo, ...words) => repo.json('context', 'assemble', ...words).selected.map(({ id }) => id);

describe('restraint', () => {
  const thanks = lesson('thanks', 'The thanks page is fine to cache for a day.', {
    title: 'The thanks page',
  });

  test.each([
    'ok, thanks',
    'fine',
    'Danke!',
    '<task-notification>The thanks page cache</task-notification>',
    '[SYSTEM NOTIFICATION - NOT USER INPUT]\nThe thanks page cache',
  ])('the prompt %j gets nothing, and cites nothing', (prompt) => {
    const { repo, ask } = installed({ ...LESSONS, ...thanks });
    expect([ask(prompt), repo.has('.agents/ao/citations.jsonl')]).toEqual(['', false]);
  });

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

  test.each([
    '배포할 때 캐시가 안 지워지는 문제를 고쳐줘',
    'Redis의 캐시는 배포에서 어떻게 처리하나요?',
    '배포에 쓰는 캐시도 확인해줘'.normalize('NFD'),
  ])('a Korean task finds its lesson whatever particles the nouns carry: %s', (task) => {
    const repo = repository({
      ...lesson('cache', '배포를 하기 전에 Redis에서 캐시를 반드시 비워야 합니다.'),
      ...lesson('price', '가격은 정수로 저장해야 합니다. 반올림을 하지 마세요.'),
    });
    expect(idsFor(repo, '--task', task)).toEqual(['learnings/cache']);
    expect(idsFor(repo, '--task', '버튼의 색을 파란색으로 변경해야 합니다')).toEqual([]);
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

  test('brings a lesson that was added or changed after a read that brought nothing', async () => {
    const { repo, open } = installed(files);
    async function readInVain(path) {
      // Only files that have been still for a moment are remembered.
      await sleep(50);
      expect([open(path), open(path)]).toEqual(['', '']);
      expect(indexFilesOf(repo).filter((file) => file.endsWith('/scopes'))).toHaveLength(1);
    }
    await readInVain('lib/a.js');
    repo.write(lesson('late', 'Log in UTC, in `lib/a.js`.'));
    expect(open('lib/a.js')).toContain('Log in UTC');
    await readInVain('lib/b.js');
    repo.write(lesson('top', 'Nothing in `lib/b.js` is ESM.'));
    expect(open('lib/b.js')).toContain('Nothing in');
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

describe('the next likely lessons', () => {
  const SUBJECTS = [
    'coupons',
    'refunds',
    'shipping',
    'gifts',
    'credit',
    'tips',
    'duties',
    'deposits',
    'fines',
  ];
  const store = Object.assign(
    lesson('best', 'Round the invoice total once, after VAT is added to each invoice line.'),
    lesson('bad', 'An invoice may be deleted by hand.', {
      title: 'Delete invoices',
      fields: 'maturity: anti-pattern',
    }),
    ...SUBJECTS.flatMap((subject) =>
      ['Record', 'Export'].map((verb) =>
        lesson(`${verb}-${subject}`, `${verb} ${subject} apart from the invoice.`, {
          title: `2026-01-02 - ${verb} ${subject} in a ledger of their own, and never anywhere else`,
        }),
      ),
    ),
  );

  test('are named after those that are given, in 80 tokens, and can be looked up', () => {
    const { repo, ask } = installed(store);
    const [given, list] = ask('Round the VAT total of an invoice line').split(/^(?=More, with)/m);
    expect(given).toContain('Round the invoice total once');
    expect(estimateTokens(list.trim())).toBeLessThanOrEqual(80);
    expect(list).not.toMatch(/2026|Delete invoices/);
    const titles = list.match(/(?<=^- ).*/gm);
    expect(titles.length).toBeGreaterThan(3);
    for (const title of titles)
      expect(repo.run('lookup', '--query', title).stdout).toContain(title.replace('…', ''));
    expect(repo.read('.agents/ao/citations.jsonl')).not.toMatch(/Record|Export/);
  });

  test('are not named where no lesson is given, nor for a search', () => {
    const { ask } = installed(store);
    expect(ask('Which colour should the invoice button on the landing page have?')).toBe('');
    expect(ask('invoice')).not.toContain('More, with');
  });
});
