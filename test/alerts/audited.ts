import { beforeAll, expect, test } from 'vitest';
import { plainRepository } from '../rules/samples.ts';

/** A repository with one commit for each of these sets of files. Null removes a file, and `[old]` moves one. */
export function history(...commits) {
  const repo = plainRepository();
  const hashes = commits.map((files) => {
    const written = Object.entries(files).filter(([path, text]) => {
      if (text === null) repo.remove(path);
      return text !== null && !Array.isArray(text);
    });
    for (const [path, [old]] of Object.entries(files).filter(([, text]) => Array.isArray(text))) {
      repo.write({ [path]: repo.read(old) }).remove(old);
    }
    return repo.commit(Object.fromEntries(written));
  });
  // A checkout has no empty folders.
  repo.git('clean', '-fdq');
  const audit = (...args) => JSON.parse(repo.run('audit', '--json', ...args).stdout);
  return Object.assign(repo, { hashes, audit, alerts: (...args) => audit(...args).alerts });
}

/** One file of rules for each case, so that one `audit` answers them all. */
const fileOf = (at) => `.claude/rules/${at}.md`;

const rulesOf = (cases) => Object.fromEntries(cases.map(([text], at) => [fileOf(at), `${text}\n`]));

/** For each case of `[text, …]`: the kinds of its alerts, and its text after `audit --fix`. */
function outcomesOf(repo, cases) {
  // The cases are not written to agree with each other.
  const alerts = repo.alerts().filter(({ kind }) => kind !== 'conflict');
  repo.run('audit', '--fix', '--yes');
  return cases.map((_, at) => ({
    kinds: alerts.filter(({ path }) => path === fileOf(at)).map(({ kind }) => kind),
    text: repo.read(fileOf(at)).trimEnd(),
  }));
}

/** What a case of `[text, kind, fixed text]` should come to. */
const expectedOf = ([text, kind, fixed = text]) => ({ kinds: kind ? [kind] : [], text: fixed });

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** Declares one test for each case. `commits` gets the files of rules, and returns the history. */
export function testCases(cases, commits) {
  let outcomes = [];
  beforeAll(() => {
    outcomes = outcomesOf(history(...commits(rulesOf(cases))), cases);
  });
  test.each(cases.map(([text], at) => [text, at]))('%j', (_, at) => {
    expect(outcomes[at]).toEqual(expectedOf(cases[at]));
  });
}
