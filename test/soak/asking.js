// Kills while a reader's answers are filed. Each is a commit of its own, so some may have arrived.
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import fs from 'node:fs';
import { BIN, env } from '../bench/harness.js';
import { bytesIn, folderWith, killDuring, start, succeedIn, workspaceAt } from './killing.js';

const FILES = {
  'CLAUDE.md': '# Shop\n\n- Use tabs in Makefiles.\n- Never mock the database.\n- Prices are whole cents.\n',
  'src/a.js': 'export const cents = false;\n',
};

/** A reader whose answers give a proposal for each rule. */
function readerIn(root) {
  const listing = execFileSync(process.execPath, [BIN, '--root', root, '--json', 'library', 'list'], { env });
  const evidence = [{ path: 'src/a.js', line: 1, quote: 'cents = false' }];
  const answers = JSON.parse(listing).items.map(({ id }) => ({
    id,
    change: 'reject',
    why: 'The code says otherwise.',
    evidence,
  }));
  fs.writeFileSync(`${root}.json`, JSON.stringify({ answers }));
  return `cat > /dev/null; cat ${root}.json`;
}

export async function killInAsking(kills) {
  const root = folderWith(FILES);
  const git = (words) =>
    execSync(`git -c user.name=a -c user.email=a@example.com ${words}`, { cwd: root, env });
  for (const words of ['init --quiet', 'add --all', 'commit --quiet -m a']) git(words);
  const [workspace, args] = [workspaceAt(root), ['ask', '--again', '--run', readerIn(root)]];
  const before = bytesIn([root]);
  await succeedIn(root, args);
  const after = bytesIn([root]);
  assert.equal(Object.keys(after).filter((path) => path.includes('/proposals/')).length, 3);
  let midCommit = 0;
  for (let killed = 0, attempts = 0; killed < kills; attempts++) {
    assert.ok(attempts < 10 * kills, 'too few kills arrive in time');
    // Filing a proposal is no decision, and has no undo.
    git('clean --quiet --force -d');
    const { wasKilled, wasMidCommit } = await killDuring(workspace, start(root, args), 30);
    killed += Number(wasKilled);
    midCommit += Number(wasMidCommit);
    const left = bytesIn([root]);
    for (const path of Object.keys({ ...before, ...left }))
      assert.equal(left[path], after[path], `${path} is not whole`);
    await succeedIn(root, args);
    assert.deepEqual(bytesIn([root]), after, 'asking again did not bring the rest');
  }
  console.log(`${kills} kills in asking; ${midCommit} left a commit to finish`);
}
