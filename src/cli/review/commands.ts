import { type Command, Option } from 'commander';
import type { Verb } from '../../model/lessons/intent.ts';
import { CONSTRAINT_STATUSES, ENTRY_STATUSES, TIERS } from '../../model/vocabulary.ts';
import type { ItemArea } from '../../operations/review/item-lookup.ts';
import { ALERT_KINDS } from '../../rules/alerts/all.ts';
import { STORES } from '../../stores/all.ts';
import { addOutlineCommands } from '../outline/commands.ts';
import { choiceOption, examples, limitOption, paragraphs, reads, runs } from '../shared/declaration.ts';

const lists = () => import('./lists.ts');
const searches = () => import('./search.ts');
const decisions = () => import('./decisions.ts');

const tierOption = () => choiceOption('--tier <tier>', 'only this tier', TIERS);

const ALERT_NAMES = ALERT_KINDS.map(({ name }) => name);
const flagOption = () =>
  choiceOption('--flag <flag>', 'only those with this flag; slower, as it compares all items', ALERT_NAMES);

const onlyOption = () => new Option('--only', "leave a rule's copies in other files as they are");

export function addDecision(
  parent: Command,
  area: ItemArea,
  verb: Exclude<Verb, 'edit'>,
  description: string,
): void {
  const command = parent.command(verb).argument('<id...>').description(description);
  if (verb === 'approve' || verb === 'keep' || verb === 'object')
    command.option('--note <text>', 'a note for the record');
  if (area !== 'constraint' && ['keep', 'reject', 'restore', 'object'].includes(verb))
    command.addOption(onlyOption());
  if (verb === 'reject') {
    command.requiredOption(
      '--reason <reason>',
      'vague, wrong, duplicate, outdated, sensitive, not_lesson or other_project, with ": details" if you like; or your own words',
    );
  }
  command.action(runs(async () => (await decisions()).decideOn(area, verb)));
}

export function addShow(parent: Command, area: ItemArea, description: string): void {
  parent
    .command('show <id>')
    .description(description)
    .option('--related', 'also read the whole store, for copies, conflicts and the closest items')
    .option('--reveal', 'do not mask secrets')
    .action(runs(async () => (await import('./item.ts')).show(area)));
}

function addEdit(parent: Command, area: ItemArea): void {
  parent
    .command('edit <id>')
    .description('change the text, in $VISUAL or $EDITOR')
    .option('--file <file>', 'take the new text from a file, or from standard input with -')
    .addOption(onlyOption())
    .action(runs(async () => (await decisions()).edit(area)));
}

function addPromotion(parent: Command, area: ItemArea, description: string): void {
  parent
    .command('promote <id...>')
    .description(description)
    .addOption(
      new Option('--into <file>', 'an instruction file, such as AGENTS.md').makeOptionMandatory(
        area === 'library',
      ),
    )
    .option('--heading <text>', 'the heading to go under; one that is not there is added (default: Lessons)')
    .action(runs(async () => (await decisions()).promoteInto(area)));
}

