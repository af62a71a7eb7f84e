import { plainRepository } from '../rules/samples.ts';
import { callerIn } from '../support/caller.ts';

export const WRONG = { verb: 'reject', reason: { code: 'wrong', detail: '' } };

export const ruleIn = (repo, words, path = '') =>
  repo.json('library', 'list').items.find((item) => item.title.includes(words) && item.path.startsWith(path));

export const rejecting = (repo, words, ...more) =>
  repo.run('library', 'reject', ruleIn(repo, words).id, '--reason', 'wrong', ...more);

/** One AGENTS.md, with decisions by a rule's words. */
export async function fileWith(text) {
  const repo = plainRepository({ 'AGENTS.md': text });
  const caller = await callerIn(repo);
  const having = (items, words) => items.filter(({ body }) => body.includes(words)).slice(0, 1);
  return {
    caller,
    text: () => repo.read('AGENTS.md'),
    rule: (words) => having(caller.snapshot.lessons, words)[0],
    reject: (words) => caller.decide(WRONG, having(caller.snapshot.lessons, words)),
    restore: (words) => caller.decide({ verb: 'restore' }, having(caller.snapshot.entries, words)),
    async write(changed) {
      repo.write({ 'AGENTS.md': changed });
      await caller.workspace.refresh(['AGENTS.md'], true);
    },
  };
}
