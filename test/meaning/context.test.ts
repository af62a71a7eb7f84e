// A heading, lead-in or table head goes with its last rule, and comes back with it.

import { describe, expect, test } from 'vitest';
import { editItem } from '../../src/operations/review/edits.ts';
import { plainRepository } from '../rules/samples.ts';
import { claudeFor, memory } from '../stores/fixtures.ts';
import { repository } from '../support/repository.ts';
import { fileWith, rejecting, WRONG } from './support.ts';

const TABLE = '| Command | Use |\n|---|---|\n';

describe('rejecting a rule', () => {
  test.each([
    ['Never run any of these in production:\n- `drop` it\n\nUse `make deploy`.\n', 'Use `make deploy`.\n'],
    ['# A\n\n本番では絶対に実行しないこと：\n\n1. drop\n\nデプロイする。\n', '# A\n\nデプロイする。\n'],
    ['**Never**\n- drop\n\n* Test first\n', '* Test first\n'],
    ['Führe das hier niemals aus:\n\n`drop` everything\n\nNutze make.\n', 'Nutze make.\n'],
    [`Forbidden:\n\n${TABLE}| drop | no |\n\nUse make.\n`, 'Use make.\n'],
    ['# A\n\n## B\n\n### C\n\n- drop\n\n## D\n\n- Stay\n', '# A\n\n## D\n\n- Stay\n'],
    [
      '# A\n\n- Stay\n\n## B\n\n- drop\n\n[x]: https://example.com\n',
      '# A\n\n- Stay\n\n[x]: https://example.com\n',
    ],
    ['**Never:**\n\ndrop it,\nplease\n\nPush to main.\n', '**Never:**\n\nPush to main.\n'],
    ['**Do:**\n- Test\n- drop\n**Never:**\n- Push\n', '**Do:**\n- Test\n**Never:**\n- Push\n'],
    ['Release it\n1. drop\n2. Ship\n', 'Release it\n\n2. Ship\n'],
    ['Never:\n- Push\n\nFirst drop it.\n\n- Test\n', 'Never:\n- Push\n\n***\n\n- Test\n'],
    ['1. Add\n2. Start\n\nTo drop it\n\n1. Stop\n', '1. Add\n2. Start\n\n***\n\n1. Stop\n'],
    ['- drop [it]\n\n  [it]: docs/a.md\n- Read [it]\n', '- Read [it]\n\n[it]: docs/a.md\n'],
    ['- drop [it]\n\n  [it]: docs/a.md\n- Read more\n', '- Read more\n'],
    ['# A\n\nIntro\n- drop\n---\nMore\n', '# A\n\nIntro\n\n---\nMore\n'],
    ['- Stay\r\n- drop\r\n***\r\n- More', '- Stay\r\n***\r\n- More'],
  ])('%j becomes %j, and comes back whole', async (before, after) => {
    const file = await fileWith(before);
    for (const takeBack of [() => file.caller.undo(), () => file.restore('drop')]) {
      await file.reject('drop');
      expect(file.text()).toBe(after);
      await takeBack();
      expect(file.text()).toBe(before);
    }
  });

  test('a lead-in takes its list along, if a script agrees, and any of the list brings it back', () => {
    const text = '# A\n\nNever run any of these in production:\n- Drop\n- Flush\n\nUse make.\n';
    const repo = plainRepository({ 'AGENTS.md': text });
    expect(rejecting(repo, 'Never run').stderr).toMatch(/go with it:\s+Drop\s+Flush\s+Add --yes/);
    rejecting(repo, 'Never run', '--yes');
    expect(repo.read('AGENTS.md')).toBe('# A\n\nUse make.\n');
    repo.json(
      'library',
      'restore',
      repo.json('pool', 'list', '--status', 'rejected').items.find(({ title }) => title === 'Flush').id,
    );
    expect([repo.read('AGENTS.md'), repo.ids('rejected').length]).toEqual([text.replace('- Drop\n', ''), 1]);
  });

  test('a script is asked before a lead-in goes that says more', () => {
    const repo = plainRepository({ 'AGENTS.md': 'Deploy with make. Never run these:\n- Drop\n' });
    const { id } = repo.json('library', 'list').items.find(({ line }) => line === 2);
    expect(repo.run('library', 'reject', id, '--reason', 'wrong').stderr).toContain('Deploy with make.');
  });

  test('a section goes whole, and the same step stays in another', () => {
    const removing = '## Removing a plugin\n\n1. Stop\n2. Restart the server\n';
    const text = `## Adding a plugin\n\n1. Copy\n2. Restart the server\n\n${removing}`;
    const repo = plainRepository({ 'AGENTS.md': text, 'CLAUDE.md': removing });
    repo.json('library', 'reject', 'AGENTS.md#Adding a plugin', '--reason', 'wrong', '--yes');
    expect([repo.read('AGENTS.md'), repo.read('CLAUDE.md')]).toEqual([removing, removing]);
    expect(repo.json('library', 'list', '--flag', 'rejected-before').items).toEqual([]);
  });

  test.each([
    [0, 1],
    [1, 0],
  ])('twins under one heading are restored as they were, in the order %i, %i', async (...order) => {
    const text = '## A\n\n- Twin\n- Between\n- Twin\n- Last\n';
    const file = await fileWith(text);
    await file.reject('Twin');
    await file.reject('Twin');
    const entries = file.caller.snapshot.entries.toSorted((a, b) => a.updatedAt - b.updatedAt);
    for (const at of order) await file.caller.decide({ verb: 'restore' }, [entries[at]]);
    expect(file.text()).toBe(text);
  });
});

