// Kills in changes that span several files. Each must end as if it had not begun, or had not been killed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BIN, bundle, env, sandbox } from '../bench/harness.js';
import { bytesIn, killDuring, start, succeedIn, workspaceAt } from './killing.js';

const { lesson } = await import(await bundle('test/support/builders.ts'));
const RULES = '# Shop\n\n- Use tabs in Makefiles.\n- Never mock the database.\n- Prices are whole cents.\n';
const pinned = (name) => `    "learnings/${name}.md": {"reviewer":"Ada"}`;
const pins = (...lines) => ({
  '.agents/assay/pins.json': `{\n  "schema_version": 1,\n  "marks": {\n${lines.join('\n')}\n  }\n}\n`,
});
const FILES = {
  'CLAUDE.md': RULES,
  'AGENTS.md': RULES,
  'new.txt': '- Prices are whole cents, also in tests.\n',
  ...Object.assign({}, ...['a', 'b', 'c'].map((name) => lesson(name))),
  ...pins(`${pinned('a')},`, pinned('b')),
};
const UNMERGED = {
  ...pins('<<<<<<< HEAD', pinned('a'), '=======', pinned('b'), '>>>>>>> other'),
  'CLAUDE.md': `${RULES}<<<<<<< HEAD\n- Log in UTC.\n=======\n- Retry twice.\n>>>>>>> other\n`,
};

const itemsOf = (root, ...args) =>
  JSON.parse(execFileSync(process.execPath, [BIN, '--root', root, '--json', ...args], { env })).items;
const rulesIn = (root) =>
  itemsOf(root, 'library', 'list').flatMap(({ id }) => (id.startsWith('CLAUDE.md') ? id : []));
const textIn = (root) => ['--file', join(root, 'new.txt')];

function proposalsIn(root) {
  const [rule] = rulesIn(root);
  return [
    ['edit', rule, ...textIn(root)],
    ['merge', 'learnings/a', 'learnings/b', ...textIn(root)],
    ['reject', 'learnings/c', '--reason', 'wrong'],
  ].map((words) => itemsOf(root, 'propose', ...words, '--why', 'It has changed.')[0].id);
}

/** Each gives its command, and may need more files. */
const CHANGES = [
  [(root) => ['library', 'reject', ...rulesIn(root).slice(1), '--reason', 'wrong']],
  [(root) => ['library', 'edit', rulesIn(root)[0], ...textIn(root)]],
  [() => ['library', 'promote', 'learnings/a', '--into', 'CLAUDE.md']],
  [(root) => ['merge', 'learnings/a', 'learnings/b', ...textIn(root)]],
  [(root) => ['proposals', 'accept', ...proposalsIn(root)]],
  [(root) => ['proposals', 'decline', ...proposalsIn(root)]],
  [() => ['doctor', '--migrate']],
  [() => ['doctor', '--fix'], UNMERGED],
];

export async function killInWholeChanges(kills) {
  let midCommit = 0;
  for (const [commandIn, more] of CHANGES) {
    const root = fs.realpathSync(fs.mkdtempSync(join(sandbox, 'whole-')));
    for (const [name, text] of Object.entries({ ...FILES, ...more })) {
      fs.mkdirSync(dirname(join(root, name)), { recursive: true });
      fs.writeFileSync(join(root, name), text);
    }
    const [workspace, args] = [workspaceAt(root), commandIn(root)];
    const before = bytesIn([root]);
    await succeedIn(root, args);
    const after = bytesIn([root]);
    assert.notDeepEqual(after, before, `${args.join(' ')} changes nothing`);
    for (let killed = 0, attempts = 0; killed < kills / CHANGES.length; attempts++) {
      assert.ok(attempts < 10 * kills, 'too few kills arrive in time');
      if (!isDeepStrictEqual(bytesIn([root]), before)) {
        assert.deepEqual(bytesIn([root]), after, `${args.join(' ')} is half done`);
        await succeedIn(root, ['undo']);
        assert.deepEqual(bytesIn([root]), before, `the undo of ${args.join(' ')} lost bytes`);
      }
      const { wasKilled, wasMidCommit } = await killDuring(workspace, start(root, args), 15);
      killed += Number(wasKilled);
      midCommit += Number(wasMidCommit);
    }
  }
  console.log(
    `${kills} kills in rules, merges, proposals and migrations; ${midCommit} left a commit to finish`,
  );
}
