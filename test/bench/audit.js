// `audit` of 1,000 rules over 10,000 commits.

import { BIN, medianOf, report, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';
import { commitCommand, fileCommand, imported, range } from './ordinary-repository.js';

const COMMITS = 10_000;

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
  commitCommand(at),
  ...(at === 0 ? range(2000, Number) : [at % 2000]).map((number) =>
    fileCommand(`src/${number % 40}/${number}.ts`, source(number, at)),
  ),
  fileCommand(`src/old/${at}.ts`, `file ${at}`),
  at === 0 ? fileCommand('CLAUDE.md', rules()) : `D src/old/${at - 1}.ts\n`,
  at % 10 === 0 ? fileCommand('package.json', manifest(at / 10)) : '',
];

const root = imported(range(COMMITS, commit));
const auditing = () => timeProcess([BIN, '--root', root, 'audit'], { exitCode: 1 });

console.log('audit of 1,000 rules with 10,000 commits');
report('the first', await auditing());
report('a later one', await medianOf(11, auditing));
