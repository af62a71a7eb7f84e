// A new instruction file can silence another, and a removed import unloads one. No plan may do that unsaid.

import { posix } from 'node:path';
import { INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import { settingsIn, settingsStep } from '../../hosts/settings.ts';
import { refusingUnreadable } from '../../lib/base/errors.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { patchJson } from '../../lib/formats/json-patch.ts';
import { toList } from '../../lib/formats/lenient-fields.ts';
import { parseTree, startOfBody } from '../../lib/markdown/tree.ts';
import { andList } from '../../lib/text/words.ts';
import { RULES_STORE } from '../../model/lessons/lesson.ts';
import type { Step } from '../../model/plan/plan.ts';
import { textsOf } from '../../snapshot/step-texts.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { ANY_IMPORT, importedNames } from '../../stores/project/imports.ts';
import type { Machine } from '../../stores/store.ts';
import { readAgentFile } from '../../workspace/project/agent-files.ts';
import { machineAfter } from './targets.ts';

/** Steps, with a sentence that says what they are for. */
export interface Remedy {
  steps: Step[];
  preview: string;
  /** The names that it imports. */
  imports: string[];
}

/** Plans a line at the top of `file` that imports `paths`. */
function importRemedy(root: string, host: InstallableHost, file: string, paths: readonly string[]): Remedy {
  const { path, content } = readAgentFile(root, file);
  const imports = paths.map((each) => posix.relative(posix.dirname(path), each).replaceAll(' ', '\\ '));
  const text = imports.map((name) => `@${name}`).join('\n\n');
  const { root: top } = parseTree(content?.text ?? '');
  const splicer = rulesShape.splicerOf({ store: RULES_STORE, path, file: content ?? utf8('') });
  return {
    steps: [
      splicer.insert(top, startOfBody(top), [{ text, kind: 'text', level: 0 }], {
        isNewFile: content === null,
      }),
    ],
    preview: `${path}: import ${andList(paths)}, so that ${host.label} gets those rules`,
    imports,
  };
}

/** Plans a change to the list of files in a host's settings. `earlier` steps may change that file too. */
function settingStep(
  root: string,
  host: InstallableHost,
  earlier: readonly Step[],
  change: (list: string[]) => string[],
) {
  if (typeof host.moreFiles !== 'object') return null;
  const { files, key } = host.moreFiles;
  const candidates = files.map((name) => readAgentFile(root, name));
  const { path, content } = candidates.find((file) => file.content) ?? readAgentFile(root, files[0]);
  const planned = earlier.findLast((step) => step.path === path);
  const before = planned?.kind === 'file' ? planned.after : content;
  const source = before?.text.trim() ? before.text : '{}\n';
  const value = refusingUnreadable(path, () => settingsIn(source, { allowsComments: true })[key]);
  const listed = Array.isArray(value) ? toList(value) : [];
  const list = change(listed);
  if (list.join() === listed.join()) return null;
  const text = patchJson(source, [[[key], list.length > 0 ? list : undefined]]);
  return settingsStep(path, before, text);
}

/** Plans what makes a host load these files at the start. Null if it has no means for that. */
export function remedyFor(
  root: string,
  host: InstallableHost,
  paths: readonly string[],
  earlier: readonly Step[],
  importer = host.instructionFile,
): Remedy | null {
  if (host.moreFiles === 'import') return importRemedy(root, host, importer, paths);
  const step = settingStep(root, host, earlier, (list) => [...new Set([...list, ...paths])]);
  const preview = `${step?.path}: name ${andList(paths)}, so that ${host.label} gets those rules`;
  return step && { steps: [step], preview, imports: [] };
}

/** The project's files that a host loads before these steps and not after, apart from those that they leave with only imports. */
function lostBy(host: InstallableHost, machine: Machine, steps: readonly Step[]): string[] {
  const { root } = machine;
  const after = machineAfter(machine, steps);
  const folders = new Set(steps.map(({ path }) => posix.dirname(`${root}/${path}`)));
  const lost = [...new Set([root, ...folders])]
    .filter((folder) => !/\/\.[^/]+/.test(folder.slice(root.length)))
    .flatMap((folder) => {
      const loaded = host.load(after, root, folder);
      return host
        .load(machine, root, folder)
        .files.filter(({ path }) => !loaded.has(path) && after.read(path)?.replace(ANY_IMPORT, '').trim());
    });
  return [...new Set(lost.map(({ path }) => posix.relative(root, path)))].filter(
    (path) => !path.startsWith('..'),
  );
}

const isInstructionName = (path: string) => /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI)(?:\.\w+)?\.md$/.test(path);

/** Returns the remedies for what a plan's new files would silence, and a line for each loss that is left. */
export function silencingBy(
  machine: Machine,
  steps: readonly Step[],
): { remedies: Remedy[]; losses: string[] } {
  const { root } = machine;
  const created = steps
    .map(({ path }) => path)
    .filter((path) => isInstructionName(path) && !machine.read(`${root}/${path}`)?.trim());
  const remedies: Remedy[] = [];
  const planned = () => [...steps, ...remedies.flatMap((remedy) => remedy.steps)];
  for (const host of created.length > 0 ? INSTALLABLE_HOSTS : []) {
    const lost = lostBy(host, machine, planned());
    if (lost.length === 0) continue;
    const silencer = created.find(
      (path) =>
        lostBy(
          host,
          machine,
          steps.filter((step) => step.path === path),
        ).length > 0,
    );
    const remedy = silencer && remedyFor(root, host, lost, planned(), silencer);
    if (remedy) remedies.push(remedy);
  }
  const losses = INSTALLABLE_HOSTS.flatMap((host) =>
    lostBy(host, machine, planned()).map(
      (path) => `${host.label} will no longer get the rules of ${path} at the start.`,
    ),
  );
  return { remedies, losses };
}

/** Whether a plan could change which files are loaded. Asking the hosts is too slow for every decision. */
export const mayChangeLoading = (steps: readonly Step[], textAt: (path: string) => string | null): boolean =>
  steps.some(
    (step) =>
      (isInstructionName(step.path) && !textAt(step.path)?.trim()) ||
      (step.kind === 'records' &&
        textsOf(step, 'before').some((text) => importedNames(text, ANY_IMPORT).length > 0)),
  );

/** Plans taking out of the hosts' settings the instruction files that they will load anyway after these steps. */
export function needlessSettings(machine: Machine, steps: readonly Step[]): Remedy[] {
  const { root } = machine;
  return INSTALLABLE_HOSTS.flatMap((host) => {
    const step = settingStep(root, host, steps, (list) => list.filter((path) => !isInstructionName(path)));
    if (!step) return [];
    const wasNeeded = lostBy(host, machine, [step]).length > 0;
    return wasNeeded && lostBy(host, machine, [...steps, step]).length === 0
      ? {
          steps: [step],
          preview: `${step.path}: stop listing the instruction file, which is loaded anyway`,
          imports: [],
        }
      : [];
  });
}
