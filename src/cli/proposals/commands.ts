import { type Command, Option } from 'commander';
import { HEADLESS_CLIENTS } from '../../hosts/headless.ts';
import { TOPICS } from '../../rules/proposals/questions.ts';
import { choiceOption, examples, reads, runs, wholeNumber, withOwnAction } from '../shared/declaration.ts';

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
    .description(
      'have your own agent read the rules, and file its answers as proposals if their evidence holds',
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
    .requiredOption('--reason <reason>', 'vague, wrong, duplicate, outdated, sensitive, or your own words')
    .action(runs(async () => (await filing()).proposeRejection));
  propose
    .command('brief')
    .description('print a task for any agent: what most needs a reader, and how to answer')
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
