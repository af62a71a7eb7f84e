// Helpers for declaring commands. A command's code is loaded only when it runs, which keeps start-up short.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import { AGENT_FILES, CONFIG } from '../../model/paths.ts';
import type { WorkspaceOptions } from '../../workspace/load/reader.ts';
import type { GlobalOptions, Invocation } from './invocation.ts';
import { printReport, type Report, warn } from './output.ts';

export type Handler<Args extends unknown[]> = (
  invocation: Invocation,
  ...args: Args
) => Promise<Report | undefined>;

/** Makes a Commander action, which is called with the arguments, the options and the command. */
export function runs<Args extends unknown[]>(load: () => Promise<Handler<Args>>, mode?: WorkspaceOptions) {
  return async (...args: unknown[]): Promise<void> => {
    const options = (args.pop() as Command).optsWithGlobals<GlobalOptions>();
    const [{ Invocation }, handler] = await Promise.all([import('./invocation.ts'), load()]);
    const invocation = new Invocation(options, mode);
    const report = await handler(invocation, ...(args as Args));
    if (!report) return;
    const [fault] = invocation.snapshot.faults.get(CONFIG) ?? [];
    if (fault && (options.json || !report.warnings?.includes(`${CONFIG} ${fault}`)))
      warn(`${CONFIG} ${fault}`);
    try {
      printReport(report, options.json === true);
    } finally {
      invocation.workspace.index.save();
    }
    // Otherwise Node would wait for the optimizing compiler to finish.
    process.stdout.write('', (error) => error || process.stderr.write('', () => process.exit()));
  };
}

/** Like `runs`, for a command that writes nothing. */
export const reads = <Args extends unknown[]>(load: () => Promise<Handler<Args>>, mode?: WorkspaceOptions) =>
  runs(load, { ...mode, isReadOnly: true });

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export const limitOption = (): Option =>
  new Option('--limit <n>', 'show at most this many').argParser(wholeNumber);

export const choiceOption = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

const HOST_NAMES = INSTALLABLE_HOSTS.map(({ name }) => name);

/** May be repeated. */
export const hostsOption = (description: string): Option =>
  choiceOption('--host <host>', description, HOST_NAMES).argParser((name, names: string[] | undefined) => {
    if (!HOST_NAMES.some((known) => known === name))
      throw new InvalidArgumentError(`Give one of ${HOST_NAMES.join(', ')}.`);
    return collect(name, names);
  });

export const agentFileOption = (): Option =>
  choiceOption(
    '--file <file>',
    'where (default: where the section is, or what the clients in use load)',
    AGENT_FILES,
  );

/** For the description in a command's own help. Its summary stands in the list of commands. */
export const paragraphs = (...texts: string[]): string => texts.join('\n\n');

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** Lets a command that has subcommands act by itself, and still suggest the right one for a mistyped word. */
export function withOwnAction(command: Command, action: ReturnType<typeof runs>): Command {
  return command
    .helpCommand(true)
    .allowExcessArguments()
    .action((...args: unknown[]) => {
      if (command.args.length > 0) (command as Command & { unknownCommand(): never }).unknownCommand();
      return action(...args);
    });
}

export function fraction(text: string): number {
  if (!/^(?:0?\.\d+|[01](?:\.0+)?)$/.test(text)) throw new InvalidArgumentError('Give a number from 0 to 1.');
  return Number(text);
}

/** Parses an option that may be repeated. */
export const collect = (value: string, values: string[] = []): string[] => [...values, value];
