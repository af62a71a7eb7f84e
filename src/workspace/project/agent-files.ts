// Reads AGENTS.md, CLAUDE.md and GEMINI.md.

import { join, relative } from 'node:path';
import { type Problem, problem, Refusal, refusingUnreadable, Unreadable } from '../../lib/base/errors.ts';
import { slashed } from '../../lib/base/paths.ts';
import { findManagedBlock } from '../../lib/markdown/managed-blocks.ts';
import { AGENT_FILES } from '../../model/paths.ts';
import type { AgentFile } from '../../rules/exports/export.ts';
import { LEARN_SECTION } from '../../rules/exports/learn-export.ts';
import { isLinkAsText, LINK_AS_TEXT } from '../git/links.ts';
import { isInside, realPathOf } from '../system/confinement.ts';
import { readFile } from '../system/disk.ts';

/** Follows a link within the repository, as these files often link to each other. */
export function readAgentFile(root: string, name: string): AgentFile {
  const real = realPathOf(join(root, name));
  return refusingUnreadable(name, () => {
    if (!real || !isInside(root, real))
      throw new Unreadable('is a link that leads out of the repository. Replace it with a real file.');
    if (isLinkAsText(root, name)) throw new Unreadable(LINK_AS_TEXT);
    const content = readFile(real)?.content ?? null;
    for (const section of ['context', 'instructions', LEARN_SECTION])
      findManagedBlock(content?.text ?? '', section);
    return { path: slashed(relative(root, real)), content };
  });
}

/** Reads each existing agent file once, with a problem for each unusable one. */
export function existingAgentFiles(root: string): { files: AgentFile[]; problems: Problem[] } {
  const files = new Map<string, AgentFile>();
  const problems: Problem[] = [];
  for (const name of AGENT_FILES) {
    try {
      const file = readAgentFile(root, name);
      if (file.content) files.set(file.path, file);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(problem(name, error.message.slice(name.length + 1)));
    }
  }
  return { files: [...files.values()], problems };
}
