import type { Command } from 'commander';
import { WORK_TYPES } from '../../model/vocabulary.ts';
import { choiceOption, examples, limitOption, reads, runs, wholeNumber } from '../shared/declaration.ts';

const handlers = () => import('./work.ts');

const REPOSITORY = ['--repo <name>', "the repository's name in the queue (default: its folder's)"] as const;
const WORKER = [
  '--by <name>',
  'who does it (default: $ASSAY_AGENT, $PAPERCLIP_AGENT_ID or your account)',
] as const;

export function addFlywheelCommands(program: Command): void {
  program
    .command('flywheel')
    .description('see whether knowledge is used faster than it decays')
    .command('status', { isDefault: true })
    .description('print the funnel, the weekly figures and the verdict')
    .action(reads(async () => (await import('./status.ts')).flywheelStatus));

  const work = program
    .command('work')
    .description('find, claim and run the next piece of work')
    .addHelpText(
      'after',
      examples(
        "assay work add 'Expire holds by the injected clock' --severity high",
        'assay work claim --by night-shift',
        'assay work run --max-cycles 3 -- claude -p',
      ),
    );
  work
    .command('list', { isDefault: true })
    .description('list open work in order: the queue, beads, goals, generators')
    .option('--all', 'also what is done, or for other repositories')
    .option(...REPOSITORY)
    .addOption(limitOption())
    .action(runs(async () => (await handlers()).listWork));
  work
    .command('next')
    .description('show the first that nobody has claimed')
    .option(...REPOSITORY)
    .action(runs(async () => (await handlers()).nextWork));
  work
    .command('add <title...>')
    .description('put work into the queue')
    .option('--description <text>', 'what and where')
    .addOption(choiceOption('--type <type>', 'its kind (default: task)', WORK_TYPES))
    .addOption(
      choiceOption('--severity <severity>', 'how urgent (default: medium)', ['high', 'medium', 'low']),
    )
    .option('--repo <name>', 'whose work it is; * for every repository (default: this one)')
    .action(runs(async () => (await handlers()).addWork));
  work
    .command('claim [id]')
    .description('claim this, or else the next')
    .option(...WORKER)
    .option(...REPOSITORY)
    .action(runs(async () => (await handlers()).moveWork('claim')));
  work
    .command('release <id>')
    .description('give a claim up')
    .option('--failed', 'it was tried in vain, and goes behind what has not been')
    .action(runs(async () => (await handlers()).moveWork('release')));
  work
    .command('done <id>')
    .description('record that it is done')
    .option(...WORKER)
    .action(runs(async () => (await handlers()).moveWork('done')));
  work
    .command('run <command...>')
    .usage('[options] -- <command...>')
    .description('loop: give each task and its context to this command on standard input, then curate')
    .option('--max-cycles <n>', 'stop after this many', wholeNumber)
    .action(runs(async () => (await handlers()).loop));
  work
    .command('stop [reason...]')
    .description('stop the loop at once, and keep it from starting')
    .action(runs(async () => (await handlers()).stopWork));
  work
    .command('resume')
    .description('let it start again')
    .action(runs(async () => (await handlers()).resumeWork));
}
