import * as z from 'zod';
import { keyOf, NODE_KINDS, type TreeNode } from '../../lib/markdown/tree.ts';

const pair = z.tuple([z.string(), z.string()]);

/** A part of a Markdown file, and where it stands among its siblings. */
const positionSchema = z.object({
  text: z.string(),
  kind: z.enum(NODE_KINDS),
  level: z.number(),
  /** Its index, and the keys of the siblings around it, nearest first. */
  at: z.number(),
  above: z.array(z.string()),
  below: z.array(z.string()),
  gaps: pair,
  beside: pair,
  /** How many times the file contains this text, counting this one. It tells duplicates apart. */
  copies: z.number(),
  /** The keys of what stood under it and stays when it goes, such as link definitions. */
  holds: z.array(z.string()).optional(),
  /** An element's closing tag, with the gaps around it. */
  closing: z.object({ text: z.string(), gaps: pair, beside: pair }).optional(),
});

export type Position = z.infer<typeof positionSchema>;

export const NEIGHBOURS = 10;

/** The place of a node's children from index `from` up to `to`. */
export const neighboursAt = ({ children }: TreeNode, from: number, to: number) => ({
  at: from,
  above: children
    .slice(Math.max(0, from - NEIGHBOURS), from)
    .reverse()
    .map(keyOf),
  below: children
    .slice(to, to + NEIGHBOURS)
    .filter(({ kind }) => kind !== 'closing')
    .map(keyOf),
});

/** A part with its context, from which its place can be found again, or built anew. */
const anchorSchema = positionSchema.extend({
  version: z.literal(2),
  /** The headings, lead-in and table head above it, outermost first. */
  frames: z.array(positionSchema),
  /** The text moves within its file, so only what stands in this context counts, also in `copies`. */
  isMoved: z.boolean().optional(),
});

export type Anchor = z.infer<typeof anchorSchema>;

/** Version 1 knows only lines: `above`, `below` and `heading` are hashes of those around the text. */
const lineAnchorSchema = z.object({
  version: z.undefined().optional(),
  text: z.string(),
  copies: z.number(),
  above: z.array(z.string()),
  below: z.array(z.string()),
  heading: z.string().optional(),
  /** That heading's line, and the hash of the heading before it. */
  section: z.object({ heading: z.string(), after: z.string() }).optional(),
  gaps: pair,
});

export type LineAnchor = z.infer<typeof lineAnchorSchema>;

export const storedAnchorSchema = z.union([anchorSchema, lineAnchorSchema]);

export type StoredAnchor = z.infer<typeof storedAnchorSchema>;

/** What a rejection removed from a file, what it left there, and the link definitions that it moved to the end. */
export const spliceSchema = z.object({
  taken: storedAnchorSchema,
  left: storedAnchorSchema.optional(),
  spared: anchorSchema.optional(),
  /** The file, if it is not the one that was rejected. */
  path: z.string().optional(),
});

export type Splice = z.infer<typeof spliceSchema>;
