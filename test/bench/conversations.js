// Reading 500 MB of conversations, and starting again after that.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { sentences, writeConversations } from './conversation-files.js';
import { BIN, compare, env, report, sandbox, sizesOr, timeProcess } from './harness.js';

const [MEGABYTES] = sizesOr(500);
function project(megabytes) {
  const root = fs.realpathSync(fs.mkdtempSync(join(sandbox, 'talks-')));
  execFileSync('git', ['init', '--quiet', root]);
  fs.writeFileSync(
    join(root, 'CLAUDE.md'),
    sentences
      .slice(0, 100)
      .map((text) => `- ${text}\n`)
      .join(''),
  );
  return { root, folder: writeConversations(root, megabytes) };
}

const [{ root, folder }, empty] = [project(MEGABYTES), project(0)];
const forget = () => fs.rmSync(join(sandbox, '.local'), { recursive: true, force: true });
const reading = [BIN, '--root', root, 'conversations'];
const listing = (of) => () => timeProcess([BIN, '--root', of, '--json', 'library', 'list']);

console.log(`${MEGABYTES} MB of conversations`);
await compare(
  'the first reading',
  () => forget() ?? timeProcess(reading),
  'parsing every line',
  () => timeProcess(['test/bench/parse-lines.js', folder]),
  3,
);
forget();
const atExit = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
report(
  'its memory',
  Number(spawnSync(process.execPath, ['--import', atExit, ...reading], { env }).stderr) / 1024,
  '',
  0,
  'MB',
);
await compare('library list --json, later', listing(root), 'without any', listing(empty.root), 11);
