import { Argument, type Command } from 'commander';
import { HOSTS } from '../../hosts/all.ts';
import { choiceOption, collect, examples, paragraphs, reads, runs } from '../shared/declaration.ts';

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
    .summary('list the sections that could load later, and where each would go')
    .description(
      paragraphs(
        'Plans moves for all that one client starts with. It goes by headings and wording, mostly English, so read the plan.',
        "Rules whose heading and paths name one part of the project go to a scoped rule, or to that folder's file. A procedure becomes a skill. Reference, and long rules on one subject, go to `docs/agents/`, or to `agent-docs/` if git ignores that or it holds a manual.",
        'Rules for all work stay, as do short lists of commands, sections under 150 tokens, a section with a rule that differs from its mirror, imports, rules with a secret or the words "this file", a README or the like, and what another tool writes. A prohibition, a duty such as "After any change, …", and outside a procedure a rule that says IMPORTANT or the like, stays unless every client in use gets it for all the files that it names. "The export never throws" is no prohibition. What stays keeps its table, its numbered steps, all that a sentence introduces along with it, and the sentence that it refers back to.',
      ),
    )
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
    .summary("give these agent clients the project's rules and skills, from one source")
    .description(
      paragraphs(
        "Gives these agent clients the project's rules and skills from one source. A client that can import gets an import of the file that you have. For Codex, which cannot, the rules move to `AGENTS.md`, which the former file then imports; the same goes for each folder's files. A scoped or imported rule file gets a line that points to it, and each skill gets a link.",
        'Several files become one, in which what they say alike stands once. If they have drifted apart, the differences are shown first, and a script adds --yes. The source then holds both sides, so reject the wrong one. You are told first if a client would cut the source off.',
        'Commands and subagents are not shared, as each client has its own format. Nor is a skill that only a person may start.',
      ),
    )
    .action(runs(async () => (await handlers()).reach));
}
