// A decision on a skill covers its folder, its mirrors and the links to it. A snapshot holds only its main file.

import { join } from 'node:path';
import { copyOf } from '../../lib/base/memo.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { patchJson } from '../../lib/formats/json-patch.ts';
import { firstFew } from '../../lib/text/words.ts';
import { OWN_METADATA, parseEntry, type StoredFile } from '../../model/lessons/entry.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { parseEntryPath } from '../../model/paths.ts';
import { fileStep, normalizeSteps, type Plan, type Step } from '../../model/plan/plan.ts';
import { isCode } from '../../rules/grounding/code-files.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { extentOf } from '../../stores/skills/store.ts';
import { committableAmong } from '../../workspace/git/ignore.ts';
import { filesContaining } from '../../workspace/git/secret-search.ts';
import { hashOfFiles, pathsUnder, readStored } from '../../workspace/project/skill-files.ts';
import { isLink, realPathOf } from '../../workspace/system/confinement.ts';
import { hasGitFolder } from '../../workspace/system/machine.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Gives a skill the hash of its other files, which a keep records. */
export function withFilesHash<T extends Item>(root: string, item: T): T {
  if (item.kind !== 'lesson' || !item.skill?.files.length) return item;
  const filesHash = hashOfFiles(root, extentOf(item.path), item.skill.files);
  return copyOf<Lesson>(item, { skill: { ...item.skill, filesHash } }) as T;
}

async function otherFilesOf(root: string, { path, skill }: Lesson): Promise<StoredFile[]> {
  // Where a whole folder of skills is a link, there is no link for this one to remove.
  const links = (skill?.links ?? [])
    .flatMap((link) =>
      isLink(join(root, link)) ? link : pathsUnder(root, link).filter((each) => isLink(join(root, each))),
    )
    .filter((link) => realPathOf(join(root, link, '..')) === join(root, link, '..'));
  const mains = [path, ...(skill?.mirrors ?? [])];
  const folders = mains.map((main) => ({ main, paths: pathsUnder(root, extentOf(main)) }));
  const isCommittable = await committableAmong(
    root,
    folders.flatMap(({ paths }) => paths),
  );
  // What git ignores within a skill that it tracks, such as a build or an .env file, stays where it is.
  const own = folders.flatMap(({ main, paths }) =>
    paths.filter((each) => isCommittable(each) || !isCommittable(main)),
  );
  return [...own, ...links].filter((each) => each !== path).flatMap((each) => readStored(root, each) ?? []);
}

/** Names the code that reads a skill's files, and would break without them. */
export function dependantWarnings(root: string, items: readonly Item[]): string[] {
  const folders = items.flatMap((item) => (item.kind === 'lesson' && item.skill ? extentOf(item.path) : []));
  if (folders.length === 0 || !hasGitFolder(root)) return [];
  const users = filesContaining(root, folders).filter(
    (path) => isCode(path) && !folders.some((folder) => isWithin(folder, path)),
  );
  if (users.length === 0) return [];
  return [
    `Files that go with it are named in ${firstFew(users, 5, String).join(', ')}, which may then fail.`,
  ];
}

/** Adds to each rejection of a skill the removal of its other files, and stores them in its entry. */
export async function withSkillFolders({ root, snapshot }: Workspace, plan: Plan): Promise<Plan> {
  const isSkill = ({ path }: Step) => lessonsAt(snapshot, path)[0]?.skill;
  if (plan.target || !plan.steps.some(isSkill)) return plan;
  const steps: Step[] = [];
  for (const step of plan.steps) {
    const after = step.kind === 'file' && !step.before && parseEntryPath(step.path) ? step.after : null;
    const [lesson] = after ? lessonsAt(snapshot, parseEntry(step.path, after).original?.path ?? '') : [];
    const files = lesson?.skill ? await otherFilesOf(root, lesson) : [];
    if (!after || files.length === 0) steps.push(step);
    else
      steps.push(
        fileStep(
          step.path,
          null,
          utf8(patchJson(after.text, [[[...OWN_METADATA, 'original', 'share', 'files'], files]])),
        ),
        ...files.map(({ path, mode: _, isLink, ...content }) => ({
          ...fileStep(path, content, null),
          isLink,
        })),
      );
  }
  return { ...plan, steps: normalizeSteps(steps) };
}
