import type { InstallableHost } from '../../hosts/host.ts';
import {
  describeTriggers,
  hookCommand,
  hooksIn,
  installSteps,
  missingHooks,
  removalSteps,
  settingsIn,
  settingsStep,
} from '../../hosts/settings.ts';
import { refusingUnreadable } from '../../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { utf8, withText } from '../../lib/formats/encoding.ts';
import { patchJson } from '../../lib/formats/json-patch.ts';
import { findManagedBlock } from '../../lib/markdown/managed-blocks.ts';
import { plural } from '../../lib/text/words.ts';
import { parseConfigJson } from '../../model/config-file.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { CONFIG } from '../../model/paths.ts';
import { fileStep, normalizeSteps, type RecordsStep, type Step } from '../../model/plan/plan.ts';
import { checkCommand, hookScript, isUntouchedHook } from '../../rules/constraints/git-hook.ts';
import { type AgentFile, exportedRequest, exportSteps, sectionSteps } from '../../rules/exports/export.ts';
import { INSTRUCTIONS, instructionSteps } from '../../rules/exports/instructions.ts';
import { LEARN_SECTION } from '../../rules/exports/learn-export.ts';
import { isServedByUs } from '../../stores/lookup.ts';
import type { Machine } from '../../stores/store.ts';
import { preCommitTarget } from '../../workspace/git/setup.ts';
import { readAgentFile } from '../../workspace/project/agent-files.ts';
import { selfCommand, selfPaths } from '../../workspace/system/launcher.ts';
import type { Caller } from '../caller.ts';
import { completeRequest } from './assembly.ts';
import { filesReaching, importsAnother, machineAfter, usableAgentFiles } from './targets.ts';

export interface InitOptions {
  /** Defaults to Claude Code, or to all hosts with `remove`. */
  host?: readonly string[];
  local?: boolean;
  remove?: boolean;
  gitHook?: boolean;
  mcp?: boolean;
  requireReview?: boolean;
}

/** One change that `init` would make, with its preview text. */
interface Piece<Kind extends Step = Step> {
  steps: Kind[];
  preview: string;
}

export function hookPieces(
  root: string,
  { name, hooks }: InstallableHost,
  { local, remove }: InitOptions,
): Piece[] {
  if (!hooks) return [];
  const files = hooks.files.flatMap((path) => (path ? readAgentFile(root, path) : []));
  if (remove)
    return files.map((file) => ({
      steps: refusingUnreadable(file.path, () => removalSteps(file, hooks)),
      preview: `${file.path}: take out the hooks`,
    }));
  // A host merges its settings files, so an event hooked in two would run twice.
  const hooked = files.map(({ path, content }) =>
    refusingUnreadable(path, () => hooksIn(settingsIn(content?.text ?? '', hooks), hooks)),
  );
  const missing = missingHooks(hooks, hooked.flat());
  const inUse = hooked.findIndex(({ length }) => length > 0);
  const target = files.at(inUse >= 0 ? inUse : local ? -1 : 0);
  return files.map((file) => {
    const events = file === target ? missing : [];
    return {
      steps: installSteps(file, hooks, events, hookCommand(name)),
      preview: `${file.path}: run \`assay hook\`${events.length > 0 ? ` on ${describeTriggers(hooks, events)}` : ''}, only where assay is installed`,
    };
  });
}

/** Plans a host's hooks and then its MCP server, which may be in the same file. */
export function hostPieces(root: string, host: InstallableHost, options: InitOptions): Piece[] {
  const hooks = hookPieces(root, host, options);
  if (options.mcp === false || (options.local && !options.remove)) return hooks;
  const files = host.mcp.files.map((name) => readAgentFile(root, name));
  const { path, content } = files.find((file) => file.content) ?? (files[0] as AgentFile);
  const earlier = hooks.flatMap(({ steps }) => steps).find((step) => step.path === path);
  const before = earlier?.kind === 'file' ? earlier.after : content;
  const text = refusingUnreadable(path, () =>
    host.mcp[options.remove ? 'removed' : 'added'](before?.text ?? ''),
  );
  const steps = text === (before?.text ?? '') ? [] : [settingsStep(path, before, text)];
  const action = options.remove
    ? 'take out the MCP server'
    : 'register `assay mcp` (--no-mcp leaves this out)';
  return [...hooks, { steps, preview: `${path}: ${action}` }];
}

