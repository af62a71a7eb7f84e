import type { Command } from 'commander';
import { LESSON_TYPES } from '../../model/vocabulary.ts';
import {
  choiceOption,
  collect,
  examples,
  fraction,
  paragraphs,
  runs,
  withOwnAction,
} from '../shared/declaration.ts';

const handlers = () => import('./stages.ts');

export function addCurationCommands(program: Command): void {
  program
    .command('add [text...]')
    .summary('put a lesson into the pool, with the current commit; reads standard input without a text')
    .description(
      paragraphs(
        'Puts a lesson into the pool with the current commit, and names the nearest stored lessons. Without a text, it reads standard input. It is meant for agents, so it is not on the undo stack.',
        'An entry that supersedes a lesson waits for a person, whatever its score. So does one that only looks like a correction of a lesson in `.agents/`, and it is not marked down for resembling that.',
      ),
    )
    .addOption(choiceOption('--type <type>', 'what kind of lesson it is', LESSON_TYPES))
    .option('--tag <tag>', 'a tag; may be repeated', collect)
    .option('--session <id>', 'the session that it came from')
    .option('--supersedes <id>', 'the lesson that it corrects, which goes when a person promotes this one')
    .option('--into <file>', 'write it into this instruction file as a rule, and not into the pool')
    .option(
      '--heading <text>',
      'with --into: the heading to go under; one that is not there is added (default: Lessons)',
    )
    .addHelpText(
      'after',
      examples(
        "assay add 'Pass -b main to git init in tests, because the default branch differs between machines.'",
        "assay add 'Run make lint before a commit.' --into AGENTS.md --heading Testing",
      ),
    )
    .action(runs(async () => (await handlers()).add));

  const curate = program
    .command('curate')
    .description('catalogue notes, verify, index, score, reject, promote and constrain, as one undo step')
    .addHelpText(
      'after',
      examples(
        'assay curate --dry-run',
        'assay curate catalog docs/retro.md',
        'assay curate verify --trust-commands',
      ),
    );
  curate
    .command('catalog [path...]')
    .summary(
      'turn notes into scored entries; by default those in forge/, knowledge/pending/, retro/, retros/ and council/',
    )
    .description(
      paragraphs(
        'Turns notes into scored entries. By default it reads `forge/`, `knowledge/pending/`, `retro/` and `retros/` under `.agents/`, and the post-mortems in `council/`. Sources stay where they are. Exits with 1 if a named path cannot be read.',
        "A `# Learning: …` block (or Decision, Failure, Pattern) is one entry, or one for each `L1:` subsection. A list under a heading such as Learnings, Decisions or What Was Hard gives one for each item, with `Avoid:` in front under Anti-Patterns. Elsewhere, apart from post-mortems, each bullet, paragraph or headed section is one, as is each record of a `.jsonl` file. Status and Source give none. A post-mortem's Next Work, Action Items and Follow-ups join the work queue, unless they are done or there already.",
        "An entry's id is a hash of its words, apart from case, spacing and emphasis, so a lesson that is stored already is reported as known. A discard goes to Rejected as `low_score`. A Library file that bundles several lessons gives an entry for each, and stays live; `library split` replaces it instead.",
      ),
    )
    .action(runs(async () => (await handlers()).runCatalog));
  curate
    .command('verify')
    .summary("run the project's tests and goals for entries that have a commit")
    .description(
      paragraphs(
        'Runs the project\'s tests and goals for entries that have a commit, and stores the facts: "tests passed", never "true". One run on the checkout serves every entry whose commit is part of it. A temporary worktree has `node_modules` and `.venv` linked in.',
        'The test command is `verify.test_command`, or is detected from `package.json`, a Makefile, or a Cargo, Go, pytest, Maven, Gradle or Mix project. Goals come from the Gates table of `GOALS.md`, or from `GOALS.yaml`.',
        'Nothing runs until you have agreed to the exact commands. That is remembered outside the repository, until a command or the script behind it changes. Without it, `curate` skips this stage, says so, and promotes without a verdict.',
        'No commit, a command that cannot start and a run that is out of time give null, and the next run tries again. `goals_improved` is false when a goal that passed in the last baseline fails now, and null without a baseline. Each run on the checkout leaves a new baseline.',
      ),
    )
    .option('--at-commit', "run at each entry's commit, in a temporary worktree")
    .option('--reverify', 'also for entries that have a verdict')
    .action(runs(async () => (await handlers()).curateStage('verify')));
  curate
    .command('index')
    .summary('derive topics and keywords, and add to ao/search-index.jsonl')
    .description(
      paragraphs(
        "Derives topics, keywords, skills and related goals, and appends a line for each entry and lesson to `.agents/ao/search-index.jsonl`. That file is for other tools: assay's own search reads the disk.",
      ),
    )
    .option('--reindex', 'derive them again')
    .option('--rebuild', 'also drop the lines of files that are gone')
    .action(runs(async () => (await handlers()).curateStage('index')));
  curate
    .command('score [file...]')
    .summary('score the entries that have no score; or score these files and store nothing')
    .description(
      paragraphs(
        'Scores the entries that have no score, or scores these files and stores nothing. A stored score stands until the text is edited, unless assay gave it before the tests had run. An item without one gets an estimate, which is not written and leaves out the comparison with other lessons.',
      ),
    )
    .option('--rescore', 'replace stored scores too')
    .action(runs(async () => (await handlers()).scoreStage));
  curate
    .command('reject')
    .summary(
      'reject what is low-scoring, stale, harmful, superseded or expired; live lessons only with --yes',
    )
    .description(
      paragraphs(
        'Rejects pool entries by these rules, and live lessons only after a yes. The last rule that applies gives the reason. What you spare or restore is not rejected again for the same cause.',
        'low_score: an entry scores under 0.50, and nobody has approved or restored it.',
        'stale_decay: its decayed utility is under 0.30 with no citation in 12 weeks, and both the item and the citation log are that old.',
        'negative_feedback: its utility is under 0.30 after 3 or more events.',
        'superseded: `superseded_by` is set. A circle rejects nothing.',
        'expired: `valid_until` has passed. A date lasts to the end of its day, in UTC.',
        'anti_pattern: it has that maturity, and 5 or more harmful events.',
      ),
    )
    .option('--stale', 'apply only the rule for stale items')
    .option('--threshold <utility>', 'the utility under which an item is weak (default: 0.30)', fraction)
    .action(runs(async () => (await handlers()).curateStage('reject')));
  curate
    .command('promote')
    .description('promote approved and gold entries, and silver ones whose time has come')
    .action(runs(async () => (await handlers()).curateStage('promote')));
  curate
    .command('constrain')
    .summary('draft constraints from proven lessons, and compile the findings')
    .description(
      paragraphs(
        'Compiles the findings, and drafts a constraint from each lesson that is established and gold, has a utility of 0.70, 3 feedback events and passed tests, and is tagged `constraint` or `anti-pattern`. If its words suggest no check, the draft is a placeholder, which cannot be activated. In the app, the filter "reads like a rule" lists entries with such a tag and an actionability of 0.8.',
      ),
    )
    .action(runs(async () => (await handlers()).curateStage('constrain')));
  curate
    .command('status')
    .description('count what stands at each stage')
    .action(runs(async () => (await handlers()).status));
  withOwnAction(
    curate,
    runs(async () => (await handlers()).curateAll),
  );
}
