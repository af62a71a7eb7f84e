// What assay keeps of one file of a conversation. Every text in it is masked.

import * as z from 'zod';
import { lazy } from '../../lib/base/memo.ts';
import type { Check } from '../constraints/check.ts';

const CAUSES = ['program', 'word', 'pattern', 'denied', 'other'] as const;

export const digestSchema = lazy(() => {
  const place = { line: z.number(), at: z.number() };
  return z.object({
    host: z.string(),
    path: z.string(),
    /** The client has deleted the file. */
    isGone: z.boolean(),
    /** How far the file was read. `tail` is a hash of the bytes before `offset`, which shows a rewrite. */
    position: z.object({ stamp: z.string(), offset: z.number(), lines: z.number(), tail: z.string() }),
    /** What its reader carries from one record to the next. */
    reader: z.object({
      /** Where the conversation started, and the address of that repository if the client records it. */
      folder: z.string(),
      origin: z.string(),
      /** Ids that it shares with its forks and its subagents. */
      links: z.array(z.string()),
      /** A script or another agent wrote its prompts. */
      author: z.enum(['person', 'script', 'agent']),
      /** The calls that have no result yet, as ids with their commands. */
      calls: z.array(z.tuple([z.string(), z.string()])),
      /** What was typed while the agent worked, and has not reached it yet. */
      queue: z.array(z.object({ line: z.number(), text: z.string() })),
    }),
    /** How many records were of a known type or of none, how many events they gave, and how many lines were too long. */
    counts: z.object({ known: z.number(), unknown: z.number(), events: z.number(), skipped: z.number() }),
    /** The time of its latest event. */
    at: z.number(),
    /** The end of the agent's latest reply. */
    reply: z.string(),
    /** The typed sentences that may be meant to last. `weight` says how much their words suggest that. */
    remarks: z.array(
      z.object({
        ...place,
        text: z.string(),
        weight: z.number(),
        message: z.string(),
        reply: z.string(),
        /** Set if a reader wrote it, and not the person. */
        reader: z.object({ by: z.string(), repeats: z.string() }).optional(),
      }),
    ),
    failures: z.array(
      z.object({
        ...place,
        id: z.string(),
        cause: z.enum(CAUSES),
        /** The program, the word of the command or the kind of pattern that the error is about. */
        subject: z.string(),
        /** The same for failures that are alike. */
        signature: z.string(),
        command: z.string(),
        error: z.string(),
        /** The command that worked next, and how alike the two are. */
        fix: z.object({ line: z.number(), command: z.string(), likeness: z.number() }).optional(),
        /** The same command worked soon after. */
        isOver: z.boolean().optional(),
        /** How many more commands may still be its fix. */
        wait: z.number(),
      }),
    ),
    /** Hashes of the signatures that commands have disproved by working. */
    disproved: z.array(z.string()),
    /** The files that were read or edited, from the root. */
    files: z.array(z.string()),
    skills: z.array(z.string()),
    /** The checks that the file was replayed against as it was at `stamp`, and the edits and commands that break them. */
    replay: z
      .object({
        stamp: z.string(),
        keys: z.array(z.string()),
        breaks: z.array(z.object({ ...place, id: z.string(), key: z.string(), text: z.string() })),
      })
      .default({ stamp: '', keys: [], breaks: [] }),
  });
});

export type Digest = z.infer<ReturnType<typeof digestSchema>>;
export type ReaderState = Digest['reader'];
export type Failure = Digest['failures'][number];
export type Break = Digest['replay']['breaks'][number];
export type Remark = Digest['remarks'][number];

export const emptyDigest = (host: string, path: string, folder = ''): Digest => ({
  host,
  path,
  isGone: false,
  position: { stamp: '', offset: 0, lines: 0, tail: '' },
  reader: { folder, origin: '', links: [], author: 'person', calls: [], queue: [] },
  counts: { known: 0, unknown: 0, events: 0, skipped: 0 },
  at: 0,
  reply: '',
  remarks: [],
  failures: [],
  disproved: [],
  files: [],
  skills: [],
  replay: { stamp: '', keys: [], breaks: [] },
});

/** One conversation with its forks and subagents. */
export interface Conversation {
  /** The label of its client. */
  host: string;
  at: number;
  digests: readonly Digest[];
}

export interface Conversations {
  /** The oldest first. */
  all: readonly Conversation[];
  /** What was not read, and why. */
  caveats: readonly string[];
  /** By a rule's id, the check that its words suggest. */
  suggestedChecks: ReadonlyMap<string, Check>;
}
