import * as z from 'zod';
import { shortHash } from '../../lib/base/hash.ts';
import { copyOf } from '../../lib/base/memo.ts';
import { parseTime } from '../../lib/base/time.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { block, list, number, parserOf, text, time, word } from '../../lib/formats/lenient-fields.ts';
import type { MarkdownFile } from '../../lib/markdown/front-matter.ts';
import { withoutBold } from '../../lib/markdown/inline.ts';
import { cleanHeading, firstSentence, leadingHeading } from '../../lib/markdown/title.ts';
import type { Grounded, Reference } from '../grounding/codebase.ts';
import { PERSONAL_KEY, stemOf, withinAgentsFolder } from '../paths.ts';
import type { Splice } from '../plan/anchor.ts';
import type { Stored } from '../plan/json-records.ts';
import { newerVersionAmong } from '../versions.ts';
import type { Scope, Tier } from '../vocabulary.ts';
import { verificationSchema } from './entry-details.ts';
import { type Rubric, rubricSchema, toTier } from './score.ts';
import { usageShape } from './usage.ts';

const parseFields = parserOf(() =>
  z.object({
    id: text,
    type: word,
    title: text,
    name: text,
    description: text,
    summary: text,
    date: time,
    created_at: time,
    tier: word,
    score: number,
    rubric: rubricSchema,
    verification: verificationSchema,
    status: word,
    ...usageShape,
    tags: list,
    source_session: text,
    review: block({ reviewer: text, reviewed_at: time, via: word, notes: text }),
    reviewed_text: text,
  }),
);

const markSchema = z.object({
  verdict: z.enum(['kept', 'objected']),
  text_hash: text,
  /** For a skill: the hash of its other files. */
  files_hash: text,
  reviewer: text,
  reviewed_at: time,
  via: word,
  note: text,
  /** The commit checked out at the review, and the references that were dead then. */
  commit: word,
  dead: list,
  /** The lesson's rejections that the reviewer knew of. Missing in version 1. */
  overrules: z.array(z.string()).optional().catch(undefined),
});

export type LessonMark = z.infer<typeof markSchema>;

/** Where a lesson is among the other records of its file. */
export interface Part {
  selector: string;
  records: Stored[];
  /** What its rejection did to a Markdown file. */
  splices?: Splice[];
}

/** How a file in the project reaches agents without assay. */
export interface Loading {
  /** One label per tool that loads it, saying who and when. Empty if none does. */
  labels: readonly string[];
  /** The names of those tools. `documented` are those known only from their docs. */
  readers: readonly string[];
  documented: readonly string[];
  /** The tools that the file is written for. */
  meantFor: readonly string[];
  /** The folder that it applies to. Empty for the whole project. */
  folder: string;
  /** The globs that it applies to. Empty for all files. */
  globs: string;
  /** Some tool loads it in every conversation. */
  isAtStart: boolean;
  /** Agents get it only by opening it themselves. */
  isOnDemand: boolean;
  /** The tools of `meantFor` get it only by following a pointer to its file. */
  isBehindPointer: boolean;
  /** What to do after a change, if other files are generated from it. */
  regeneration?: string;
}

/** What a part of a Markdown file stands under. The title, headings and lead-in are hashes of their words. */
export interface RuleContext {
  /** The file's only top heading. */
  title: string;
  headings: string;
  /** Its tags, its lead-in and the head of its table. */
  leadIn: string;
  /** The same as it is written, for rules that read its words. */
  leadInText: string;
  /** The text right above its table, or the bold words that open the text above its list. It may say what they are about. */
  caption: string;
  /** The opening tags around it as they are written, outermost first. */
  tags: readonly string[];
  /** It is an item of a numbered list. */
  isStep: boolean;
  /** Its file has no headings at all. */
  isBare: boolean;
  /** Where its links lead by the file's definitions. */
  links: string;
}

export const RULES_STORE = 'rules';

export const isRule = (item: { kind: string; store?: string }): boolean => item.store === RULES_STORE;

export const SKILLS_STORE = 'skills';

