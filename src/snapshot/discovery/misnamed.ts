// Files whose names come close to those that clients look for.

import type { LoadFault } from '../../hosts/load-faults.ts';
import type { SkillKind } from '../../model/lessons/lesson.ts';
import type { Machine } from '../../stores/store.ts';

const SKILLS = String.raw`^(\.(?:claude|agents|codex|gemini|opencode|cursor|github)/skills)`;

/** Each near miss, and the name that was meant. Only at the root: a manual's `docs/claude.md` is about Claude. */
const NEAR_MISSES: [written: RegExp, meant: string, kind?: SkillKind][] = [
  [/^(\.claude\/)?\.?claude\.(?:md|markdown|txt|md\.\w+(?<=md|txt))$/i, '$1CLAUDE.md'],
  [/^claude[._-]local\.md$/i, 'CLAUDE.local.md'],
  [/^agents\.(?:md|markdown|txt)$/i, 'AGENTS.md'],
  [/^gemini\.(?:md|markdown)$/i, 'GEMINI.md'],
  [/^(?:\.github\/)?copilot[._-]instructions?\.md$/i, '.github/copilot-instructions.md'],
  [/^(\.github\/instructions\/(?!readme)[^/]+?)(?:[._-]instructions?)?\.md$/i, '$1.instructions.md'],
  [/^(\.claude\/rules\/.+)\.(?:mdc|markdown|txt)$/i, '$1.md'],
  [/^\.?cursor[._-]?rules(?:\.md|\.txt)?$/i, '.cursorrules'],
  [new RegExp(`${SKILLS}/([^/]+)/skills?\\.md$`, 'i'), '$1/$2/SKILL.md', 'skill'],
  [new RegExp(`${SKILLS}/(?!readme|index|agents|claude)([^/]+)\\.md$`, 'i'), '$1/$2/SKILL.md', 'skill'],
];

/** The name that a near miss was meant to have. */
export function meantNameOf(path: string): { meant: string; kind?: SkillKind } | undefined {
  const [written, name = '', kind] = NEAR_MISSES.find(([pattern]) => pattern.test(path)) ?? [];
  return written && { meant: path.replace(written, name), kind };
}

/** The paths that only come close to a name which no file has. */
export function misnamedIn(
  paths: readonly string[],
  machine: Machine,
): [path: string, LoadFault, SkillKind?][] {
  return paths.flatMap((path): [string, LoadFault, SkillKind?][] => {
    const { meant, kind } = meantNameOf(path) ?? {};
    if (!meant || meant === path || machine.read(`${machine.root}/${meant}`) !== null) return [];
    const evidence = `no client finds it under this name. Rename it to ${meant}`;
    return [[path, { text: 'its name', evidence, isOnlyIfUnread: true }, kind]];
  });
}
