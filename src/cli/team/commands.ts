import type { Command } from 'commander';
import { examples, paragraphs, reads, runs } from '../shared/declaration.ts';

export function addTeamCommands(program: Command): void {
  program
    .command('diff <ref>')
    .description('say what has changed in what agents are told, as Markdown for a pull request')
    .addHelpText('after', examples('assay diff origin/main'))
    .action(reads(async () => (await import('./difference.ts')).diff, { skipsEstimates: true }));

  program
    .command('redact <id>')
    .summary('take its secret out of every copy, the journal and the caches; this cannot be undone')
    .description(
      paragraphs(
        "Takes an item's secret out for good, after showing each line that will change. This cannot be undone.",
        "It covers the lesson, its copies, rejected entries, exports, logs and keywords, and renames a file that is named after the secret. A password that is an ordinary word goes only where it is a password. It cleans your journals in every worktree, so that earlier decisions can still be undone, and empties assay's caches.",
        'It names the other files and checkouts that hold the secret, and the branches, stashes, reflogs, merges and commit messages, and leaves those to you. In a shallow or partial clone it says that it could not search.',
        'If it is killed, the next run finishes it. A file that was edited in between is left, and named.',
      ),
    )
    .option('--file <file>', 'further secrets, one on each line; - for standard input')
    .action(runs(async () => (await import('./redaction.ts')).redactItem));
}