export type SkillKind = 'skill' | 'command' | 'subagent';

/** What belongs to a skill, command or subagent besides its main file. Paths are from the root. */
export interface SkillDetails {
  /** The first path by which a host finds it. */
  openedAs: string;
  /** The other files of its folder, relative to that. Their hash is known only where it is needed for a keep. */
  files: readonly string[];
  filesHash?: string;
  /** The main files of its identical copies, and the links to it. */
  mirrors: readonly string[];
  links: readonly string[];
  /** Where it was installed from. */
  source?: string;
}

export const isSkill = (item: { kind: string; store?: string }): boolean => item.store === SKILLS_STORE;

/** People write these on purpose, so they get no score. */
export const isUnscored = (item: { kind: string; store?: string }): boolean => isRule(item) || isSkill(item);

/** A file read from one of a store's places. */
export interface StoreFile {
  store: string;
  scope: Scope;
  path: string;
  file: Content;
}

/** A live lesson: a whole file, or a part of one. */
export interface Lesson extends StoreFile, Grounded {
  kind: 'lesson';
  /** If set, `file` contains only the part's effective record. */
  part?: Part;
  /** The first and last line of a part, from 1. */
  lines?: readonly [number, number];
  /** For a part of a Markdown file: the headings above it, and the hash of the words that identify it. */
  headings?: readonly string[];
  words?: string;
  context?: RuleContext;
  loading?: Loading;
  skill?: SkillDetails;
  /** The id of the lesson that this one disputes. */
  contradicts?: string;
  id: string;
  /** Its two possible ids. `short` is used only while no other lesson has it. */
  ids?: { short: string; long: string };
  aliases: readonly string[];
  status: 'live';
  type: string;
  title: string;
  /** From the front matter, unless it only repeats the title or body. */
  description: string;
  body: string;
  tier: Tier | null;
  score: number | null;
  /** assay's rubric, if no score is stored. `score` and `tier` then come from it. */
  estimate?: Rubric;
  /** From the text or the name only: file times differ in every clone. */
  date: number | null;
  fields: ReturnType<typeof parseFields>;
  /** The rest of the front matter, as `key: value`. */
  otherFields: readonly string[];
  mark: LessonMark | null;
  /** `changed` means that it has changed since it was kept. */
  review: 'unreviewed' | 'kept' | 'objected' | 'changed';
  newerVersion: number | null;
}

/** Keys whose values are shown elsewhere, or are only bookkeeping. */
const ROUTINE_KEY =
  /^(?:id|type|title|name|description|date|created_at|curated_at|path|tier|score|rubric|review|reviewed_text|verification|index|metadata|utility|maturity|confidence|tags|source_session|schema_version|\w+_count|last_\w+|maturity_\w+)$/;

function otherFieldsOf(fields: Record<string, unknown>, shown: string): string[] {
  const textAt = (key: string) =>
    typeof fields[key] === 'string' ? fields[key] : JSON.stringify(fields[key]);
  return Object.keys(fields)
    .filter(
      (key) =>
        !ROUTINE_KEY.test(key) && fields[key] !== null && !(key === 'summary' && shown.includes(textAt(key))),
    )
    .map((key) => `${key}: ${textAt(key)}`);
}

function dateInText(path: string, body: string): number | null {
  const stated = /^\W*date\W+(\d{4}-\d\d-\d\d)/im.exec(body.slice(0, 600))?.[1];
  return parseTime(stated ?? /\d{4}-\d\d-\d\d/.exec(stemOf(path))?.[0]);
}

