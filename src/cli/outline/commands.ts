import { Argument, type Command } from 'commander';
import { HOSTS } from '../../hosts/all.ts';
import { choiceOption, collect, examples, reads, runs } from '../shared/declaration.ts';

const handlers = () => import('./outline.ts');

const HOST_NAMES = HOSTS.map(({ name }) => name);

export function addOutlineCommands(library: Command): void {
  library
    .command('outline [file]')
    .description('show each instruction file as a tree of sections, with their tokens')
    .addOption(choiceOption('--sort <order>', 'as in the file, or the most costly first', ['file', 'cost']))
    .action(reads(async () => (await handlers()).showOutline));
  library
    .command('move <id...>')
    .description('move sections or rules to where they load only when needed, or under another heading')
    .requiredOption(
      '--to <file>',
      'a rule file, an instruction file, FOLDER/skills/NAME/SKILL.md, or a document',
    )
    .option('--glob <glob>', 'for a rule file: the files that it is for; may be repeated', collect)
    .option('--description <text>', 'for a skill or a pointer: when an agent should read it')
    .option('--heading <text>', 'the heading to go under; one that is not there is added')
    .addHelpText(
      'after',
      examples(
        "assay library move 'CLAUDE.md#Mobile' --to .claude/rules/mobile.md --glob 'ios/**'",
        "assay library move 'CLAUDE.md#Release' --to .claude/skills/release/SKILL.md",
        "assay library move 'AGENTS.md#Architecture' --to docs/architecture.md --dry-run",
      ),
    )
    .action(runs(async () => (await handlers()).move));
}

export function addSlimmingCommands(context: Command): void {
  context
    .command('slim')
    .description('list the sections that could load later, and where each would go')
    .addOption(
      choiceOption(
        '--host <host>',
        'the agent client (default: the one in use that starts with the most)',
        HOST_NAMES,
      ),
    )
    .option('--apply', 'make all those moves, as one undo step')
    .action(runs(async () => (await handlers()).slimContext));
  context
    .command('reach')
    .addArgument(new Argument('<host...>').choices(HOST_NAMES))
    .description("give these agent clients the project's rules and skills, from one source")
    .action(runs(async () => (await handlers()).reach));
}
