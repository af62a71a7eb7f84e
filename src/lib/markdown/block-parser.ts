// markdown-it, set up to find blocks only.

import MarkdownIt from 'markdown-it';
import { lazy } from '../base/memo.ts';

export const LINE_BREAK = /\r\n|\n|\r/;
export const LINE_BREAKS = new RegExp(LINE_BREAK, 'g');
export const MAX_LIST_DEPTH = 100;

/** A list and its item each count as a level. */
export const MAX_NESTING = 2 * MAX_LIST_DEPTH + 1;

export const blockParser = lazy(() => {
  // A link definition would leave no token, and so no line number.
  const parser = new MarkdownIt({ html: true, maxNesting: MAX_NESTING }).disable('reference');
  parser.core.ruler.enableOnly(['block']);
  return parser;
});
