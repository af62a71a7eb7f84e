import type { Command } from 'commander';
import {
  agentFileOption,
  choiceOption,
  collect,
  examples,
  limitOption,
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
    .description('record an observation; seeing it again confirms it; - reads standard input')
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
    .description('flag records that name missing files, are old and weak, or conflict')
    .option('--delete', 'move them to Rejected; VERIFIED and conflicting ones only when named')
    .action(runs(async () => (await handlers()).prune));
  learn
    .command('export')
    .description('write them into a section of its own, which every later decision refreshes')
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
    .description('send what is unsent to Paperclip, and rebuild the cache from it')
    .action(runs(async () => (await handlers()).syncNow));
}
