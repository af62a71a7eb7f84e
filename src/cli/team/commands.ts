import type { Command } from 'commander';
import { examples, reads, runs } from '../shared/declaration.ts';

export function addTeamCommands(program: Command): void {
  program
    .command('diff <ref>')
    .description('say what has changed in what agents are told, as Markdown for a pull request')
    .addHelpText('after', examples('assay diff origin/main'))
    .action(reads(async () => (await import('./difference.ts')).diff, { skipsEstimates: true }));

  program
    .command('redact <id>')
    .description('take its secret out of every copy, the journal and the caches; this cannot be undone')
    .option('--file <file>', 'further secrets, one on each line; - for standard input')
    .action(runs(async () => (await import('./redaction.ts')).redactItem));
}
