import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { PHASES } from '../../model/vocabulary.ts';
import { runBundle } from '../../workspace/system/bundle-loader.ts';
import {
  agentFileOption,
  choiceOption,
  examples,
  limitOption,
  reads,
  runs,
  wholeNumber,
} from '../shared/declaration.ts';

const handlers = () => import('./assembly.ts');
const changes = () => import('./changes.ts');

const withRequest = (command: Command): Command =>
  command
    .option('--task <text>', 'what the agent is to do; only what is relevant to it is served')
    .addOption(choiceOption('--phase <phase>', 'the phase of the work (default: startup)', PHASES))
    .option('--agent <id>', 'whose confidence floor applies to learn records')
    .option('--budget <tokens>', 'the most estimated tokens (default: 2400)', wholeNumber);

export function addContextCommands(program: Command): void {
  const context = program
    .command('context')
    .description('assemble, explain and export what an agent gets')
    .addHelpText(
      'after',
      examples(
        'assay context explain --task "fix the fare rounding"',
        'assay context export --file CLAUDE.md --budget 1200',
      ),
    );
  withRequest(context.command('assemble'))
    .description('print the exact text')
    .action(reads(async () => (await handlers()).printContext, { skipsEstimates: true }));
  withRequest(context.command('explain'))
    .description('say what is given and what is left out, and why')
    .option('--id <id>', 'explain one item; for a pending one, also what it would displace')
    .action(reads(async () => (await handlers()).explainContext, { skipsEstimates: true }));
  withRequest(context.command('export'))
    .description('write it into a marked section, which every later decision refreshes')
    .addOption(agentFileOption())
    .option('--remove', 'take the section out')
    .action(runs(async () => (await changes()).exportToFile));
  context
    .command('review <family>')
    .description('record that you have reviewed an experimental family, which lets it into every phase')
    .option('--withdraw', 'take that back')
    .action(runs(async () => (await changes()).markFamily));
  context
    .command('deliveries')
    .description('list what the hooks have given to agents')
    .addOption(limitOption())
    .action(runs(async () => (await handlers()).listDeliveries));

  program
    .command('init')
    .description(
      'install the Claude Code hooks, instructions for agents and a pre-commit hook, after a preview',
    )
    .option('--local', 'put the hooks in .claude/settings.local.json, which is not shared')
    .option('--no-git-hook', 'leave out the pre-commit hook')
    .option('--remove', 'take them out again')
    .action(runs(async () => (await import('./init.ts')).init));
  program
    .command('hook')
    .description("answer a Claude Code hook's event on standard input; always exits with 0")
    .action(() => void runBundle(join(dirname(__filename), 'hook.js')));
}
