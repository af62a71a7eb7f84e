import { type Command, Option } from 'commander';
import { examples, limitOption, paragraphs, runs, withOwnAction } from '../shared/declaration.ts';

const handlers = () => import('./copies-and-conflicts.ts');

export function addRelationCommands(program: Command): void {
  const duplicates = program
    .command('duplicates')
    .summary('list groups of copies, rewordings and filled-in templates, across pool and Library')
    .description(
      paragraphs(
        "Lists groups of copies, rewordings and filled-in templates, across pool and Library. Texts that differ in one word or name form no group, and neither do a rule's mirrors for other clients.",
        'The best of a group is a kept lesson, then a live one, then an approved entry, then advice before an anti-pattern, then the higher score, then the older.',
      ),
    )
    .addHelpText('after', examples('assay duplicates keep ao-cand-3f9a --best'));
  duplicates
    .command('keep <id>')
    .description('keep this item, and reject the rest of its group as superseded')
    .option('--best', 'keep the best of its group instead')
    .action(runs(async () => (await handlers()).keepOfGroup));
  duplicates
    .command('reject <id>')
    .description('reject its whole group')
    .requiredOption('--reason <reason>', 'as for pool reject')
    .action(runs(async () => (await handlers()).rejectGroup));
  withOwnAction(
    duplicates,
    runs(async () => (await handlers()).listGroups),
  );

  const conflicts = program
    .command('conflicts')
    .description('list pairs that give opposite advice, or different values');
  conflicts
    .command('keep <id> [other]')
    .description('keep this item, and reject what conflicts with it as superseded')
    .action(runs(async () => (await handlers()).resolveConflicts('keep')));
  conflicts
    .command('allow <id> [other]')
    .description('let both stand, until the text of either changes')
    .action(runs(async () => (await handlers()).resolveConflicts('allow')));
  withOwnAction(
    conflicts,
    runs(async () => (await handlers()).listConflicts),
  );

  const overlaps = program
    .command('overlaps')
    .description('list pairs of lessons on one subject, the most worth a look first')
    .addOption(limitOption());
  overlaps
    .command('allow <id> <other>')
    .description('let both stand, until the text of either changes')
    .action(runs(async () => (await import('./overlaps.ts')).allowPair));
  withOwnAction(
    overlaps,
    runs(async () => (await import('./overlaps.ts')).listOverlaps),
  );

  program
    .command('merge <id...>')
    .summary(
      'make one lesson of several, from a draft that you finish in your editor; a script gets the draft as it is',
    )
    .description(
      paragraphs(
        "Opens a draft in your editor: the best lesson's text, and the others' apart from exact repeats. A script that gives no text gets that draft, unless the rules stand under different headings or lead-ins, are steps, or have lists of their own.",
        'The best lesson takes the result, and the others are rejected as superseded. A Markdown file in `.agents/` also gets their feedback counts and tags, and their ids under `merged_from`. Citations stay with the path that was cited.',
      ),
    )
    .option('--file <file>', 'take the merged text from a file, or from standard input with -')
    .action(runs(async () => (await import('./overlaps.ts')).mergeItems));

  program
    .command('no-secret <id>')
    .description('record that what is masked in this text is no secret, so that agents get it whole')
    .action(runs(async () => (await import('./feedback.ts')).noSecret));

  program
    .command('feedback <id>')
    .summary('record that a lesson helped or did harm, which moves its rank')
    .description(
      paragraphs(
        "Records that a lesson helped or did harm. It is meant for agents, so it is not on the undo stack. One run of the loop counts once, and a person's keep overrules it.",
        'Utility becomes 0.9 × utility + 0.1 × reward, where the reward is 1 or 0. Confidence becomes n / (n + 5) after n events. Maturity climbs from provisional to candidate to established at a utility of 0.70, with 3 and then 5 events. Under 0.30 it drops a step, and with 5 harmful events it becomes anti-pattern.',
        "Utility decays by 17% a week from the last citation, feedback or keep, or else from the lesson's date, and confidence by 10%. Decay is never stored. An undated lesson does not decay until it is first used.",
      ),
    )
    .addOption(new Option('--helpful', 'it helped').conflicts('harmful'))
    .option('--harmful', 'it misled')
    .hook('preAction', (command) => {
      if (!command.opts().helpful && !command.opts().harmful)
        command.error('error: give --helpful or --harmful');
    })
    .action(runs(async () => (await import('./feedback.ts')).feedback));
}
