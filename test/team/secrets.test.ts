import { expect, test } from 'vitest';
import { entry, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { team } from './clones.ts';

const TOKEN = `ghp_${'Ab1c'.repeat(9)}`;
const LEAK = `Deploy the billing worker with the token ${TOKEN} from the vault.`;

const holders = (secret, ...folders) =>
  folders.flatMap((folder) =>
    Object.entries(repository({}, folder).bytes({ withLogs: true })).flatMap(([path, bytes]) =>
      bytes.toLowerCase().includes(secret.toLowerCase()) ? path : [],
    ),
  );

test.each([
  ['a lesson', lesson('leak', LEAK)],
  ['an entry', entry('leak', { body: LEAK })],
  ['a rule', { 'CLAUDE.md': `- ${LEAK}\n` }],
])('rejecting %s as sensitive leaves no copy in the repository', (_, files) => {
  const repo = repository(files);
  const before = repo.bytes();
  const [{ id }] = ['library', 'pool'].flatMap((area) => repo.json(area, 'list').items);
  expect(repo.run('pool', 'reject', id, '--reason', 'sensitive').stderr).toContain('rotate');
  expect(holders(TOKEN, repo.root)).toEqual([]);
  repo.run('undo');
  expect(repo.bytes()).toEqual(before);
});

test('redact takes it out of every copy, the journal and the caches', () => {
  const damaged = {
    '.agents/learnings/copy.md': Buffer.concat([
      Buffer.from(`# Cöpy ✓ über größe\n\n${LEAK} `),
      Buffer.from([0xff]),
    ]),
  };
  const [ada] = team({ ...lesson('leak', LEAK), ...damaged, ...lesson('other'), 'AGENTS.md': '# Shop\n' });
  ada.does('no-secret', 'leak').does('library', 'reject', 'copy', '--reason', 'duplicate');
  expect(ada.prompts('deploy the billing worker')).toContain('billing');
  ada.does('context', 'export');
  expect(holders(TOKEN, ada.root, ada.home).length).toBeGreaterThan(4);
  expect(ada.run('redact', 'leak')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be undone'),
  });
  expect(ada.run('redact', 'leak', '--yes').stdout).toMatch(
    /cannot be undone[\s\S]*history has it, in \w+[\s\S]*Rotate/,
  );
  expect(holders(TOKEN, ada.root, ada.home)).toEqual([]);
  expect(ada.run('undo').stderr).toContain('cannot be undone');
  expect(ada.run('undo', ada.json('log').items.find(({ action }) => action === 'reject').id)).toMatchObject({
    status: 0,
  });
  for (const name of ['leak', 'copy'])
    expect(ada.read(`.agents/learnings/${name}.md`)).toContain('token [redacted] from');
});

test('redact takes a secret that it is told, and none from an agent', () => {
  const [ada] = team({});
  ada.write(lesson('door', 'The door opens to "sesame-seed".'));
  expect(ada.run('redact', 'door', '--yes').stderr).toContain('No secret was found');
  const told = ['redact', 'door', '--file', '-', '--yes'];
  expect(ada.runWith({ input: 'sesame-seed', env: { CLAUDECODE: '1' } }, ...told).stderr).toContain(
    "a person's decision",
  );
  expect(ada.feed('sesame-seed\r\n', ...told).stdout).toContain('history does not have it');
  expect(holders('sesame', ada.root, ada.home)).toEqual([]);
});
