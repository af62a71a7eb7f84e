// The documents that an instruction file sends agents to, and that are written for agents alone.

import { posix } from 'node:path';
import { pointedPathsIn } from '../../lib/markdown/pointers.ts';

const MARKDOWN_PATH = /[\w./-]+\.md\b/g;
const FOR_AGENTS =
  /(?:^|\/)(?:\.(?:agents?|ai|claude|codex|cursor|gemini|opencode)\/|(?:agent|ai)[-_]docs\/|AGENT\.md$)/;
/** Skills are checked whole, and the others record work at one time. */
const NO_INSTRUCTIONS =
  /(?:^|\/)(?:skills|plans?|specs?|tasks?|sessions?|reports?|research|templates?|archived?|handoffs?)\/|\d{4}-\d\d-\d\d/i;

/** The paths, from the root, that the text of the file at `path` may mean. */
export function documentsNamedIn(text: string, path: string): string[] {
  const named = (text.match(MARKDOWN_PATH) ?? [])
    .flatMap((name) => [posix.dirname(path), '.'].map((folder) => posix.join(folder, name)))
    .filter((each) => FOR_AGENTS.test(each) && !NO_INSTRUCTIONS.test(each));
  return [...new Set([...pointedPathsIn(text), ...named])];
}
