// The app's start in a repository with many skills.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { BIN, compare, onTerminal, sandbox } from './harness.js';
import { lessonMaker } from './lessons.js';

/** A CLAUDE.md of 100 rules, and skills of about 500 words with a script each. */
function project(skills) {
  const root = fs.mkdtempSync(join(sandbox, 'skills-'));
  const next = lessonMaker();
  const list = (number) => Array.from({ length: number }, () => `- ${next().title}\n`).join('');
  fs.writeFileSync(join(root, 'CLAUDE.md'), list(100));
  for (let at = 0; at < skills; at++) {
    const folder = join(root, `.claude/skills/task-${at}`);
    const head = `---\nname: task-${at}\ndescription: Use it when ${next().title.replace(/[^\w ]/g, '')}\n---\n`;
    fs.mkdirSync(join(folder, 'scripts'), { recursive: true });
    fs.writeFileSync(join(folder, 'SKILL.md'), `${head}\n${list(40)}`);
    fs.writeFileSync(join(folder, 'scripts/run.sh'), `echo ${at}\n`);
  }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], {
      cwd: root,
    });
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'start');
  return root;
}

const starting = (root) => async () => {
  const app = onTerminal([BIN, '--root', root]);
  const time = await app.sinceStart('help');
  await app.quit();
  return time;
};

console.log('the app, start to usable');
await compare('500 skills', starting(project(500)), 'none', starting(project(0)), 11);
