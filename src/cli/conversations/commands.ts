import type { Command } from 'commander';
import { examples, reads, runs, withOwnAction } from '../shared/declaration.ts';

const handlers = () => import('./suggestions.ts');

export function addConversationCommands(program: Command): void {
  const list = reads(async () => (await handlers()).listSuggestions);
  const conversations = program
    .command('conversations')
    .description('list what your conversations with agents suggest that they should be told')
    .addHelpText(
      'after',
      examples(
        'assay conversations show command-3f1c',
        'assay conversations accept correction-8a29 --into AGENTS.md',
      ),
    );
  conversations.command('list').description('list the suggestions, the most frequent first').action(list);
  conversations
    .command('show <id>')
    .description('show its rubric, and the exchanges that it comes from')
    .action(reads(async () => (await handlers()).showSuggestion));
  conversations
    .command('accept <id...>')
    .description('make them live lessons, or correct the rule that causes the failure')
    .option('--file <file>', 'your own text in the place of the suggested one; - for standard input')
    .option('--into <file>', 'write it into this instruction file instead')
    .option('--heading <heading>', 'with --into: under this heading')
    .action(runs(async () => (await handlers()).accept));
  conversations
    .command('draft <id>')
    .description('accept it, and draft a constraint from it')
    .action(runs(async () => (await handlers()).draft));
  conversations
    .command('dismiss <id...>')
    .description('turn them down for good')
    .action(runs(async () => (await handlers()).dismiss));
  withOwnAction(conversations, list);
}