describe('a rule comes back', () => {
  const DO = '**Do:**\n- Test\n';
  test.each([
    [`${DO}\n**Never:**\n- Commit secrets.\n- Push\n`, DO, `${DO}\n**Never:**\n- Commit secrets.\n`],
    [
      `**Never:**\n- Commit secrets.\n- Push\n\n${DO}`,
      `${DO}- Push\n`,
      `**Never:**\n- Commit secrets.\n\n${DO}- Push\n`,
    ],
    [
      '## Never\n\n- Commit secrets.\n- Push\n',
      '## Always\n\n- Push\n',
      '## Never\n\n- Commit secrets.\n\n## Always\n\n- Push\n',
    ],
    [
      '## Git\n\n- Commit secrets.\n- Push\n',
      '## Using git\n\n- Push\n',
      '## Using git\n\n- Commit secrets.\n- Push\n',
    ],
    [
      '## Git\n\n- Commit secrets.\n- Push\n',
      '# A\n\n## B\n\n### Git\n\n- Push\n',
      '# A\n\n## B\n\n### Git\n\n- Commit secrets.\n- Push\n',
    ],
    [
      `# A\n\n${TABLE}| Commit secrets. | no |\n| Push | no |\n\nEnd.\n`,
      '# A\n\nEnd.\n',
      `# A\n\n${TABLE}| Commit secrets. | no |\n\nEnd.\n`,
    ],
    [
      'Never:\n- Push\n\nSo.\n\n- Commit secrets.\n',
      'Never:\n- Push\n',
      'Never:\n- Push\n\n***\n\n- Commit secrets.\n',
    ],
  ])('into %j, edited to %j, as %j', async (before, edited, after) => {
    for (const how of ['undo', 'restore']) {
      const file = await fileWith(before);
      await file.reject('Commit secrets');
      await file.write(edited);
      await (how === 'undo' ? file.caller.undo() : file.restore('Commit secrets'));
      expect(file.text()).toBe(after);
    }
  });
});

describe('an edit is refused, with the cause', () => {
  test.each([
    ['- One\n- Two\n', '- One\n\n## Never', '"- Two" would stand under "## Never"'],
    ['One thing.\n\n- Two\n', 'Never do one of these:', '"- Two" would stand under "Never do one of these:"'],
    ['One of these is never to be run:\n- Two\n', 'One more thing.', 'and not under "One more thing."'],
    ['Never:\n- One\n- Two\n', '- One\n\nBut then.', '"- Two" would stand under no heading'],
  ])('in %j, to %j', async (before, text, cause) => {
    const file = await fileWith(before);
    await expect(file.caller.commit(editItem(file.caller, file.rule('One'), text))).rejects.toThrow(cause);
    expect(file.text()).toBe(before);
  });
});

