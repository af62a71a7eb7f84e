import { type Command, Option } from 'commander';
import { examples, limitOption, runs, withOwnAction } from '../shared/declaration.ts';

const handlers = () => import('./copies-and-conflicts.ts');

export function addRelationCommands(program: Command): void {
  const duplicates = program
    .command('duplicates')
    .description('list groups of copies, rewordings and filled-in templates, across pool and Library')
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
    .description(
      'make one lesson of several, from a draft that you finish in your editor; a script gets the draft as it is',
    )
    .option('--file <file>', 'take the merged text from a file, or from standard input with -')
    .action(runs(async () => (await import('./overlaps.ts')).mergeItems));

  program
    .command('no-secret <id>')
    .description('record that what is masked in this text is no secret, so that agents get it whole')
    .action(runs(async () => (await import('./feedback.ts')).noSecret));

  program
    .command('feedback <id>')
    .description('record that a lesson helped or did harm, which moves its rank')
    .addOption(new Option('--helpful', 'it helped').conflicts('harmful'))
    .option('--harmful', 'it misled')
    .hook('preAction', (command) => {
      if (!command.opts().helpful && !command.opts().harmful)
        command.error('error: give --helpful or --harmful');
    })
    .action(runs(async () => (await import('./feedback.ts')).feedback));
}
