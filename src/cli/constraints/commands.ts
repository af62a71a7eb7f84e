import { type Command, InvalidArgumentError, Option } from 'commander';
import { CONSTRAINT_STATUSES } from '../../model/vocabulary.ts';
import { DETECTOR_KINDS, type DetectorField } from '../../rules/detectors/detector-kinds.ts';
import { addDecision, addShow } from '../review/commands.ts';
import {
  choiceOption,
  collect,
  examples,
  limitOption,
  paragraphs,
  reads,
  runs,
  wholeNumber,
} from '../shared/declaration.ts';

const drafts = () => import('./drafts.ts');
const checks = () => import('./checks.ts');
const suggestions = () => import('./suggestions.ts');
const findings = () => import('./findings.ts');

const SELECTIONS = ['staged', 'since', 'all'];

/** Returns an option that conflicts with the others in `names`. */
function oneOf(names: readonly string[], flags: string, description: string): Option {
  const option = new Option(flags, description);
  const others = names.filter((name) => name !== option.name());
  return option.conflicts(others.map((name) => new Option(`--${name}`).attributeName()));
}

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined)
    throw new InvalidArgumentError('Give it only once, or draft a second constraint.');
  return value;
}

/** Joins repeated values with line breaks. A detector matches any one line. */
const appendLine = (value: string, earlier: string | undefined) =>
  earlier === undefined ? value : `${earlier}\n${value}`;

const parserFor = ({ isList }: DetectorField) => (isList ? appendLine : once);

/** Adds the detector options. A kind's first field uses the kind's name; the others use their own. */
function withDetectors(command: Command): Command {
  const names = DETECTOR_KINDS.map(({ name }) => name);
  for (const { name, fields } of DETECTOR_KINDS) {
    const [value, help] = fields[0].option;
    command.addOption(oneOf(names, `--${name} <${value}>`, help).argParser(parserFor(fields[0])));
  }
  const others = new Map(
    DETECTOR_KINDS.flatMap(({ fields }) => fields.slice(1).map((each) => [each.key, each])),
  );
  for (const [key, field] of others)
    command.option(`--${key} <${field.option[0]}>`, field.option[1], parserFor(field));
  return command;
}

const withCheck = (command: Command): Command =>
  withDetectors(command)
    .option('--glob <glob>', 'only paths that match; * crosses folders; may be repeated', collect)
    .option('--exclude <glob>', 'leave out paths that match; may be repeated', collect)
    .option('--regex', 'the text is a regular expression, in RE2 syntax')
    .option('--no-regex', 'it is exact text, as by default')
    .option('--added-only', 'let old code be: only what a change adds counts')
    .option('--no-added-only', 'whole files count, as by default')
    .option('--in-code', 'match whole names, and pass over comments, prose and files that are not code')
    .option('--no-in-code', 'any text counts, as by default')
    .option('--edits-only', "for --protect: stop agents' edits, and let commits through")
    .option('--no-edits-only', 'commits are checked too, as by default')
    .option(
      '--language <name>',
      'only files of this language, such as python or c#, by extension; may be repeated',
      collect,
    )
    .option(
      '--issue-type <type>',
      'only in tasks of this type, and never at an edit; may be repeated',
      collect,
    )
    .option('--message <text>', 'what to do instead')
    .option('--title <text>', 'what the rule is');

