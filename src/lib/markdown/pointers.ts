// The line that a move leaves behind ends in "read [PATH](LINK).", with the path from the root as the link's text.

const POINTER = /[,:] read \[([^\]\n]+\.md)\]\([^)\n]+\)\./g;

/** The files that a text tells an agent to read in that way. */
export const pointedPathsIn = (text: string): string[] =>
  Array.from(text.matchAll(POINTER), ([, path = '']) => path.replace(/\\(?=\W)/g, ''));
