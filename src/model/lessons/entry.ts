import * as z from 'zod';
import { Unreadable } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { type Content, contentSchema } from '../../lib/formats/encoding.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import {
  block,
  boolean,
  isObject,
  number,
  parserOf,
  text,
  time,
  word,
} from '../../lib/formats/lenient-fields.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { titleOf } from '../../lib/markdown/title.ts';
import type { Grounded } from '../grounding/codebase.ts';
import { libraryIdOf, type PoolFolder, parseEntryPath, stemOf } from '../paths.ts';
import { spliceSchema } from '../plan/anchor.ts';
import { storedSchema } from '../plan/json-records.ts';
import { newerVersionAmong } from '../versions.ts';
import type { EntryStatus, Scope, Tier } from '../vocabulary.ts';
import { type Rubric, toTier } from './score.ts';

/** The path of assay's own fields: `ao` drops any others when it rewrites an entry. */
export const OWN_METADATA = ['candidate', 'metadata', 'assay'] as const;

const storedFileSchema = contentSchema.extend({
  path: z.string(),
  mode: z.number().optional(),
  /** Its text is the target of a symbolic link. */
  isLink: z.boolean().optional(),
});

export type StoredFile = z.infer<typeof storedFileSchema>;

const originalSchema = contentSchema.extend({
  path: z.string(),
  /** For another store than `.agents/`: its Library id. */
  id: z.string().optional(),
  /** The `Part` that was taken out of a file, under the name that stored entries give it. */
  share: z
    .object({
      selector: z.string(),
      records: z.array(storedSchema),
      splices: z.array(spliceSchema).optional(),
      /** A skill's other files. */
      files: z.array(storedFileSchema).optional(),
    })
    .optional(),
});

/** A rejected Library file, exactly as it was. */
export type Original = z.infer<typeof originalSchema>;

/** A pool entry, with what lists and rules need. `detailsOf` reads the rest. */
export interface Entry extends Grounded {
  kind: 'entry';
  id: string;
  /** Personal if it must stay out of git: it came from a personal place, or was rejected as sensitive. */
  scope: Scope;
  /** Other names that work as an argument. */
  aliases: readonly string[];
  path: string;
  file: Content;
  /** The file that holds it among others. `path` is then where it would be by itself. */
  batch?: string;
  folder: PoolFolder;
  /** Set by the folder. `statedStatus` and `statedId` are what the file says. */
  status: EntryStatus;
  statedStatus: string;
  statedId: string;
  type: string;
  title: string;
  body: string;
  context: string;
  tier: Tier | null;
  score: number | null;
  /** assay's rubric, if no score is stored. `score` and `tier` then come from it. */
  estimate?: Rubric;
  gateRequired: boolean;
  /** Approved by a person. False again once another program changes the approved text. */
  approved: boolean;
  /** Set when its last review is an agent's. */
  isAgentsVerdict?: boolean;
  /** Set while the settings require a person's decision on everything. */
  awaitsPerson?: boolean;
  testsPassed: boolean | null;
  date: number | null;
  updatedAt: number | null;
  objectedAt: number | null;
  /** When it was restored, copied from another store or filed as a correction. It then needs review at any score. */
  broughtInAt: number | null;
  /** The item that it may correct, and whether promoting it rejects that item. */
  corrects?: { id: string; supersedes: boolean };
  original: Original | null;
  /** For a rejected lesson: its key among the marks, and the hash of the mark that the reviewer saw. */
  takenFrom?: { key: string; mark: string };
  /** Set if the file's format is newer than ours, so it must not be rewritten. */
  newerVersion: number | null;
}

const parseFields = parserOf(() =>
  z.object({
    candidate: z.object({
      id: text,
      type: word,
      content: text,
      context: text,
      tier: word,
      raw_score: number,
      metadata: block({
        assay: block({
          objected_at: time,
          restored_at: time,
          shared_at: time,
          corrects: block({ id: text, at: time, supersedes: boolean }),
          approved_text: text,
          taken_from: block({ key: text, mark: text }),
          original: originalSchema.optional().catch(undefined),
        }),
      }),
    }),
    scoring_result: block({ raw_score: number, tier_assignment: word, gate_required: boolean }),
    human_review: block({ approved: boolean, via: word }),
    verification: block({ tests_passed: boolean }),
    status: word,
    added_at: time,
    updated_at: time,
  }),
);

const NO_ALIASES: readonly string[] = [];

const aliasesOf = ({ id, path }: Original): string[] =>
  id ? [id, id.slice(Math.max(id.indexOf('/'), id.lastIndexOf('#')) + 1)] : [libraryIdOf(path), stemOf(path)];

export const approvalHash = (body: string): string => shortHash(withUnixLines(body).trim(), 16);

export function parseEntry(path: string, file: Content, scope: Scope = 'team'): Entry {
  const json = parseJsonObject(file.text);
  const place = parseEntryPath(path);

  if (!place || !isObject(json.candidate)) {
    throw new Unreadable('is not a pool entry: it has no "candidate" object. Move it out of the pool.');
  }
  const entry = parseFields(json);
  const { candidate, scoring_result: scoring } = entry;
  const meta = candidate.metadata?.assay;
  const original = meta?.original ?? null;
  const body = withUnixLines(candidate.content);
  const tier = toTier(candidate.tier) ?? toTier(scoring?.tier_assignment);
  const { verification, index, rejection, scoring_result, human_review } = json;
  const blocks = [scoring_result, human_review, verification, index, rejection];
  return {
    kind: 'entry',
    id: place.id,
    scope,
    aliases: original ? aliasesOf(original) : NO_ALIASES,
    path,
    file,
    folder: place.folder,
    status: place.folder === 'validated' ? 'pending' : place.folder,
    statedStatus: entry.status,
    statedId: candidate.id,
    type: candidate.type || 'learning',
    title: titleOf(body) || place.id,
    body,
    context: candidate.context,
    tier,
    // `ao` writes a score of 0 and no tier for an entry that it never scored.
    score: scoring?.raw_score || candidate.raw_score || (tier ? (scoring?.raw_score ?? null) : null),
    gateRequired: scoring?.gate_required === true,
    approved:
      entry.human_review?.approved === true &&
      entry.human_review.via !== 'agent' &&
      (!meta?.approved_text || meta.approved_text === approvalHash(body)),
    ...(entry.human_review?.via === 'agent' && { isAgentsVerdict: true }),
    testsPassed: entry.verification?.tests_passed ?? null,
    date: entry.added_at,
    updatedAt: entry.updated_at,
    objectedAt: meta?.objected_at ?? null,
    broughtInAt: meta?.restored_at ?? meta?.shared_at ?? meta?.corrects?.at ?? null,
    ...(meta?.corrects?.id && {
      corrects: { id: meta.corrects.id, supersedes: meta.corrects.supersedes === true },
    }),
    original,
    ...(meta?.taken_from && { takenFrom: meta.taken_from }),
    newerVersion: newerVersionAmong([json, json.candidate, json.candidate.metadata, ...blocks]),
  };
}
