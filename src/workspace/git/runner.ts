// All of assay's git commands run through here.

import { execFile, spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { Refusal } from '../../lib/base/errors.ts';
import { hasGitFolder } from '../system/machine.ts';

/** These override the user's settings, so that git's output has one form and the repository's hooks never run. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'core.quotePath=false',
  ...['ui', 'diff', 'grep', 'status'].map((part) => `color.${part}=never`),
  'i18n.logOutputEncoding=UTF-8',
  'log.showSignature=false',
  'log.showRoot=true',
  'log.follow=false',
  'log.diffMerges=separate',
  'diff.renames=false',
  'diff.renameLimit=1000',
  'diff.algorithm=myers',
  'diff.indentHeuristic=true',
  'diff.relative=false',
  'diff.noprefix=false',
  'diff.mnemonicPrefix=false',
  `diff.orderFile=${devNull}`,
  'grep.lineNumber=false',
  'grep.column=false',
  'grep.fullName=false',
  'status.showUntrackedFiles=normal',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

/** Git sets these for its hooks. They would point every git that a hook starts at the commit being made. */
const HOOK_VARIABLE =
  /^GIT_(?:INDEX_FILE|DIR|COMMON_DIR|WORK_TREE|PREFIX|OBJECT_DIRECTORY|AUTHOR_\w+|\w+_PATHSPECS)$/;

export const envWithoutGitHook = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLE.test(name)));

/** A partial clone would otherwise download objects. Older gits know only the second variable. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** For these commands, status 1 means "nothing found". */
const QUERIES = ['grep', 'check-ignore', 'config', 'merge-base', 'rev-parse'];

interface GitOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
}

const spawnOptions = (cwd: string, env?: NodeJS.ProcessEnv) => ({
  cwd,
  env: { ...envWithoutGitHook(), ...OFFLINE, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...env },
  maxBuffer: 2 ** 30,
});

/** Why git cannot be used in this folder at all, as the end of a sentence. Null if it can. */
export function whyNoGit(root: string): string | null {
  if (!hasGitFolder(root)) return 'this folder is not in a git repository.';
  const { error, status, stderr } = spawnSync('git', ['rev-parse', '--git-dir'], spawnOptions(root));
  if (error) return 'git is not on the PATH. Install it.';
  if (status === 0) return null;
  const top = /'(.+)'/.exec(String(stderr))?.[1] ?? root;
  return /dubious ownership|unsafe repository/.test(String(stderr))
    ? `git refuses this repository, as another user owns it. To trust it, run \`git config --global --add safe.directory ${top}\`.`
    : `git says: ${String(stderr).trim().split('\n', 1)[0]}`;
}

export const PARTIAL_CLONE_ADVICE =
  'assay downloads nothing, so use a full clone, or run `git fetch --refetch --no-filter`.';

/** Returns stdout on success, or null if git is unusable here. Throws on any other failure. */
function outputOf(root: string, args: readonly string[], status: unknown, stdout: Buffer, stderr: Buffer) {
  const command = args.find((word) => !word.startsWith('-')) ?? '';
  if (status === 0 || (status === 1 && QUERIES.includes(command))) return stdout;
  if (whyNoGit(root)) return null;
  const message = String(stderr ?? '').trim();
  const advice = /promisor|lazy fetch/.test(message)
    ? PARTIAL_CLONE_ADVICE
    : '`git fsck` checks the repository.';
  throw new Refusal(
    `\`git ${command}\` failed (${message.split('\n').at(-1) || `status ${status}`}). ${advice}`,
  );
}

export function gitBytes(
  root: string,
  args: readonly string[],
  { input, env }: GitOptions = {},
): Buffer | null {
  const options = { ...spawnOptions(root, env), input };
  const { status, stdout, stderr } = spawnSync('git', [...SETTINGS, ...args], options);
  return outputOf(root, args, status, stdout, stderr);
}

const asText = (output: Buffer | null) => output?.toString().replace(/\n$/, '') ?? null;

/** Runs git and returns its output without the last newline. Null if `whyNoGit` has a cause; other failures throw. */
export const git = (root: string, args: readonly string[], options?: GitOptions): string | null =>
  asText(gitBytes(root, args, options));

/** Like `git`, without blocking. */
export async function gitAsync(
  root: string,
  args: readonly string[],
  { input }: Pick<GitOptions, 'input'> = {},
): Promise<string | null> {
  const result = await new Promise<[status: unknown, stdout: Buffer, stderr: Buffer]>((done) => {
    const options = { ...spawnOptions(root), encoding: 'buffer' as const };
    const { stdin } = execFile('git', [...SETTINGS, ...args], options, (error, stdout, stderr) =>
      done([error ? error.code : 0, stdout, stderr]),
    );
    // If git ends without reading its input, its status says why.
    stdin?.on('error', () => {}).end(input);
  });
  return asText(outputOf(root, args, ...result));
}

/** Splits the output of a command that is given `-z`. */
export const gitList = (root: string, args: readonly string[]): string[] | null =>
  git(root, args)?.split('\0').filter(Boolean) ?? null;