function addConstraint(program: Command): void {
  const constraint = program
    .command('constraint')
    .description('draft, try, activate and enforce checks')
    .addHelpText(
      'after',
      examples(
        'assay constraint suggest',
        "assay constraint draft learnings/clock --forbid 'Date.now(' --glob 'src/*.js'",
        "assay constraint draft 'AGENTS.md#3f1c8a29' --forbid-command 'git push --force'",
        'assay constraint test no-float-prices',
        'assay constraint check --since origin/main --format github',
      ),
    );
  constraint
    .command('list')
    .description('list constraints, drafts first')
    .addOption(choiceOption('--status <status>', 'only this status', CONSTRAINT_STATUSES))
    .addOption(limitOption())
    .action(reads(async () => (await import('../review/lists.ts')).listConstraints));
  addShow(constraint, 'constraint', 'say in plain words what a constraint checks, and where');
  constraint
    .command('suggest')
    .description('list the drafts that the rules suggest, those that agents broke most first')
    .action(reads(async () => (await suggestions()).suggest));
  constraint
    .command('accept <rule...>')
    .description('activate the drafts that are suggested for these rules')
    .action(runs(async () => (await suggestions()).accept));
  constraint
    .command('dismiss <rule...>')
    .description('turn their suggested drafts down for good')
    .action(runs(async () => (await suggestions()).dismiss));
  withCheck(constraint.command('draft <lesson>'))
    .description(
      "draft a constraint from a lesson, rule or entry; without options, what the lesson's words suggest",
    )
    .action(runs(async () => (await drafts()).draft));
  withCheck(constraint.command('edit <id>'))
    .description("change a draft's detector or scope")
    .action(runs(async () => (await drafts()).editCheck));
  constraint
    .command('test <id>')
    .summary('show what it hits today, and what it would have stopped in recent commits and conversations')
    .description(
      paragraphs(
        'Shows its hits today, and the recent commits that it would have blocked. Hits are no failure.',
        'Checks of the kinds --forbid, --require, --protect and --forbid-command are also replayed over the edits and commands in your conversations. A new check reads them once more, and its count is then kept. A replay knows only what a conversation holds: writing a whole file counts all its lines as new, a bare `git push` has no branch, and a break from before the rule was written counts too.',
      ),
    )
    .option('--commits <n>', 'how many commits to replay (default: 100)', wholeNumber)
    .action(runs(async () => (await checks()).test));
  addDecision(constraint, 'constraint', 'activate', 'enforce a draft whose detector is valid');
  addDecision(constraint, 'constraint', 'retire', 'stop enforcing, and keep');
  addDecision(constraint, 'constraint', 'restore', 'return to draft');
  constraint
    .command('review [id...]')
    .description(
      'list those not reviewed for 90 days (constraints.review_days); with ids, record that they still hold',
    )
    .action(runs(async () => (await drafts()).review));
  constraint
    .command('check [file...]')
    .summary('enforce the active constraints, by default on uncommitted changes; exit 1 on a violation')
    .description(
      paragraphs(
        'Enforces the active constraints on staged, unstaged and untracked changes, and exits with 1 on a violation. Named files and --all also work outside git, where every line counts as added. In a merge, --staged checks only what differs from both sides; when you amend, only what is newly staged.',
        'Unless a constraint has --added-only, the whole of each changed file is searched. Deleted files count only for --protect. Binary files are skipped and named. A malformed constraint, or a command that you have not agreed to, is named and fails the check, and the others still run.',
      ),
    )
    .addOption(oneOf(SELECTIONS, '--staged', 'on what is staged, as it is staged'))
    .addOption(oneOf(SELECTIONS, '--since <ref>', 'on what has changed since this branched from the ref'))
    .addOption(oneOf(SELECTIONS, '--all', 'on every file'))
    .option('--issue-type <type>', 'leave out constraints that are for other types of task')
    .addOption(choiceOption('--format <format>', 'github prints annotations', ['text', 'github']))
    .hook('preAction', (command) => {
      if (command.args.length > 0 && SELECTIONS.some((name) => command.opts()[name]))
        command.error('error: name files, or give one of --staged, --since and --all');
    })
    .action(runs(async () => (await checks()).check));
}

function addFindings(program: Command): void {
  const command = program
    .command('findings')
    .description('record known failure modes, and compile them into rules, checks and drafts')
    .addHelpText(
      'after',
      examples("assay findings add 'Migrations ship without a rollback.' --checklist 'Write the down step.'"),
    );
  command
    .command('list')
    .description('list findings, with what each compiled into')
    .addOption(
      choiceOption('--status <status>', 'only this status', ['draft', 'active', 'retired', 'superseded']),
    )
    .addOption(limitOption())
    .action(runs(async () => (await findings()).listFindings));
  command
    .command('add <pattern...>')
    .description('add a row to the registry, or count a hit on the same finding')
    .option('--question <text>', 'what to ask of a plan')
    .option('--checklist <text>', 'what to do about it')
    .option('--category <name>', 'its kind', 'validation-gap')
    .option('--severity <word>', 'how grave it is', 'significant')
    .option('--when <kind>', 'when it applies; may be repeated (default: the category)', collect)
    .option('--language <name>', 'may be repeated', collect)
    .option('--source <file>', 'where it was found')
    .action(runs(async () => (await findings()).addOne));
  command
    .command('compile')
    .summary('write what is missing, and remove the outputs of retired findings')
    .description(
      paragraphs(
        'Turns each finding of `.agents/findings/registry.jsonl` into `findings/<id>.md`, a planning rule, a pre-mortem check and, where its `compiler` block has a valid detector, a draft constraint. `constraints/<id>.sh` is for reading, and holds only comments and `exit 0`.',
        'Rows and files with one `dedup_key` are one finding, and a row without an id gets one from its key. Once `findings/<id>.md` exists, edit that and not the row. An edit reaches only outputs that nobody has edited, and never an active constraint.',
        "Retiring a constraint keeps the finding's rule and check. The outputs of a retired finding are removed.",
      ),
    )
    .action(runs(async () => (await findings()).compile));
  command
    .command('keep <id...>')
    .description('record that you have read a finding, and that it holds')
    .action(runs(async () => (await findings()).keep));
  command
    .command('retire <id...>')
    .description('withdraw a finding with its rule, check and constraint')
    .action(runs(async () => (await findings()).retire));
}

export function addConstraintCommands(program: Command): void {
  addConstraint(program);
  addFindings(program);
}
