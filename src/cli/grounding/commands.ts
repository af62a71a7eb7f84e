import type { Command } from 'commander';
import { choiceOption, examples, runs, withOwnAction } from '../shared/declaration.ts';

const handlers = () => import('./audit.ts');

export function addGroundingCommands(program: Command): void {
  const audit = program
    .command('audit')
    .description(
      'list what the repository proves wrong in rules, skills and lessons, and what never loads; exit 1 if any',
    )
    .option('--since <ref>', 'only what the commits after this one have broken')
    .addOption(
      choiceOption('--format <format>', 'github prints annotations for a workflow', ['text', 'github']),
    )
    .option('--fix', 'make the fixes that are sure, as one undo step')
    .option('--all', 'also list what is not found, which is only a hint')
    .addHelpText(
      'after',
      examples('assay audit --since origin/main --format github', 'assay audit allow CLAUDE.md:15'),
    );
  audit
    .command('allow <id> [reference]')
    .description(
      'say that a lesson is right as it stands, which ends its alerts, or just the one on these words',
    )
    .action(runs(async () => (await handlers()).allow));
  withOwnAction(
    audit,
    runs(async () => (await handlers()).runAudit, { skipsEstimates: true }),
  );
}
