// `audit` of 1,000 rules over 10,000 commits.

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { BIN, medianOf, report, sandbox, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';

const COMMITS = 10_000;
const file = (path, text) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
const range = (length, make) => Array.from({ length }, (_, at) => make(at));

/** A fifth each of dead paths, names that were renamed, names that are in use, commands with versions, and plain words. */
function rules() {
  const next = lessonMaker();
  const kinds = [
    (at) => `See \`src/old/${at * 50}.ts\`.`,
    (at) => `Call \`handler${at * 10}At0()\` for case ${at}.`,
    (at) => `Keep \`sharedName${at * 10}\` in \`src/${at % 40}/*.ts\`.`,
    (at) => `Run \`npm run task${at}\`, which needs lib${at % 50} 1.0.`,
    () => `${next().title}.`,
  ];
  return kinds
    .flatMap((make, kind) => [`\n## Part ${kind}\n`, ...range(200, (at) => `- ${make(at)}`)])
    .join('\n');
}

const source = (number, version) =>
  `export function handler${number}At${version}(dock) {\n}\nexport const sharedName${number} = 1;\n${'const filler = other(dock);\n'.repeat(100)}`;

/** Each version renames one of 200 scripts, and raises one of 50 dependencies. */
const manifest = (version) =>
  JSON.stringify({
    scripts: Object.fromEntries(
      range(200, (at) => [`task${at + 200 * Math.max(0, Math.ceil((version - at) / 400))}`, `run ${at}`]),
    ),
    dependencies: Object.fromEntries(
      range(50, (at) => [`lib${at}`, `^1.${Math.max(0, Math.ceil((version - at) / 50))}.0`]),
    ),
  });

/** Each commit changes one of 2,000 files and replaces another, and every tenth changes the manifest. */
const commit = (at) => [
  `commit refs/heads/main\ncommitter a <a@example.com> ${1e9 + at} +0000\ndata 6\nchange\n`,
  ...(at === 0 ? range(2000, Number) : [at % 2000]).map((number) =>
    file(`src/${number % 40}/${number}.ts`, source(number, at)),
  ),
  file(`src/old/${at}.ts`, `file ${at}`),
  at === 0 ? file('CLAUDE.md', rules()) : `D src/old/${at - 1}.ts\n`,
  at % 10 === 0 ? file('package.json', manifest(at / 10)) : '',
];

const root = fs.mkdtempSync(join(sandbox, 'history-'));
execSync('git init --quiet -b main && git fast-import --quiet && git reset --quiet --hard', {
  cwd: root,
  input: range(COMMITS, commit).flat().join(''),
});
const auditing = () => timeProcess([BIN, '--root', root, 'audit'], { exitCode: 1 });

console.log('audit of 1,000 rules with 10,000 commits');
report('the first', await auditing());
report('a later one', await medianOf(11, auditing));
