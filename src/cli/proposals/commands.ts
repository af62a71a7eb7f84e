import { type Command, Option } from 'commander';
import { HEADLESS_CLIENTS } from '../../hosts/headless.ts';
import { TOPICS } from '../../rules/proposals/questions.ts';
import {
  choiceOption,
  examples,
  paragraphs,
  reads,
  runs,
  wholeNumber,
  withOwnAction,
} from '../shared/declaration.ts';

const filing = () => import('./filing.ts');
const settling = () => import('./settling.ts');

const withWhy = (command: Command) => command.requiredOption('--why <text>', 'your reason, for the reviewer');

const withText = (command: Command) =>
  withWhy(command)
    .option('--file <file>', 'the whole new text; - for standard input')
    .addOption(new Option('--text <text>', 'the same, as an argument').conflicts('file'));

function addAsk(program: Command): void {
  const clients = HEADLESS_CLIENTS.map(({ name }) => name);
  program
    .command('ask [id...]')
    .summary('have your own agent read the rules, and file its answers as proposals if their evidence holds')
    .description(
      paragraphs(
        'Has your own agent read the rules, and files its answers as proposals if their evidence holds. What every conversation gets is sent first, and of that what is known to have aged. A text for which a proposal waits is left out. --dry-run prints the briefs, and sends nothing.',
        'A text in which nothing false was found is asked about again when it changes, or a file that it names or that the reader cited does. If the reader cited nothing, one with code or a number is asked about after any commit, and another after 30 days. A message is sent once. This is kept in your state folder, and does not count as a keep.',
        'A missing client, a lapsed sign-in, a rate limit, a batch that runs out of time, and an answer that is not JSON or is over 8 MB each end the run with a message and the status 1. Ask again to go on where it ended.',
      ),
    )
    .addOption(choiceOption('--about <question>', 'what to ask (default: truth)', TOPICS))
    .addOption(
      choiceOption(
        '--with <host>',
        'the client (default: the last one agreed to, or the first installed)',
        clients,
      ),
    )
    .addOption(
      new Option('--run <command>', 'any command instead; it gets the brief on standard input').conflicts(
        'with',
      ),
    )
    .option('--again', 'also what has not changed since it was last read')
    .option('--budget <tokens>', 'the most estimated tokens of texts to send (default: 30000)', wholeNumber)
    .option('--timeout <seconds>', 'the most time for one batch (default: 900)', wholeNumber)
    .addHelpText(
      'after',
      examples("assay ask 'CLAUDE.md#Architecture'", 'assay ask --about conversations --with codex'),
    )
    .action(runs(async () => (await import('./asking.ts')).askReader));
}

export function addProposalCommands(program: Command): void {
  addAsk(program);
  const propose = program
    .command('propose')
    .description('suggest an edit, a merge or a rejection, for a person to decide')
    .addHelpText(
      'after',
      examples(
        "assay propose reject learnings/old-ci --reason outdated --why 'CI moved to Actions'",
        'assay propose brief | claude -p --allowedTools "Bash(assay propose:*)"',
      ),
    );
  withText(propose.command('edit <id>'))
    .description('suggest another text')
    .action(runs(async () => (await filing()).proposeText('edit')));
  withText(propose.command('merge <id...>'))
    .description('suggest one text in the place of several')
    .action(runs(async () => (await filing()).proposeText('merge')));
  withWhy(propose.command('reject <id>'))
    .description('suggest rejecting it')
    .requiredOption('--reason <reason>', 'as for pool reject')
    .action(runs(async () => (await filing()).proposeRejection));
  propose
    .command('brief')
    .summary('print a task for any agent: what most needs a reader, and how to answer')
    .description(
      paragraphs(
        'Prints what may be false, repeated or junk as a task for an agent that is already at work. It holds nothing personal. The agent answers with `assay propose`, so no evidence is checked. Piped to a client, it needs the right to run that command:',
        'claude -p --allowedTools "Bash(assay propose:*)"\ncodex exec --add-dir .agents --add-dir ~/.local/state/assay -\ngemini --allowed-tools "run_shell_command(assay propose)"\nopencode run',
      ),
    )
    .option('--budget <tokens>', 'the most estimated tokens (default: 8000)', wholeNumber)
    .action(reads(async () => (await filing()).printBrief));

  const list = reads(async () => (await settling()).listProposals);
  const proposals = withOwnAction(
    program.command('proposals').description('list, accept and decline what agents propose'),
    list,
  );
  proposals
    .command('list')
    .description('list those that wait')
    .option('--all', 'also the lapsed and the declined')
    .action(list);
  proposals
    .command('show <id>')
    .description('show its reason and its changes')
    .action(reads(async () => (await settling()).showProposal));
  proposals
    .command('accept <id...>')
    .description('make the changes, in one undo step')
    .option('--file <file>', 'your own text in the place of the proposed one; - for standard input')
    .action(runs(async () => (await settling()).accept));
  proposals
    .command('decline <id...>')
    .description('turn them down for good')
    .action(runs(async () => (await settling()).decline));
}
