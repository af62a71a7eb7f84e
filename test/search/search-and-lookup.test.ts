import { describe, expect, test } from 'vitest';
import { entry, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { GOLD, SILVER } from '../support/texts.ts';

describe('search and lookup', () => {
  const PLACES = [
    'findings/f.md',
    'planning-rules/f.md',
    'pre-mortem-checks/f.md',
    'knowledge/book-of-beliefs.md',
    'playbooks/p.md',
    'learnings/l.md',
    'patterns/p.md',
    'research/deep/r.md',
    'ao/sessions/s.md',
    'briefings/b.md',
    'topics/t.md',
    'packets/source-manifests/m.md',
    'packets/promoted/p.md',
    'knowledge/pending/k.md',
    'brainstorm/b.md',
    'transcripts/t.txt',
  ];

  test('cover every class of knowledge', () => {
    const repo = repository({
      ...Object.fromEntries(PLACES.map((place) => [`.agents/${place}`, 'On the zeppelin hangar.'])),
      '.agents/rpi/next-work.jsonl': '{"items":[{"title":"Paint the zeppelin"}]}',
    });
    for (const args of [
      ['search', 'zepplin'],
      ['lookup', '--query', 'where do zeppelins go'],
    ]) {
      expect(new Set(repo.json(...args).items.map(({ type }) => type)).size).toBe(17);
    }
  });

  test('lookup ranks by relevance, forgives typos, reads text without spaces, and leaves out the rejected', () => {
    const repo = repository({
      ...lesson('vat', GOLD),
      ...lesson('slots', SILVER),
      ...lesson('lock', '移行の前に必ずテーブルをロックすること。'),
      ...entry('old', { status: 'rejected', body: GOLD }),
    });
    const found = (query) => repo.json('lookup', '--query', query).items.map(({ id }) => id);
    expect(['rounding the total VAT', 'firmwere', 'テーブルのロック', 'kubernetes'].map(found)).toEqual([
      ['learnings/vat'],
      ['learnings/slots'],
      ['learnings/lock'],
      [],
    ]);
  });

  test('of equal matches, the verified and the better scored come first', () => {
    const repo = repository({
      ...entry('a'),
      ...entry('b', { tier: 'gold' }),
      ...entry('c', { verification: { tests_passed: true } }),
    });
    expect(repo.json('search', 'text').items.map(({ id }) => id)).toEqual(['c', 'b', 'a']);
  });
});

test('a typo is forgiven in a word that only the id holds', () => {
  const repo = repository(lesson('idempotency', 'Send a key.', { title: 'Charges' }));
  expect(repo.json('search', 'idempotancy').items.map(({ id }) => id)).toEqual(['learnings/idempotency']);
});
