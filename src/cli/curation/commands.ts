import type { Command } from 'commander';
import { LESSON_TYPES } from '../../model/vocabulary.ts';
import { choiceOption, collect, examples, fraction, runs, withOwnAction } from '../shared/declaration.ts';

const handlers = () => import('./stages.ts');

export function addCurationCommands(program: Command): void {
  program
    .command('add [text...]')
    .description('put a lesson into the pool, with the current commit; reads standard input without a text')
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
    .description(
      'turn notes into scored entries; by default those in forge/, knowledge/pending/, retro/, retros/ and council/',
    )
    .action(runs(async () => (await handlers()).runCatalog));
  curate
    .command('verify')
    .description("run the project's tests and goals for entries that have a commit")
    .option('--at-commit', "run at each entry's commit, in a temporary worktree")
    .option('--reverify', 'also for entries that have a verdict')
    .action(runs(async () => (await handlers()).curateStage('verify')));
  curate
    .command('index')
    .description('derive topics and keywords, and add to ao/search-index.jsonl')
    .option('--reindex', 'derive them again')
    .option('--rebuild', 'also drop the lines of files that are gone')
    .action(runs(async () => (await handlers()).curateStage('index')));
  curate
    .command('score [file...]')
    .description('score the entries that have no score; or score these files and store nothing')
    .option('--rescore', 'replace stored scores too')
    .action(runs(async () => (await handlers()).scoreStage));
  curate
    .command('reject')
    .description(
      'reject what is low-scoring, stale, harmful, superseded or expired; live lessons only with --yes',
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
    .description('draft constraints from proven lessons, and compile the findings')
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
