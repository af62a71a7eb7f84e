import { Argument, type Command } from 'commander';
import { completionScript } from '../shared/completion.ts';
import { limitOption, paragraphs, runs } from '../shared/declaration.ts';
import type { RunApp } from './opening.ts';

const history = () => import('./history.ts');

export function addUpkeepCommands(program: Command, runApp: RunApp): void {
  program
    .command('undo [decision]')
    .description('take back the latest decision, or one named in the log')
    .action(runs(async () => (await history()).reverse('undo')));
  program
    .command('redo [decision]')
    .description('make an undone decision again')
    .action(runs(async () => (await history()).reverse('redo')));
  program
    .command('log')
    .description('list decisions, newest first')
    .option('--agents', 'list all that agents did instead, also what is no decision')
    .addOption(limitOption())
    .action(runs(async () => (await history()).log));
  program
    .command('doctor')
    .summary('name every file that cannot be read or disagrees with itself; exit 1 if any')
    .description(
      paragraphs(
        'Names every file that cannot be read or disagrees with itself, and exits with 1 if there is one. It also says whether lessons reach each client, and warns while commits go unchecked, git ignores the constraint index, or an export is out of date.',
        "--fix corrects a `status` or `id` that disagrees with the file's folder or name, moves entries from `pool/validated/` to `pending/`, and settles an unfinished merge record by record. Of one id in two folders it keeps the copy that changed last; if the texts differ, the older gets an id of its own.",
      ),
    )
    .option('--fix', 'fix what can be fixed without losing text, as one undo step')
    .option('--migrate', 'rewrite files of an earlier version, once the whole team has upgraded')
    .action(runs(async () => (await import('./doctor.ts')).doctor));
  program
    .command('completion')
    .description('print a script that completes commands: eval "$(assay completion bash)"')
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh']))
    .action((shell: string) => void process.stdout.write(completionScript(program, shell)));

  program
    .command('demo [dir]')
    .description('make a sample repository, in a new or empty folder or a temporary one, and open it')
    .option('--if-empty', 'open this repository instead, if it has anything to review')
    .action(runs(async () => (await import('./opening.ts')).demo(runApp)));
}
