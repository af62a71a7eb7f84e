// assay's entries in a host's settings. Everything else in those files keeps its bytes.

import { stripComments } from 'jsonc-parser';
import { Unreadable } from '../lib/base/errors.ts';
import { type Content, utf8, withText } from '../lib/formats/encoding.ts';
import { parseJsonObject } from '../lib/formats/json.ts';
import { insertElements, nodeAt, patchJson, removeElement, treeOf } from '../lib/formats/json-patch.ts';
import { isObject, toText } from '../lib/formats/lenient-fields.ts';
import { LAUNCHER_FOLDER } from '../model/paths.ts';
import { fileStep, type Step } from '../model/plan/plan.ts';
import type { Machine } from '../stores/store.ts';
import { HOOK_TIMEOUT_SECONDS } from './events.ts';
import type { Hooks, InstalledHook } from './host.ts';
import { settingsAt } from './machine-files.ts';

/** The shell command for `assay <words>`. It has no local path, and exits silently if assay is missing. */
export const guardedCommand = (words: string): string =>
  `PATH="$PATH:$HOME/${LAUNCHER_FOLDER}"; command -v assay >/dev/null || exit 0; assay ${words}`;

export const hookCommand = (host: string): string =>
  guardedCommand(host === 'claude' ? 'hook' : `hook --host ${host}`);

/** The first release's hook command: unguarded, with absolute paths if assay was not on the PATH. */
const LEGACY_COMMAND = /^(?:assay|'[^']+' '[^']+assay\.js') hook$/;
const HOOK_COMMAND = /\bassay(?:-tui)?(?:@\S+|\.js|\.cmd)?['"]? +hook\b/;

const isWrittenByUs = (command: string) =>
  LEGACY_COMMAND.test(command) || command.startsWith(guardedCommand('hook'));

/** Every hook command for an event, with its position in the settings. */
function commandsAt(settings: Record<string, unknown>, event: string) {
  const hooks = settings.hooks ?? {};
  const groups = isObject(hooks) ? (hooks[event] ?? []) : null;
  if (!Array.isArray(groups))
    throw new Unreadable(`has a "hooks" entry that is not a list for ${event}. Fix it.`);
  return groups.flatMap((group, at) => {
    const groupHooks: unknown[] = isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];
    return groupHooks.map((hook, index) => ({
      command: isObject(hook) ? toText(hook.command) : '',
      name: isObject(hook) ? toText(hook.name) : '',
      matcher: isObject(group) ? toText(group.matcher) : '',
      position: [at, index] as const,
      path: ['hooks', event, at, 'hooks', index],
      isAlone: groupHooks.length === 1,
    }));
  });
}

export function settingsIn(text: string, { allowsComments }: Pick<Hooks, 'allowsComments'>) {
  return text.trim() === '' ? {} : parseJsonObject(allowsComments ? stripComments(text, ' ') : text);
}

/** The hooks by which these settings run assay, by any command. */
export const hooksIn = (settings: Record<string, unknown>, { events }: Hooks) =>
  Object.keys(events).flatMap((event) =>
    commandsAt(settings, event)
      .filter(({ command }) => HOOK_COMMAND.test(command))
      .map(({ command, name, position, matcher }) => ({ event, matcher, position, id: name || command })),
  );

/** An event, and the tools that it is limited to. */
type Trigger = Pick<InstalledHook, 'event' | 'matcher'>;

/** What must be added to these hooks, so that assay gets each event and sees each command before it runs. */
export function missingHooks({ events, shell }: Hooks, installed: readonly Trigger[]): Trigger[] {
  const seesCommands = ({ matcher }: Trigger) =>
    /^\.?\*?$/.test(matcher) || matcher.split(/\W+/).includes(shell.matcher);
  return Object.entries(events).flatMap(([event, matcher]) => {
    const present = installed.filter((hook) => hook.event === event);
    if (present.length === 0) return { event, matcher: matcher ?? '' };
    return event === shell.event && !present.some(seesCommands) ? shell : [];
  });
}

export const describeTriggers = ({ shell }: Hooks, triggers: readonly Trigger[]): string =>
  triggers.map((each) => (each === shell ? 'shell commands' : each.event)).join(', ');

/** assay's hooks in the project's settings and in the user's. */
export function installedHooks(machine: Machine, hooks: Hooks): InstalledHook[] {
  const userFile = hooks.userFile(machine);
  return [...hooks.files.map((name) => `${machine.root}/${name}`), userFile].flatMap((file) => {
    const settings = settingsAt(machine, file);
    const isUsers = file === userFile;
    try {
      return hooksIn(settings, hooks).map((hook) => ({ ...hook, file, isUsers }));
    } catch (error) {
      // The host cannot use such settings either.
      if (error instanceof Unreadable) return [];
      throw error;
    }
  });
}

function withHook(text: string, hooks: Hooks, { event, matcher }: Trigger, command: string): string {
  const timeout = HOOK_TIMEOUT_SECONDS * hooks.unitsPerSecond;
  const group = { matcher: matcher || undefined, hooks: [{ type: 'command', command, timeout }] };
  const groups = nodeAt(treeOf(text), ['hooks', event]);
  return groups?.children?.length
    ? insertElements(text, groups, groups.children.length, [group])
    : patchJson(text, [[['hooks', event], [group]]]);
}

function withoutHooks(text: string, hooks: Hooks, event: string): string {
  const ours = commandsAt(settingsIn(text, hooks), event).find(({ command }) => isWrittenByUs(command));
  const node = ours && nodeAt(treeOf(text), ours.isAlone ? ours.path.slice(0, 3) : ours.path);
  if (!node) return text;
  const isLast = ours.isAlone && node.parent?.children?.length === 1;
  if (!isLast) return withoutHooks(removeElement(text, node), hooks, event);
  const isOnlyEvent = nodeAt(treeOf(text), ['hooks'])?.children?.length === 1;
  return patchJson(text, [[isOnlyEvent ? ['hooks'] : ['hooks', event], undefined]]);
}

type SettingsFile = { path: string; content: Content | null };

const textOf = ({ content }: SettingsFile) => (content?.text.trim() ? content.text : '{}\n');

/** Plans to write a settings file, or to delete it once it holds nothing. */
export const settingsStep = (path: string, before: Content | null, text: string): Step =>
  fileStep(path, before, /^\s*(?:\{\s*\})?\s*$/.test(text) ? null : withText(before ?? utf8(''), text));

const stepsTo = (file: SettingsFile, text: string): Step[] =>
  text === textOf(file) ? [] : [settingsStep(file.path, file.content, text)];

/** Adds assay's hook at these events, and updates those that an earlier release wrote. */
export function installSteps(
  file: SettingsFile,
  hooks: Hooks,
  triggers: readonly Trigger[],
  command: string,
): Step[] {
  const settings = settingsIn(textOf(file), hooks);
  const outdated = Object.keys(hooks.events)
    .flatMap((event) => commandsAt(settings, event))
    .filter((hook) => LEGACY_COMMAND.test(hook.command));
  let text = textOf(file);
  for (const { path } of outdated) text = patchJson(text, [[[...path, 'command'], command]]);
  for (const trigger of triggers) text = withHook(text, hooks, trigger, command);
  return stepsTo(file, text);
}

/** Removes assay's hooks. A command that a person wrote stays, even if it runs assay. */
export const removalSteps = (file: SettingsFile, hooks: Hooks): Step[] =>
  stepsTo(
    file,
    Object.keys(hooks.events).reduce((text, event) => withoutHooks(text, hooks, event), textOf(file)),
  );
