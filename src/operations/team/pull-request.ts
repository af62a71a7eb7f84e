// What a pull request would say of this checkout, and what must be committed first.

import { INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import type { Difference } from '../../rules/team/changes.ts';
import { differenceAsMarkdown } from '../../rules/team/changes-markdown.ts';
import { ignoredAmong, isStoreIgnored } from '../../workspace/git/ignore.ts';
import { resolveCommit } from '../../workspace/git/queries.ts';
import { git, whyNoGit } from '../../workspace/git/runner.ts';
import { ignoredIndexWarnings } from '../../workspace/git/setup.ts';
import { hasAgentsFolder } from '../../workspace/system/environment.ts';
import type { Caller } from '../caller.ts';
import { uncommittedAmong } from '../upkeep/uncommitted.ts';
import { differenceFrom } from './difference.ts';

export interface PullRequest {
  /** The name of the branch that it is compared with. */
  base: string;
  text: string;
  /** What each client starts with, there and here. */
  starts: Difference['tokens']['start'];
  uncommitted: string[];
  /** What the team will not get, although it is meant for them. */
  warnings: string[];
}

const USUAL_BASES = ['origin/HEAD', 'main', 'master'];

const HOOK_FILES = INSTALLABLE_HOSTS.flatMap(({ hooks }) => hooks?.files[0] ?? []);
/** The files in which `init` connects a client for the whole team. */
const SETTINGS = [...HOOK_FILES, ...INSTALLABLE_HOSTS.flatMap(({ mcp }) => mcp.files)];

/** The first of the usual branches that shares history with this one. */
function baseOf(root: string): string {
  const base = USUAL_BASES.find(
    (name) => resolveCommit(root, name) && git(root, ['merge-base', name, 'HEAD']),
  );
  return base ? (git(root, ['rev-parse', '--abbrev-ref', base]) ?? base) : 'HEAD';
}

/** `written` are the paths that decisions have written, which may hold no rule. */
export async function pullRequestOf(caller: Caller, written: readonly string[]): Promise<PullRequest> {
  const { workspace } = caller;
  const base = whyNoGit(workspace.root) ? 'HEAD' : baseOf(workspace.root);
  const difference = await differenceFrom(caller, base);
  const changed = difference.changes.flatMap(({ path, from }) => (from ? [from, path] : path));
  // Decisions of an earlier visit count too, also those that changed no rule.
  const known = [
    ...caller.snapshot.lessons.flatMap(({ path, scope }) => (scope === 'team' ? path : [])),
    ...SETTINGS,
  ];
  return {
    base,
    text: differenceAsMarkdown(difference).join('\n'),
    starts: difference.tokens.start,
    uncommitted: (await uncommittedAmong(workspace, [...written, ...changed, ...known, AGENTS_FOLDER])) ?? [],
    warnings: [
      ...[
        ...(await ignoredAmong(
          workspace.root,
          written.filter((path) => HOOK_FILES.includes(path)),
        )),
      ].map(
        (path) => `git ignores ${path}, so the hook runs only for you. Each teammate needs \`assay init\`.`,
      ),
      ...(hasAgentsFolder(workspace.root) && isStoreIgnored(workspace.root)
        ? [`git ignores ${AGENTS_FOLDER}/, so what you rejected, and why, stays on this machine.`]
        : []),
      ...(caller.snapshot.constraints.some(({ status }) => status === 'active')
        ? ignoredIndexWarnings(workspace.root)
        : []),
    ],
  };
}
