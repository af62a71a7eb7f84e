import { withMarks } from '../../lib/text/safe-text.ts';
import { agreeTo, consents } from '../../workspace/system/state-file.ts';
import { ask, canAsk } from './interaction.ts';
import type { Invocation } from './invocation.ts';

export const listed = (commands: readonly string[]): string =>
  commands.map((command) => `\n  ${command.replaceAll('\n', '\n    ')}`).join('');

export const askForAgreement = (work: string, commands: readonly string[]): string =>
  `${work} needs your agreement to run:${listed(commands)}\nRun this in a terminal to agree once, or add --trust-commands.`;

/** Nothing that the repository names is run until the user has seen it and agreed. */
export async function mayRun(
  { workspace, options }: Invocation,
  work: string,
  commands: readonly string[],
): Promise<boolean> {
  const agreed = consents.read(workspace.stateFolder);
  const unagreed = commands.filter((command) => !agreed?.has(command));
  if (unagreed.length === 0 || options.trustCommands) return true;
  if (
    !canAsk() ||
    !(await ask(
      `${work} runs these commands from the repository:${withMarks(listed(unagreed))}\nRun them, now and from now on?`,
    ))
  )
    return false;
  agreeTo(workspace, unagreed);
  return true;
}
