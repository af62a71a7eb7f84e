// Kills in `redact`. It cannot be undone, so each kill gets a repository of its own.
import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundle, sandbox } from '../bench/harness.js';
import { bytesIn, folderWith, killDuring, start, succeedIn, workspaceAt } from './killing.js';

const { lesson } = await import(await bundle('test/support/builders.ts'));
const SECRET = `ghp_${'Ab1x'.repeat(9)}`;
const REDACT = ['redact', 'learnings/a'];
const FILES = {
  'CLAUDE.md': `# Shop\n\n- Use tabs.\n- Deploy with ${SECRET} from the vault.\n`,
  ...Object.assign({}, ...['a', 'b', 'c'].map((name) => lesson(name, `Job ${name} logs in with ${SECRET}.`))),
};

/** The journal of its one decision holds the secret too. */
async function leaking() {
  const root = folderWith(FILES);
  await succeedIn(root, ['feedback', 'learnings/b', '--helpful']);
  return root;
}

const filesOf = (root) =>
  Object.entries(bytesIn([root]))
    .map(([path, bytes]) => [relative(root, path), bytes])
    .filter(([path]) => Object.hasOwn(FILES, path));

export async function killInRedactions(kills) {
  const whole = await leaking();
  const before = filesOf(whole);
  await succeedIn(whole, REDACT);
  const after = filesOf(whole);
  let midCommit = 0;
  for (let killed = 0, attempts = 0; killed < kills; attempts++) {
    assert.ok(attempts < 10 * kills, 'too few kills arrive in time');
    const root = await leaking();
    const workspace = workspaceAt(root);
    const { wasKilled, wasMidCommit } = await killDuring(workspace, start(root, REDACT), 60);
    if (isDeepStrictEqual(filesOf(root), before)) await succeedIn(root, REDACT);
    assert.deepEqual(filesOf(root), after, 'a redaction is half done');
    const left = Object.entries(bytesIn([root, workspace.journal.folder, join(sandbox, '.cache')]));
    assert.deepEqual(
      left.filter(([, bytes]) => bytes.includes(SECRET)).map(([path]) => path),
      [],
    );
    killed += Number(wasKilled);
    midCommit += Number(wasMidCommit);
  }
  console.log(`${kills} kills in redactions; ${midCommit} left a commit to finish`);
}
