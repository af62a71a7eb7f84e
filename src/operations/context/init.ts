import { DEFAULT_HOST, hostsInUse, hostsNamed, INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import { hookCommand } from '../../hosts/settings.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { LAUNCHER_FOLDER } from '../../model/paths.ts';
import { normalizeSteps, type Plan, type RecordsStep } from '../../model/plan/plan.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Machine } from '../../stores/store.ts';
import { ignoredIndexWarnings, ignoredSettingsWarnings } from '../../workspace/git/setup.ts';
import { selfCommand } from '../../workspace/system/launcher.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { changeIfAny } from '../change.ts';
import { askAlways } from '../questions.ts';
import { hostPieces, type InitOptions, planGitHook, reviewPieces, sectionPieces } from './init-pieces.ts';
import { routeTo } from './routes.ts';
import { needlessSettings, silencingBy } from './silencing.ts';
import { machineAfter, missWarnings } from './targets.ts';

/** Returns the hosts, other than the default, that are in use but not set up. */
export function hostsToOffer({ workspace }: Caller): InstallableHost[] {
  const machine = machineAt(workspace.root);
  return hostsInUse(machine).filter((host) => host !== DEFAULT_HOST && !routeTo(host, machine).isSetUp);
}

/** Returns a warning if something would stop the host from running the new hooks. */
export function hookAdviceFor({ name, label, hooks }: InstallableHost, machine: Machine): string | undefined {
  if (!hooks) return undefined;
  const file = `${machine.root}/${hooks.files[0]}`;
  const cause = hooks.whyOff(machine, machine.root, {
    file,
    isUsers: false,
    event: 'SessionStart',
    matcher: '',
    position: [0, 0],
    id: hookCommand(name),
  });
  return (
    [cause && `${label} will not run the hooks: ${cause}.`, hooks.advice].filter(Boolean).join(' ') ||
    undefined
  );
}

function adviceFor(hosts: readonly InstallableHost[], machine: Machine, steps: readonly RecordsStep[]) {
  const withoutHooks = hosts.filter(({ hooks }) => !hooks);
  const after = machineAfter(machine, steps);
  return [
    ...missWarnings(hosts, after, 'instructions'),
    ...missWarnings(withoutHooks, after, 'context'),
    ...hosts.flatMap((host) => hookAdviceFor(host, machine) ?? []),
    ...(selfCommand() === 'assay'
      ? []
      : [
          `assay is not on the PATH, so agents cannot run \`assay add\`. The hooks find this copy through ~/${LAUNCHER_FOLDER}.`,
        ]),
  ];
}

/** Installs or removes the hooks and the instructions for agents. */
export async function setUpHosts(caller: Caller, options: InitOptions) {
  const { root } = caller.workspace;
  const { remove, local } = options;
  const defaults = remove ? INSTALLABLE_HOSTS : [DEFAULT_HOST];
  const hosts = options.host ? hostsNamed(INSTALLABLE_HOSTS, options.host) : defaults;
  const needsExport = hosts.some(({ hooks }) => !hooks);
  const unsupported = local && !remove && hosts.find(({ hooks }) => !hooks?.files[1]);
  if (unsupported)
    throw new Refusal(
      `${unsupported.label} has no project settings that are one person's. Set it up without --local.`,
    );
  await caller.read('library');
  if (!remove && needsExport) await caller.read(...ALL_AREAS).then(() => caller.checkAgainstCode());
  const machine = machineAt(root);
  // Shared files are kept when only some hosts are removed.
  const isPartial = remove && options.host !== undefined;
  const gitHook = planGitHook(root, isPartial ? { ...options, gitHook: false } : options);
  const sections = isPartial ? [] : sectionPieces(caller, machine, hosts, options);
  const settings = hosts.flatMap((host) => hostPieces(root, host, options));
  const own = [...settings, ...sections, ...gitHook.pieces, ...reviewPieces(caller, options)].filter(
    ({ steps }) => steps.length > 0,
  );
  const ownSteps = own.flatMap(({ steps }) => steps);
  const pieces = [
    ...own,
    ...(remove ? needlessSettings(machine, ownSteps) : silencingBy(machine, ownSteps).remedies),
  ];
  const sectionSteps = sections.flatMap(({ steps }) => steps);
  const warnings = [
    ...(remove || pieces.length === 0 ? [] : adviceFor(hosts, machine, sectionSteps)),
    ...(local && !remove && options.mcp !== false
      ? ['For the MCP server in your own settings, run `claude mcp add assay -- assay mcp`.']
      : []),
    ...gitHook.advice,
    ...(remove ? [] : ignoredIndexWarnings(root)),
    ...(remove
      ? []
      : ignoredSettingsWarnings(
          root,
          settings.flatMap(({ steps }) => steps),
        )),
  ];
  const preview = pieces.map((piece) => piece.preview);
  const plan: Plan = {
    role: 'decision',
    action: remove ? 'uninstall' : 'init',
    summary: remove
      ? 'Removed what init installed'
      : `Installed the hooks and instructions for ${hosts.map(({ label }) => label).join(', ')}`,
    subjects: [],
    steps: normalizeSteps(pieces.flatMap(({ steps }) => steps)),
  };
  const otherwise = remove ? 'Nothing is installed.' : 'Everything is installed already.';
  const questions = askAlways('preview', ['This changes:', ...preview.map((line) => `• ${line}`)]);
  return { ...changeIfAny(caller, plan, otherwise, { questions, warnings }), preview };
}
