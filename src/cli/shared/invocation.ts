import { Refusal } from '../../lib/base/errors.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { outboxPath } from '../../model/paths.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import type { Surroundings } from '../../rules/flags/kinds.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { summarizeStep } from '../../rules/review/step-summary.ts';
import type { Area } from '../../snapshot/own-places.ts';
import type { Purpose } from '../../workspace/load/scan.ts';
import { actorFor, findRoot } from '../../workspace/system/environment.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { ask, canAsk } from './interaction.ts';
import { type Report, warn } from './output.ts';

export interface GlobalOptions {
  root?: string;
  json?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  trustCommands?: boolean;
}

export interface Invocation {
  options: GlobalOptions;
  workspace: Workspace;
  actor: Actor;
  /** Set once Paperclip has failed, so that one command waits for it only once. */
  isOffline?: boolean;
}

export const openInvocation = (options: GlobalOptions, purpose?: Purpose): Invocation => ({
  options,
  workspace: new Workspace(findRoot(options.root), purpose),
  actor: actorFor('command'),
});

export const isInteractive = ({ options }: Invocation): boolean =>
  Boolean(process.stdin.isTTY && process.stdout.isTTY && !options.json);

/** Finishes any interrupted change, then reads the settings and these areas. */
export async function load({ workspace, options }: Invocation, ...areas: Area[]): Promise<void> {
  const recovered = options.dryRun ? null : await workspace.recover();
  if (recovered) warn(recovered);
  await workspace.load(['settings', ...areas]);
}

/** Syncs with Paperclip, if there is one, and warns of what stands in the way. */
export async function sync(invocation: Invocation): Promise<void> {
  if (invocation.options.dryRun || invocation.isOffline) return;
  const { syncLearn, syncWarnings } = await import('../../operations/learn/sync.ts');
  const result = await syncLearn(invocation.workspace, invocation.actor);
  invocation.isOffline = result?.failure !== undefined;
  syncWarnings(result).forEach(warn);
}

/** Commits a plan, or with `--dry-run` checks and shows it. */
export async function carryOut(invocation: Invocation, decided: Plan): Promise<Report> {
  const { workspace, options, actor } = invocation;
  const { completePlan, permissionFor } = await import('../../operations/change.ts');
  const { questions, grant } = permissionFor(workspace, decided, actor);
  if (questions.length > 0) await confirm(invocation, questions.join('\n'));
  if (!options.dryRun) grant();
  const plan = await completePlan(workspace, decided, actor.now);
  const header = options.dryRun ? await workspace.check(plan) : await workspace.commit(plan, actor);
  if (header && plan.steps.some(({ path }) => path === outboxPath(workspace.stateFolder))) {
    if (invocation.isOffline) warn('The change is kept, and will be sent later.');
    await sync(invocation);
  }
  const steps = plan.steps.map(summarizeStep);
  return {
    json: () => ({
      id: header?.id ?? null,
      action: plan.action,
      summary: plan.summary,
      dry_run: !header,
      items: plan.subjects,
      steps,
    }),
    text: () =>
      header
        ? [
            visibleLine(
              plan.summary +
                (plan.role === 'background'
                  ? ''
                  : ` · \`assay ${plan.role === 'undo' ? 'redo' : 'undo'}\` takes it back`),
            ),
          ]
        : [
            visibleLine(`Dry run, nothing written: ${plan.summary}`),
            ...steps.map(({ action, path, detail }) =>
              visibleLine(`  ${action.padEnd(8)}${path}${detail && ` (${detail})`}`),
            ),
          ],
  };
}

/** Reads the pool and the Library, and works out the facts across them. */
export async function loadAnalysis(invocation: Invocation): Promise<Analysis> {
  await load(invocation, 'pool', 'library', 'citations', 'constraints');
  return (await import('../../operations/relations/analysis.ts')).analyzeWorkspace(invocation.workspace);
}

export const surroundingsOf = (
  { workspace, actor }: Invocation,
  analysis: Analysis | null = null,
): Surroundings => ({ snapshot: workspace.snapshot, analysis, now: actor.now });

export const unchanged = (action: string, summary: string): Report => ({
  json: () => ({ id: null, action, summary, items: [], steps: [] }),
  text: () => [visibleLine(summary)],
});

/** Goes on only with `--yes`, in a dry run, or when a person says so. */
export async function confirm({ options }: Invocation, what: string): Promise<void> {
  if (options.yes || options.dryRun || (canAsk() && (await ask(`${visible(what)}\nGo ahead?`)))) return;
  throw new Refusal(canAsk() ? 'Nothing was changed.' : `${what}\nAdd --yes to go ahead.`);
}

/** For plans that may turn out to have nothing to write. */
export async function carryOutIfAny(
  invocation: Invocation,
  plan: Plan,
  otherwise = plan.summary,
): Promise<Report> {
  if (plan.steps.length > 0) return carryOut(invocation, plan);
  const report = unchanged(plan.action, otherwise);
  return { ...report, json: () => ({ ...report.json(), items: plan.subjects }) };
}
