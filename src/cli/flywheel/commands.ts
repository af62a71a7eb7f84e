import type { Command } from 'commander';
import { WORK_TYPES } from '../../model/vocabulary.ts';
import {
  choiceOption,
  examples,
  limitOption,
  paragraphs,
  reads,
  runs,
  wholeNumber,
} from '../shared/declaration.ts';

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
    .summary('print the funnel, the weekly figures and the verdict')
    .description(
      paragraphs(
        'Prints whether lessons are used faster than they decay. These are figures of use, and no proof that agents got better. Findings and personal stores are not counted.',
        'sigma is the share of live lessons that were cited in the last 7 days. rho is the share of those that were used: cited as `applied` or `reference`, cited with a `match_confidence` over 0.5, or last called helpful in that time. delta is `decay.utility_per_week`. Use outruns decay when sigma times rho is over delta.',
        'The funnel counts pending, staged, live, ever cited, and with an active constraint. The weekly figures cover 12 weeks. Citations come from the hooks, the loop and `ao`; without any, the verdict is "no data". The hooks know only what they gave, so rho depends on agents giving `feedback`.',
      ),
    )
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
    .summary('list open work in order: the queue, beads, goals, generators')
    .description(
      paragraphs(
        'Lists open work, with the reason for its rank:',
        '1. `.agents/rpi/next-work.jsonl`: items for this repository, then for `*`, then for none. Within each, what has never failed comes first, then by severity and type. A repository goes by the name of its folder or of its `origin`.',
        '2. Open, unblocked beads in `.beads/issues.jsonl`, by priority. assay never writes that file.',
        '3. The directives in `GOALS.md`, then the goals that failed in the last baseline.',
        '4. Generated tasks: missing tests, bugs, up to 5 hotspots (changed in 5 of the last 200 commits), TODO comments, docs that name missing files, drift and features.',
      ),
    )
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
    .summary('claim this, or else the next')
    .description(
      paragraphs(
        "Claims this task, or else the next. One that is not in the queue gets an item there, which records the claim. Claims do not expire, and anyone can release one. Goals and generated tasks come back in the loop's next pass, or a day after they were done.",
      ),
    )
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
    .summary('loop: give each task and its context to this command on standard input, then curate')
    .description(
      paragraphs(
        "Claims the next task, and gives it with its context to this command on standard input, without a shell. The command's output goes to stderr. Status 0 marks the task done, and any other releases it as failed. Then `curate` runs, without rejecting live lessons and with only the commands that you have agreed to, and follow-ups join the queue.",
        "The loop commits nothing to git, and its cycles are not on the undo stack. Each is a line of `.agents/evolve/cycle-history.jsonl`, with the result `improved` (the project's files changed), `harvested` (only lessons or work were added), `unchanged`, `regressed` (the command failed) or `idle` (all has been tried in this pass).",
        'It stops as `max-cycles`; as `dormant` after two passes without `improved` or `harvested`; as `breaker` after 60 minutes without one, even within a task; as `signal` on Ctrl-C or SIGTERM; and as `kill-switch` while `.agents/evolve/STOP`, `.agents/rpi/KILL` or `~/.config/evolve/KILL` exists. `work resume` removes only the first.',
        'Stopping ends the agent with its children, and releases the claim. After a crash, the next loop takes that claim up first. The agent has ASSAY_WORK_RUN and ASSAY_WORK_ITEM set, which keep it from deciding anything.',
      ),
    )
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
