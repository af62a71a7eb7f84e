import { Unreadable } from '../../lib/base/errors.ts';
import { type Content, utf8 } from '../../lib/formats/encoding.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { type Patch, patchJson } from '../../lib/formats/json-patch.ts';
import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { fileStep, type Step } from '../../model/plan/plan.ts';

export const SHARED_SETTINGS = '.claude/settings.json';
export const LOCAL_SETTINGS = '.claude/settings.local.json';
export const HOOK_EVENTS = ['SessionStart', 'UserPromptSubmit'] as const;
export const HOOK_TIMEOUT_SECONDS = 10;

const isOurs = (hook: unknown): boolean =>
  isObject(hook) && /^(?:assay|'[^']+' '[^']+assay\.js') hook$/.test(toText(hook.command));

function groupsFor(settings: Record<string, unknown>, event: string): unknown[] {
  const hooks = settings.hooks ?? {};
  const groups = isObject(hooks) ? (hooks[event] ?? []) : null;
  if (!Array.isArray(groups))
    throw new Unreadable(`has a "hooks" entry that is not a list for ${event}. Mend it.`);
  return groups;
}

const hooksIn = (group: unknown): unknown[] =>
  isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];

export const hasHooks = (content: Content | null): boolean =>
  content !== null &&
  content.text.trim() !== '' &&
  HOOK_EVENTS.every((event) =>
    groupsFor(parseJsonObject(content.text), event).some((group) => hooksIn(group).some(isOurs)),
  );

/** Adds our hooks to Claude Code's settings, or with no command takes them out. Everything else stays. */
export function hookSteps(path: string, content: Content | null, command: string | null): Step[] {
  const text = content?.text.trim() ? content.text : '{}\n';
  const settings = parseJsonObject(text);
  const patches = HOOK_EVENTS.flatMap((event): Patch[] => {
    const groups = groupsFor(settings, event);
    const isInstalled = groups.some((group) => hooksIn(group).some(isOurs));
    if (isInstalled === (command !== null)) return [];
    if (command !== null)
      return [
        [
          ['hooks', event],
          [...groups, { hooks: [{ type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS }] }],
        ],
      ];
    const left = groups.flatMap((group) => {
      const others = hooksIn(group).filter((hook) => !isOurs(hook));
      return others.length === hooksIn(group).length
        ? [group]
        : others.length > 0
          ? [{ ...(group as object), hooks: others }]
          : [];
    });
    return [[['hooks', event], left.length > 0 ? left : undefined]];
  });
  return patches.length > 0 ? [fileStep(path, content, utf8(patchJson(text, patches)))] : [];
}