export function reviewPieces({ snapshot, workspace }: Caller, { requireReview, remove }: InitOptions) {
  if (!requireReview || remove || snapshot.config.review.required) return [];
  const { content } = readAgentFile(workspace.root, CONFIG);
  const text = content?.text.trim() ? content.text : `{\n  "schema_version": ${SCHEMA_VERSION}\n}\n`;
  refusingUnreadable(CONFIG, () => parseConfigJson(text));
  const waiting = snapshot.lessons.filter((lesson) => isServedByUs(lesson) && !isVouchedFor(lesson)).length;
  const effect =
    waiting > 0
      ? `. ${plural(waiting, 'live lesson')} will not be served until you keep ${waiting === 1 ? 'it' : 'them'}`
      : '';
  const step = fileStep(
    CONFIG,
    content,
    withText(content ?? utf8(''), patchJson(text, [[['review', 'required'], true]])),
  );
  return [{ steps: [step], preview: `${CONFIG}: set review.required${effect}` }];
}

/** Plans the instructions section, once per host, preferring existing files. Hosts without hooks also get an export. */
export function sectionPieces(
  { snapshot, actor }: Caller,
  machine: Machine,
  hosts: readonly InstallableHost[],
  { remove }: InitOptions,
): Piece<RecordsStep>[] {
  const existing = usableAgentFiles(machine.root);
  const removal = (file: AgentFile) => ({
    steps: instructionSteps(file, false),
    preview: `${file.path}: take out the instructions`,
  });
  const exportRemoval = (file: AgentFile) => ({
    steps: ['context', LEARN_SECTION].flatMap((name) => sectionSteps(file, name, {}, null)),
    preview: `${file.path}: take out the exported lessons`,
  });
  if (remove) return existing.flatMap((file) => [removal(file), exportRemoval(file)]);
  const isWanted = (file: AgentFile) =>
    (file.path !== 'GEMINI.md' || findManagedBlock(file.content?.text ?? '', 'instructions')) &&
    !importsAnother(machine, file, existing);
  const targets = filesReaching(hosts, machine, existing.filter(isWanted));
  const others = existing.filter(({ path }) => !targets.some((file) => file.path === path));
  const steps = targets.flatMap((file) => instructionSteps(file, true));
  const first = targets.find((file) => instructionSteps(file, true).length > 0);
  const shown = `\n${INSTRUCTIONS.trimEnd().replace(/^(?=.)/gm, '    ')}`;
  const withoutHooks = hosts.filter(({ hooks }) => !hooks);
  const exported = filesReaching(withoutHooks, machineAfter(machine, steps), []);
  return [
    ...targets.map((file) => ({
      steps: instructionSteps(file, true),
      preview: `${file.path}: add${file === first ? shown : ' the same'}`,
    })),
    ...others.map(removal),
    ...exported.map((file) => ({
      steps: exportSteps(snapshot, file, completeRequest(snapshot, {}, exportedRequest(file)), actor.now),
      preview: `${file.path}: export the lessons, which every later decision refreshes`,
    })),
  ];
}

/** Plans the pre-commit hook. For someone else's hook or a hook manager, only returns advice. */
export function planGitHook(root: string, { remove, gitHook }: InitOptions) {
  const { own, elsewhere, folder } = (gitHook === false ? null : preCommitTarget(root)) ?? {};
  const command = checkCommand(selfCommand(), folder);
  const tip = `To enforce constraints on each commit, add \`${command}\` to ${elsewhere}, which was left as it is.`;
  const advice = elsewhere && !remove ? [tip] : [];
  if (!own) return { pieces: [], advice };
  const { path, content } = own;
  const script = content && !isUntouchedHook(content) ? content : utf8(hookScript(selfPaths()));
  const step = { ...fileStep(path, content, remove ? null : script), mode: 0o755 };
  const preview = remove
    ? `${path}: remove`
    : `${path}: run \`${command}\` before each commit (--no-git-hook leaves this out)`;
  return { pieces: [{ steps: normalizeSteps([step]), preview }], advice };
}
