import { type Command, Option } from 'commander';
import { HOSTS } from '../../hosts/all.ts';
import { PHASES } from '../../model/vocabulary.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { addSlimmingCommands } from '../outline/commands.ts';
import {
  agentFileOption,
  choiceOption,
  examples,
  hostsOption,
  limitOption,
  paragraphs,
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
    .option('--agent <id>', 'the agent, which may need notes of `assay learn` to be sure enough')
    .option('--budget <tokens>', 'the most estimated tokens (default: 2400)', wholeNumber);

const withMoment = (command: Command): Command =>
  withRequest(command)
    .addOption(
      new Option('--start', 'as at the start of a conversation, with titles for what does not fit').conflicts(
        'task',
      ),
    )
    .addOption(
      new Option('--path <file>', 'as when an agent reads or edits this file').conflicts(['task', 'start']),
    );

/** Starts the MCP server. Only the bundle for `assay mcp` passes one. */
export type Serve = (workspace: Workspace) => void;

export function addContextCommands(program: Command, serve?: Serve): void {
  const context = program
    .command('context')
    .description('assemble, explain and export what an agent gets')
    .addHelpText(
      'after',
      examples(
        'assay context explain --task "fix the fare rounding"',
        'assay context loaded --host codex --from packages/api',
        'assay context export --host gemini --budget 1200',
      ),
    );
  withMoment(context.command('assemble'))
    .description('print the exact text')
    .action(reads(async () => (await handlers()).printContext, { skipsEstimates: true }));
  withMoment(context.command('explain'))
    .description('say what is given and what is left out, and why')
    .option('--id <id>', 'explain one item; for a pending one, also what it would displace')
    .action(reads(async () => (await handlers()).explainContext, { skipsEstimates: true }));
  withRequest(context.command('export'))
    .summary('write it into a section of its own, which every later decision refreshes')
    .description(
      paragraphs(
        "Writes the context between two comment lines of an instruction file, for a client without hooks. It picks a file that each named client loads, and says which it misses and why. The section remembers its task, phase and budget; --task '' clears the task.",
        'Every later decision and undo rewrites the section, so edits inside it do not last. `add`, `feedback` and git do not, and `doctor` says when it is out of date.',
        'Stored text is quoted line by line, with comment openers and `@file` imports escaped, also in code. So it cannot end the section or pull in a file. Marker lines inside a code block are left alone.',
      ),
    )
    .addOption(agentFileOption())
    .addOption(hostsOption('an agent client that it must reach, if need be through a new file'))
    .option('--remove', 'take the section out')
    .action(runs(async () => (await changes()).exportToFile));
  const hostNames = HOSTS.map(({ name }) => name);
  context
    .command('loaded')
    .description('list what an agent client starts with, what assay adds, and what is missed')
    .addOption(choiceOption('--host <host>', 'the agent client (default: claude)', hostNames))
    .option('--from <dir>', 'the folder in which it starts (default: the root)')
    .action(reads(async () => (await import('./loaded.ts')).showLoaded));
  addSlimmingCommands(context);
  context
    .command('off <class>')
    .description('stop serving a class of knowledge, such as research or next-work')
    .action(runs(async () => (await changes()).turn(false)));
  context
    .command('on <class>')
    .description('serve it again')
    .action(runs(async () => (await changes()).turn(true)));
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
      'set up hooks, the MCP server and instructions for agents, and a pre-commit hook, after a preview',
    )
    .addOption(hostsOption('an agent client to set up (default: claude, and an offer of the others in use)'))
    .option('--local', 'put the hooks in .claude/settings.local.json, which is not shared')
    .option('--require-review', 'serve and promote nothing that a person has not decided on')
    .option('--no-mcp', 'leave out the MCP server')
    .option('--no-git-hook', 'leave out the pre-commit hook')
    .option('--remove', 'take them out again')
    .action(runs(async () => (await import('./init.ts')).init));
  const startServer = async ({ workspace }: { workspace: Workspace }) => void serve?.(workspace);
  program
    .command('mcp')
    .description('serve lessons to an agent client, and take its own, over standard input and output')
    .action(runs(async () => startServer));
  program
    .command('hook')
    .description("answer an agent client's event on standard input; always exits with 0")
    // Declared for the help alone: the launcher starts the hook's own bundle.
    .option('--host <host>', 'claude (the default), codex or gemini');
}
