// Skills, commands and subagents. Each is one lesson. A skill's main file stands for its folder.

import { posix } from 'node:path';
import { Unreadable } from '../../lib/base/errors.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { lessonOf, SKILLS_STORE, type SkillKind } from '../../model/lessons/lesson.ts';
import { stemOf } from '../../model/paths.ts';
import { fileStep } from '../../model/plan/plan.ts';
import { assertText, fileMoves } from '../shapes/whole-files.ts';
import type { StoreShape } from '../store.ts';
import { headOf } from './head.ts';

export const SKILL_FILE = 'SKILL.md';

export const isSkillFile = (path: string): boolean => posix.basename(path) === SKILL_FILE;

/** The folder of a skill, or the one file of a command or subagent. */
export const extentOf = (path: string): string => (isSkillFile(path) ? posix.dirname(path) : path);

export const defaultNameOf = (path: string): string =>
  isSkillFile(path) ? posix.basename(extentOf(path)) : stemOf(path).replace(/\.(?:prompt|agent)$/, '');

/** Whether a path is in a folder in which some client looks for these. A stored path is untrusted. */
const isInSkillsFolder = (path: string): boolean =>
  /(?:^|\/)\.(?!git\/)[\w-]+\/(?:skills?|commands?|agents?|prompts)\/./.test(path);

const BROKEN = 'has front matter that is not valid, so most agents leave it out. Fix it.';

export const skillsShape = (kind: SkillKind): StoreShape => ({
  read(source) {
    const { path, file } = source;
    assertText(file.text);
    if (file.text.trim() === '') throw new Unreadable(`is an empty ${kind}. Write it, or delete it.`);
    const { fields, name, description, frontMatter } = headOf(path, file.text);
    const isToml = path.endsWith('.toml');
    const body = isToml
      ? toText(fields.prompt ?? fields.developer_instructions)
      : file.text.slice(bodyStartOf(file.text));
    const title = (kind === 'command' ? '/' : '') + (name || defaultNameOf(path));
    const lesson = lessonOf(
      { ...source, store: SKILLS_STORE },
      { body: body.replaceAll('\r\n', '\n').trim(), fields: { type: kind } },
      {
        id: extentOf(path),
        aliases: [path, name || defaultNameOf(path)],
        title,
        description,
        date: null,
        otherFields: Object.entries(fields)
          .filter(([key]) => !['name', 'description', 'prompt', 'developer_instructions'].includes(key))
          .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`),
      },
    );
    return {
      lessons: [lesson],
      ...(frontMatter === 'broken' && { warnings: [isToml ? 'is not valid TOML. Fix it.' : BROKEN] }),
    };
  },
  // The other files are on disk only, so `withSkillFolders` adds them to the plan.
  withdraw: ({ path, file, skill }) => ({
    steps: [fileStep(path, file, null)],
    part: { selector: skill?.openedAs ?? path, records: [] },
  }),
  whyNotRestore(original, existing, contents) {
    const isOwn = (path: string) =>
      !/(?:^|\/)(?:\.\.|\.git)(?:\/|$)/.test(path) &&
      (isInSkillsFolder(path) ||
        (isSkillFile(original.path) && path.startsWith(`${extentOf(original.path)}/`)));
    const stray = original.share?.files?.find(({ path }) => !isOwn(path));
    if (stray)
      return `names ${stray.path} as one of its files, which is outside its folder. Correct its metadata.`;
    return fileMoves.whyNotRestore(original, existing, contents);
  },
  restore(original, existing, contents) {
    const others = (original.share?.files ?? []).map(({ path, mode, isLink, ...content }) => ({
      ...fileStep(path, null, content),
      mode,
      isLink,
    }));
    return existing.length > 0 ? [] : [...fileMoves.restore(original, existing, contents), ...others];
  },
  edit: (lesson, text, contents, now) =>
    [lesson.path, ...(lesson.skill?.mirrors ?? [])].flatMap((path) =>
      fileMoves.edit({ ...lesson, path }, text, contents, now),
    ),
  facts: ({ skill }) => ({
    installed: skill?.source ? `from ${skill.source}. An update from there replaces your changes.` : null,
    files: skill?.files.join('\n') ?? null,
    mirrors: [
      ...(skill?.links ?? []).map((path) => `${path} (a link)`),
      ...(skill?.mirrors ?? []).map(extentOf),
    ].join('\n'),
  }),
  remark: ({ skill }) => (skill?.source ? 'installed' : ''),
});
