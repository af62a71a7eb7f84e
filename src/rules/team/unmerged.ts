import type { Content } from '../../lib/formats/encoding.ts';
import type { TreeNode } from '../../lib/markdown/tree.ts';
import type { Step } from '../../model/plan/plan.ts';

/** A file with conflict markers in it. */
export interface Unmerged {
  path: string;
  file: Content;
  /** The merge base's text, if git still has it. */
  base: string | null;
  /** The two branches' texts, if nobody has touched the file since git merged it. Git's own merge is by lines. */
  sides?: [ours: string, theirs: string];
  /** Who last changed it on each side. */
  authors: readonly [ours: string, theirs: string];
}

/** The resolved content of an unmerged file. */
export interface Settled {
  text: string;
  /** For Markdown: its parts, as they are meant to be read. */
  meant?: TreeNode[];
  /** Further files, and the disputes that are left for a person. */
  steps?: Step[];
}

export const bothEdited = ({ authors }: Pick<Unmerged, 'authors'>): string =>
  `${authors.join(' and ')} both changed it, and both versions are kept`;
