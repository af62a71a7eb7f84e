import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addConstraintCommands } from './constraints/commands.ts';
import { addContextCommands, type Serve } from './context/commands.ts';
import { addConversationCommands } from './conversations/commands.ts';
import { addCurationCommands } from './curation/commands.ts';
import { addFlywheelCommands } from './flywheel/commands.ts';
import { addGroundingCommands } from './grounding/commands.ts';
import { addLearnCommands } from './learn/commands.ts';
import { addProposalCommands } from './proposals/commands.ts';
import { addRelationCommands } from './relations/commands.ts';
import { addReviewCommands } from './review/commands.ts';
import { runs, withOwnAction } from './shared/declaration.ts';
import { addTeamCommands } from './team/commands.ts';
import { addUpkeepCommands } from './upkeep/commands.ts';
import type { RunApp } from './upkeep/opening.ts';

const NOTES = `
An id may be shortened to any unambiguous start. A command on several ids is one
undo step, and does nothing if one of them is refused.
Exit codes: 0 done, 1 refused or failed, 2 wrong usage.`;

/** The commands by heading, in the order of `--help`. */
const GROUPS = {
  'Commands for every day:': 'audit ask conversations library pool overlaps merge search undo init',
  'Commands for a team:': 'diff log redo doctor redact constraint',
  'Commands for what agents get, and give back:': 'context lookup add feedback propose proposals mcp hook',
  'Commands for a large store of lessons:':
    'curate duplicates conflicts no-secret findings learn flywheel work gate',
  'Commands for getting started:': 'demo completion',
};

function groupCommands(program: Command): void {
  const order = Object.values(GROUPS).join(' ').split(' ');
  for (const [heading, names] of Object.entries(GROUPS))
    for (const command of program.commands)
      if (names.split(' ').includes(command.name())) command.helpGroup(heading);
  // Commander lists commands, and their groups, in the order of this list.
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
  program.commandsGroup('Commands for getting started:');
}

export function buildProgram(runApp: RunApp, serve?: Serve): Command {
  const program = new Command('assay')
    .description(
      'Decide what coding agents get to know.\n\nRun assay without a command in a repository to review what they are told there.\nWithout a terminal, that prints a summary.',
    )
    .version(manifest.version)
    .option('--root <dir>', 'the repository (default: the nearest folder upward with .agents/ or .git)')
    .option('--json', 'print one JSON object')
    .option('--dry-run', 'show what would be written, and write nothing')
    .option('--yes', 'answer yes to confirmations')
    .option('--trust-commands', "run the repository's commands without asking, as in CI; --yes does not")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', NOTES)
    .exitOverride();
  addReviewCommands(program);
  addProposalCommands(program);
  addConversationCommands(program);
  addCurationCommands(program);
  addConstraintCommands(program);
  addRelationCommands(program);
  addGroundingCommands(program);
  addContextCommands(program, serve);
  addTeamCommands(program);
  addLearnCommands(program);
  addFlywheelCommands(program);
  addUpkeepCommands(program, runApp);
  groupCommands(program);
  return withOwnAction(
    program,
    runs(async () => (await import('./upkeep/opening.ts')).open(runApp)),
  );
}