/** Builds a lesson from a parsed file. `overrides` are the fields that the store sets itself. */
export function lessonOf(
  { store, scope, path, file }: StoreFile,
  parsed: MarkdownFile,
  overrides: Pick<Lesson, 'id'> & Partial<Lesson>,
): Lesson {
  const { body } = parsed;
  const fields = parseFields(parsed.fields);
  const stem = stemOf(path);
  const description = cleanHeading(fields.description || fields.summary);
  // A mark on a rule goes by its words and not its title, so that title can keep the stars of a glob.
  const title =
    cleanHeading(fields.title, overrides.words ? withoutBold : undefined) ||
    leadingHeading(body) ||
    fields.name ||
    description ||
    firstSentence(body) ||
    stem;
  return {
    kind: 'lesson',
    store,
    scope,
    aliases: fields.id ? [stem, fields.id] : [stem],
    path,
    file,
    status: 'live',
    type: fields.type || 'learning',
    title,
    description: description === title || body.includes(description) ? '' : description,
    body,
    tier: toTier(fields.tier),
    score: fields.score,
    date: fields.date ?? fields.created_at ?? dateInText(path, body),
    fields,
    otherFields: otherFieldsOf(parsed.fields, description + body),
    mark: null,
    review: 'unreviewed',
    newerVersion: newerVersionAmong([parsed.fields]),
    ...overrides,
  };
}

/** Formats a lesson's location as `path` or `path:line`. */
export const placeOf = ({ path, lines }: Lesson): string => (lines ? `${path}:${lines[0]}` : path);

/** Its title, description and body as one Markdown text. A rule has no title of its own. */
export const wholeTextOf = ({ title, description, body, store }: Lesson): string =>
  [store === RULES_STORE || leadingHeading(body) === title ? '' : `# ${title}`, description, body]
    .filter(Boolean)
    .join('\n\n');

/** Hashes only the words: front matter counters change with every use, and git may change line endings. */
export const textHashOf = (lesson: Pick<Lesson, 'title' | 'description' | 'body'>): string =>
  shortHash([lesson.title, lesson.description, lesson.body].join('\n'), 16);

/** An approval in the pool counts as keeping the promoted file. */
function markFromPromotion({ review, reviewed_text }: Lesson['fields']): LessonMark | null {
  if (!review || !reviewed_text) return null;
  const { notes, ...reviewer } = review;
  return {
    verdict: 'kept',
    text_hash: reviewed_text,
    files_hash: '',
    note: notes,
    commit: '',
    dead: [],
    ...reviewer,
  };
}

/** The references that broke after a lesson was kept. Compares times if the mark does not list the dead ones. */
export const deadSinceKept = ({ dead = [] }: Lesson, mark: LessonMark): Reference[] =>
  dead.filter(({ text, commit }) =>
    mark.commit ? !mark.dead.includes(text) : !commit || commit.committedAt > (mark.reviewed_at ?? 0),
  );

export function withMark(lesson: Lesson, stored: unknown): Lesson {
  const mark =
    (stored === undefined ? null : markSchema.safeParse(stored).data) ?? markFromPromotion(lesson.fields);
  if (!mark) return lesson.mark ? copyOf(lesson, { mark, review: 'unreviewed' }) : lesson;
  if (mark.verdict === 'kept' && mark.via === 'agent') return copyOf(lesson, { mark, review: 'unreviewed' });
  if (mark.verdict === 'kept' && deadSinceKept(lesson, mark).length > 0)
    return copyOf(lesson, { mark, review: 'changed' });
  const hasSameFiles = (lesson.skill?.filesHash ?? mark.files_hash) === mark.files_hash;
  if (lesson.words || (mark.text_hash === textHashOf(lesson) && hasSameFiles))
    return copyOf(lesson, { mark, review: mark.verdict });
  return copyOf(lesson, { mark, review: mark.verdict === 'kept' ? 'changed' : 'unreviewed' });
}

/** A lesson's key in marks and citations. It uses the path, which survives a change of id. */
export function placeKeyOf(
  lesson: Pick<Lesson, 'id' | 'path' | 'scope' | 'part' | 'words' | 'loading'>,
): string {
  const { id, path, scope, part, words, loading } = lesson;
  const prefix = scope === 'personal' ? PERSONAL_KEY : '';
  if (words) return `${prefix}${id.slice(0, id.lastIndexOf('#'))}#${words}`;
  if (prefix) return prefix + id;
  if (loading) return part ? id : path;
  return part ? `${path}#${id}` : withinAgentsFolder(path);
}