function addPool(program: Command): void {
  const pool = program
    .command('pool')
    .description('list and decide on entries that wait for the Library')
    .addHelpText(
      'after',
      examples(
        'assay pool list --status pending --tier bronze',
        'assay pool approve ao-cand-3f9a --note "checked against the logs"',
        'assay pool reject ao-cand-3f9a --reason "outdated: we left that carrier"',
      ),
    );
  pool
    .command('list')
    .description('list entries, those that are not reviewed first')
    .addOption(choiceOption('--status <status>', 'only this folder', ENTRY_STATUSES))
    .addOption(tierOption())
    .addOption(flagOption())
    .addOption(limitOption())
    .action(reads(async () => (await lists()).listPool));
  addShow(pool, 'pool', 'show an entry with its rubric, review and history');
  addDecision(pool, 'pool', 'approve', 'record an approval, and stage');
  addDecision(pool, 'pool', 'stage', 'move to staged/ without a review');
  addPromotion(
    pool,
    'pool',
    'turn into a Library file, or a rule; this is no approval, which bronze needs first',
  );
  addDecision(pool, 'pool', 'reject', 'move to rejected/; takes Library ids too');
  addDecision(pool, 'pool', 'restore', 'bring back what was rejected');
  addDecision(pool, 'pool', 'object', 'stop automatic promotion, and send to the end of the queue');
  addEdit(pool, 'pool');

  const gate = program.command('gate').description('the review commands under the names that ao gives them');
  gate
    .command('pending')
    .description('list pending entries that need an approval')
    .addOption(limitOption())
    .action(reads(async () => (await lists()).listGate));
  addDecision(gate, 'pool', 'approve', 'the same as pool approve');
  addDecision(gate, 'pool', 'reject', 'the same as pool reject');
}

function addLibrary(program: Command): void {
  const library = program
    .command('library')
    .description('list and review the lessons that are live')
    .addHelpText(
      'after',
      examples(
        'assay library list --unreviewed',
        "assay library keep 'CLAUDE.md#Testing'",
        'assay library reject learnings/2026-04-07-release --reason outdated',
      ),
    );
  library
    .command('list')
    .description('list the lessons of every store, the unreviewed first')
    .option('--unreviewed', 'only those that are not reviewed')
    .option('--store <name>', `only this store: ${STORES.map(({ name }) => name).join(', ')}`)
    .addOption(tierOption())
    .addOption(flagOption())
    .addOption(limitOption())
    .action(reads(async () => (await lists()).listLibrary));
  addShow(library, 'library', 'show a lesson with its review and history');
  addDecision(library, 'library', 'keep', 'record that a lesson is good, until its text changes');
  addDecision(library, 'library', 'reject', 'take out of the Library, into the rejected pool');
  addDecision(library, 'library', 'restore', 'put a rejected lesson back where it was');
  addDecision(library, 'library', 'object', 'send to the end of the queue');
  addDecision(
    library,
    'library',
    'split',
    'replace a file that bundles several lessons with one file for each',
  );
  addEdit(library, 'library');
  addOutlineCommands(library);
  addPromotion(library, 'library', 'move a lesson into an instruction file, as a rule');
  for (const [verb, description] of Object.entries({
    pin: 'give a lesson to every agent, whatever the task',
    unpin: 'serve it only when it is relevant',
  }))
    library
      .command(`${verb} <id...>`)
      .description(description)
      .action(runs(async () => (await import('../context/changes.ts')).pin(verb === 'pin')));
  library
    .command('share <id>')
    .description('copy a lesson from another store into the pool, for the team')
    .action(runs(async () => (await decisions()).share));
}

export function addReviewCommands(program: Command): void {
  addPool(program);
  addLibrary(program);

  const statuses = [...ENTRY_STATUSES, 'live', ...CONSTRAINT_STATUSES];
  program
    .command('search <query...>')
    .summary('find what holds all these words, in every class of knowledge; typos are forgiven')
    .description(
      paragraphs(
        'Finds what holds all these words, in every class of knowledge, and forgives typos. Verified and better-scored items win ties. It prints the first 20, and --json has them all.',
      ),
    )
    .addOption(choiceOption('--status <status>', 'only this status', statuses))
    .addOption(limitOption())
    .action(reads(async () => (await searches()).searchAll));
  program
    .command('lookup')
    .summary('rank current knowledge by its relevance to a question or a task')
    .description(
      paragraphs(
        'Ranks current knowledge by its relevance (BM25) to a question or a task. It leaves out what is withdrawn or has proved harmful. It prints the first 20, and --json has them all.',
      ),
    )
    .requiredOption('--query <text>', 'any words; they need not all match')
    .addOption(limitOption())
    .action(reads(async () => (await searches()).lookup));
}
