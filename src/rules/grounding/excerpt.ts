import type { Reference } from '../../model/grounding/codebase.ts';
import type { Mention } from './mentions.ts';

/** A text to check against the code, with where and when it was written. */
export interface Excerpt {
  text: string;
  mentions: readonly Mention[];
  /** The text's file, and the project folder that it is about. */
  path: string;
  folder?: string;
  headings?: readonly string[];
  /** It may have been written for any project, as skills are. So only what was once true of this one counts. */
  isPortable?: boolean;
  /** Converts a zero-based line of `text` to a line of the file. */
  lineOf(line: number): number;
  /** Whether the line at `offset` was written in or after the commit of this age. */
  isWrittenAfter(offset: number, age: number): boolean;
  /** The opposite. Where git cannot tell, both are false. */
  isWrittenBefore?(offset: number, age: number): boolean;
  /** Whether its file was written while something existed that came and went at these ages. */
  wasWrittenWhile?(came: number, went: number): boolean;
}

/** What became of the thing that a mention names. */
export type Outcome = Omit<Reference, 'text' | 'offset' | 'line' | 'kind'>;