test('a line of .cursorrules that is no sentence any more stays a rule of its own', async () => {
  const text = 'Use one.\nUse two.\nUse three.\n';
  const file = await fileWith(text);
  await file.caller.commit(editItem(file.caller, file.rule('two'), 'and two,'));
  expect(file.caller.snapshot.lessons).toHaveLength(3);
  await file.caller.undo();
  expect(file.text()).toBe(text);
});

describe('promoting', () => {
  const promote = (repo, ...args) => repo.run('library', 'promote', 'tip', '--into', ...args);

  test('a relative link still leads to its file', () => {
    const repo = plainRepository({
      'docs/on call.md': 'x',
      'pkg/AGENTS.md': '- Old\n',
      '.agents/learnings/tip.md':
        'See [a](../../docs/on%20call.md#top), [b](docs/) and [c](https://x.org/a), not `[d](../x)`.',
    });
    promote(repo, 'pkg/AGENTS.md');
    expect(repo.read('pkg/AGENTS.md')).toBe(
      '- Old\n- See [a](../docs/on%20call.md#top), [b](../docs/) and [c](https://x.org/a), not `[d](../x)`.\n',
    );
  });

  test('a rule becomes no step of a procedure, and a heading that stands twice must be told apart', () => {
    const text = '## Web\n\n### Release\n\n1. Build\n\n## API\n\n### Release\n\n1. Ship\n';
    const repo = plainRepository({ 'AGENTS.md': text, '.agents/learnings/tip.md': 'Tag first.' });
    expect(promote(repo, 'AGENTS.md', '--heading', 'Release').stderr).toContain(
      '"Web › Release" or "API › Release"',
    );
    promote(repo, 'AGENTS.md', '--heading', 'API > Release');
    expect(repo.read('AGENTS.md')).toBe(`${text}\n- Tag first.\n`);
  });
});

test('a record of a JSON Lines file with a byte order mark is rejected and undone to the same bytes', () => {
  const lines = ['one', 'two'].map((key) => JSON.stringify({ key, content: `The record ${key}.` }));
  const repo = plainRepository({ '.lavra/memory/knowledge.jsonl': `\ufeff${lines.join('\n')}\n` });
  const before = repo.bytes();
  for (const words of ['one', 'two']) {
    expect(rejecting(repo, words).status).toBe(0);
    repo.json('undo');
    expect(repo.read('.lavra/memory/knowledge.jsonl')).toBe(
      Buffer.from(before['.lavra/memory/knowledge.jsonl'], 'latin1').toString(),
    );
  }
});

test('a memory leaves a second index too, and comes back there', () => {
  const repo = repository();
  const topic = '# Money\n\n- [vat](vat.md) — tax\n- [fees](fees.md) — fees\n';
  const claude = claudeFor(repo, {
    'MEMORY.md': '- [Money](money.md) — all about it\n',
    'money.md': topic,
    ...memory('vat', 'Round each line.'),
    ...memory('fees', 'Add fees last. See [vat](vat.md).'),
  });
  const before = claude.bytes();
  repo.json('library', 'reject', 'claude/vat', '--reason', 'wrong', '--yes');
  expect([claude.read('money.md'), claude.bytes()['fees.md']]).toEqual([
    topic.replace(/- \[vat.*\n/, ''),
    before['fees.md'],
  ]);
  repo.json('library', 'restore', 'claude/vat', '--yes');
  expect(claude.bytes()).toEqual(before);
});

test.each([0, 1])('a rule between twins comes back between them, if twin %i is back first', async (first) => {
  const text = '## A\n\n- A twin\n- Between\n- A twin\n- Stays\n';
  const file = await fileWith(text);
  await file.caller.decide(
    WRONG,
    file.caller.snapshot.lessons.filter(({ body }) => body !== 'Stays'),
  );
  const twins = file.caller.snapshot.entries.filter(({ body }) => body.includes('twin'));
  await file.caller.decide({ verb: 'restore' }, [twins[first]]);
  await file.restore('Between');
  await file.restore('twin');
  expect(file.text()).toBe(text);
});
