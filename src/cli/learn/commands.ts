import type { Command } from 'commander';
import {
  agentFileOption,
  choiceOption,
  collect,
  examples,
  limitOption,
  paragraphs,
  runs,
} from '../shared/declaration.ts';

const handlers = () => import('./records.ts');

const TYPES = ['pattern', 'anti-pattern', 'process', 'tool', 'domain'];
const SOURCES = ['commit', 'issue', 'heartbeat', 'retro', 'manual'];
const SERVED_AGENT = 'only notes as sure as this agent needs (default: $ASSAY_AGENT or $PAPERCLIP_AGENT_ID)';

export function addLearnCommands(program: Command): void {
  const learn = program
    .command('learn')
    .description('keep learn memory in .context/learnings.json, and in Paperclip if that is set up')
    .addHelpText(
      'after',
      examples(
        "assay learn add 'Dock slots count from 1.' --key dock-slots --type domain",
        'assay learn confirm dock-slots',
        'assay learn prune --delete',
      ),
    );
  learn
    .command('list', { isDefault: true })
    .description('list records, the most certain first')
    .option('--agent <id>', 'only those of this agent')
    .addOption(choiceOption('--type <type>', 'only this type', TYPES))
    .addOption(limitOption())
    .action(runs(async () => (await handlers()).listRecords));
  learn
    .command('add <text...>')
    .summary('record an observation; seeing it again confirms it; - reads standard input')
    .description(
      paragraphs(
        'Records an observation; - reads standard input. It starts as UNVERIFIED. The same words under the same key confirm it: three sightings make it TENTATIVE and five VERIFIED, and its score climbs from 0.3 by 0.15 each time. One run of the loop counts once.',
        'Other words under the key replace the record, which keeps the old ones in `earlier_insights`. Beside a VERIFIED or kept record they are stored as a conflict instead, and are not served until a person decides.',
      ),
    )
    .requiredOption('--key <name>', 'a short name for what it is about')
    .addOption(choiceOption('--type <type>', 'its kind', TYPES).default('domain'))
    .addOption(choiceOption('--source <source>', 'where it was seen', SOURCES).default('manual'))
    .option('--agent <id>', 'who saw it (default: $ASSAY_AGENT or $PAPERCLIP_AGENT_ID)')
    .option('--skill <name>', 'the skill in use')
    .option('--tag <tag>', 'may be repeated', collect)
    .option('--inferred', 'a pattern drawn from several cases, which starts as TENTATIVE')
    .option('--run <id>', 'the run, which may add 5 records (default: $PAPERCLIP_RUN_ID)')
    .action(runs(async () => (await handlers()).addRecord));
  learn
    .command('confirm <id>')
    .description('count one more sighting; takes a key too')
    .action(runs(async () => (await handlers()).confirm));
  learn
    .command('search <query...>')
    .description('find records by their words, key or tags')
    .option('--agent <id>', SERVED_AGENT)
    .addOption(limitOption())
    .action(runs(async () => (await handlers()).searchRecords));
  learn
    .command('prune [id...]')
    .summary('flag records that name missing files, are old and weak, or conflict')
    .description(
      paragraphs(
        'Flags records that name missing files, that were last seen over 90 days ago with a score under 0.5, or that conflict. Deleting a VERIFIED record takes a yes, and is refused inside a run.',
      ),
    )
    .option('--delete', 'move them to Rejected; VERIFIED and conflicting ones only when named')
    .action(runs(async () => (await handlers()).prune));
  learn
    .command('export')
    .summary('write them into a section of its own, which every later decision refreshes')
    .description(
      paragraphs(
        'Writes the 50 most certain records into a marked section of an instruction file, which every later decision refreshes.',
      ),
    )
    .addOption(agentFileOption())
    .option('--agent <id>', SERVED_AGENT)
    .option('--remove', 'take the section out')
    .action(runs(async () => (await handlers()).exportRecords));
  learn
    .command('stats')
    .description('count by confidence, type and agent')
    .action(runs(async () => (await handlers()).stats));
  learn
    .command('sync')
    .summary('send what is unsent to Paperclip, and rebuild the cache from it')
    .description(
      paragraphs(
        'Sends what is unsent to Paperclip, and rebuilds the cache from it. Exits with 1 while anything is unsent. Every `learn` command syncs too, as does the app at its start, after each change and every minute. The hooks read only the cache.',
      ),
    )
    .action(runs(async () => (await handlers()).syncNow));
}
