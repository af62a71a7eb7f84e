// Kills in changes that span several files. Each must end as if it had not begun, or had not been killed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BIN, bundle, env, sandbox } from '../bench/harness.js';
import { bytesIn, folderWith, killDuring, start, succeedIn, workspaceAt } from './killing.js';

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
const WITH_SECTION = { 'CLAUDE.md': `${RULES}\n## Fares\n\n- Round down once.\n- Add tax last.\n` };
const UNMERGED = {
  ...pins('<<<<<<< HEAD', pinned('a'), '=======', pinned('b'), '>>>>>>> other'),
  'CLAUDE.md': `${RULES}<<<<<<< HEAD\n- Log in UTC.\n=======\n- Retry twice.\n>>>>>>> other\n`,
};

const answerOf = (root, ...args) =>
  JSON.parse(execFileSync(process.execPath, [BIN, '--root', root, '--json', ...args], { env }));
const itemsOf = (root, ...args) => answerOf(root, ...args).items;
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

/** Holds conversations in which the same correction is typed, and gives the id of its suggestion. */
function suggestionIn(root) {
  const folder = join(sandbox, '.claude/projects', root.replace(/[^a-z\d]/gi, '-'));
  fs.mkdirSync(folder, { recursive: true });
  for (const sessionId of ['one', 'two']) {
    const message = { role: 'user', content: 'From now on, never push to main.' };
    const record = { type: 'user', sessionId, cwd: root, timestamp: '2026-06-01T12:00:00Z', message };
    fs.writeFileSync(join(folder, `${sessionId}.jsonl`), `${JSON.stringify(record)}\n`);
  }
  return answerOf(root, 'conversations').suggestions[0].id;
}

/** Each gives its command, and may need more files. */
const CHANGES = [
  [(root) => ['library', 'reject', ...rulesIn(root).slice(1), '--reason', 'wrong']],
  [(root) => ['library', 'edit', rulesIn(root)[0], ...textIn(root)]],
  [() => ['library', 'promote', 'learnings/a', '--into', 'CLAUDE.md']],
  [(root) => ['merge', 'learnings/a', 'learnings/b', ...textIn(root)]],
  [(root) => ['proposals', 'accept', ...proposalsIn(root)]],
  [(root) => ['proposals', 'decline', ...proposalsIn(root)]],
  [() => ['library', 'move', 'CLAUDE.md#Fares', '--to', '.claude/skills/fares/SKILL.md'], WITH_SECTION],
  [() => ['library', 'move', 'CLAUDE.md#Fares', '--to', 'docs/fares.md'], WITH_SECTION],
  [(root) => ['conversations', 'accept', suggestionIn(root), '--into', 'CLAUDE.md']],
  [(root) => ['conversations', 'accept', suggestionIn(root)]],
  [() => ['doctor', '--migrate']],
  [() => ['doctor', '--fix'], UNMERGED],
];

export async function killInWholeChanges(kills) {
  const killsOfEach = Math.ceil(kills / CHANGES.length);
  let midCommit = 0;
  for (const [commandIn, more] of CHANGES) {
    const root = folderWith({ ...FILES, ...more });
    const [workspace, args] = [workspaceAt(root), commandIn(root)];
    const before = bytesIn([root]);
    await succeedIn(root, args);
    const after = bytesIn([root]);
    assert.notDeepEqual(after, before, `${args.join(' ')} changes nothing`);
    for (let killed = 0, attempts = 0; killed < killsOfEach; attempts++) {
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
    `${killsOfEach * CHANGES.length} kills in rules, moves, merges, suggestions, proposals, migrations and repairs; ${midCommit} left a commit to finish`,
  );
}
