// Real clones of one repository, each with its own person, home and clock.

import { spawnSync } from 'node:child_process';
import { NOW, repository, scratchFolder } from '../support/repository.ts';

export function team(files, names = ['Ada', 'Ben'], ...firstCommand) {
  const origin = repository(files);
  origin.git('init', '--quiet', '--initial-branch=main');
  if (firstCommand.length > 0) origin.json(...firstCommand);
  origin.commit();
  origin.git('config', 'receive.denyCurrentBranch', 'updateInstead');
  let time = NOW;
  return names.map((name) => {
    const [root, HOME] = [scratchFolder(), scratchFolder()];
    const settings = [`user.name=${name}`, 'user.email=someone@example.com', 'maintenance.auto=false'];
    origin.git('clone', '--quiet', ...settings.flatMap((each) => ['--config', each]), origin.root, root);
    const repo = repository({}, root);
    const git = (...args) =>
      spawnSync('git', args, { cwd: root, encoding: 'utf8', env: { ...process.env, GIT_EDITOR: 'true' } });
    function feed(input, ...args) {
      time += 60_000;
      return repo.runWith({ env: { HOME, ASSAY_NOW: new Date(time).toISOString() }, input }, ...args);
    }
    const clone = {
      ...repo,
      name,
      home: HOME,
      git,
      feed,
      write: (more) => repo.write(more) && clone,
      run: (...args) => feed('', ...args),
      json: (...args) => JSON.parse(feed('', '--json', ...args).stdout),
      wait(hours) {
        time += hours * 3_600_000;
      },
      /** Runs a command that must succeed, and commits what it wrote. */
      does(...args) {
        const { status, stderr } = feed('', ...args, '--yes');
        if (status !== 0) throw new Error(`${args.join(' ')}: ${stderr}`);
        return clone.save();
      },
      edits(area, id, text) {
        const { status, stderr } = feed(text, area, 'edit', id, '--file', '-');
        if (status !== 0) throw new Error(stderr);
        return clone.save();
      },
      save() {
        spawnSync('sh', ['-c', 'git add --all; git commit --quiet --message work'], { cwd: root });
        return clone;
      },
      prompts: (prompt) =>
        feed(
          JSON.stringify({
            hook_event_name: 'UserPromptSubmit',
            session_id: String(time),
            cwd: root,
            prompt,
          }),
          'hook',
        ).stdout,
      /** Gives the paths that git could not merge. */
      pulls(other, how = '--no-rebase') {
        const { status, stderr } = git('pull', how, other.root, 'main');
        const unmerged = clone.unmerged();
        if (status !== 0 && unmerged.length === 0) throw new Error(stderr);
        return unmerged;
      },
      unmerged: () => git('diff', '--name-only', '--diff-filter=U').stdout.split('\n').filter(Boolean),
      served: () => clone.run('context', 'assemble', '--budget', '20000').stdout,
    };
    return clone;
  });
}

export const NOTES = {
  '.agents/retros/week.md': [
    '## Learnings',
    '- Always run `make migrate` before `npm test`, because the fixtures in test/db.ts fail with "no such table" otherwise. We measured this on 3 machines.',
    '- Use `--frozen-lockfile` in CI when installing, because pnpm 9 rewrites pnpm-lock.yaml.',
    '- When the exporter hangs, restart the worker in src/export.ts.',
    '- It went well.',
  ].join('\n'),
};
