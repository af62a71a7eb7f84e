// A folder with one memory per file, and a MEMORY.md that links to them and may contain notes.

import { posix } from 'node:path';
import { Unreadable } from '../../lib/base/errors.ts';
import { memoize } from '../../lib/base/memo.ts';
import { utf8, withText } from '../../lib/formats/encoding.ts';
import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { parseMarkdownFile } from '../../lib/markdown/front-matter.ts';
import { contentLinesOf } from '../../lib/markdown/meaning.ts';
import { splitRules } from '../../lib/markdown/rules.ts';
import { findSecrets } from '../../lib/text/secrets.ts';
import type { Original } from '../../model/lessons/entry.ts';
import { type Lesson, lessonOf, type StoreFile } from '../../model/lessons/lesson.ts';
import { withoutExtension } from '../../model/paths.ts';
import { recordChange } from '../../model/plan/json-records.ts';
import { fileStep, type RecordsStep, recordsStep } from '../../model/plan/plan.ts';
import { markdownParts, splicesOutOf } from '../markdown/parts.ts';
import type { ContainerFile, StoreContents, StoreShape } from '../store.ts';
import {
  type IndexLine,
  indexLinesFormat,
  isPointer,
  ownLines,
  parseMemoryIndex,
  withoutLink,
} from './memory-index.ts';
import { whyOccupied } from './records.ts';
import { fileMoves } from './whole-files.ts';

export const MEMORY_INDEX = 'MEMORY.md';

const isIndex = (path: string) => posix.basename(path) === MEMORY_INDEX;

const notes = markdownParts({
  format: 'markdown-notes',
  split: splitRules,
  type: 'note',
  // A link line with a secret counts as a note, so that the secret is seen.
  isSeparator: (line) => isPointer(line) && findSecrets(line).length === 0,
});

export const indexLinesIn = memoize(({ file }: ContainerFile) => parseMemoryIndex(file.text));

/** The nearest MEMORY.md above a memory. */
export const memoryIndexOf = ({ containers }: StoreContents, path: string): ContainerFile | undefined =>
  containers
    .filter((each) => isIndex(each.path) && path.startsWith(`${posix.dirname(each.path)}/`))
    .sort((a, b) => b.path.length - a.path.length)[0];

const nameUnder = (index: ContainerFile, path: string): string =>
  posix.relative(posix.dirname(index.path), path);

export function linesPointingTo(contents: StoreContents, path: string): IndexLine[] {
  const index = memoryIndexOf(contents, path);
  return index ? indexLinesIn(index).filter(({ links }) => links.includes(nameUnder(index, path))) : [];
}

function memoryIn(source: StoreFile, name: string): Lesson {
  const { fields, body } = parseMarkdownFile(source.file.text);
  const { metadata, ...top } = fields;
  const merged: Record<string, unknown> = { ...top, ...(isObject(metadata) && metadata) };
  const { type, modified, originSessionId, node_type: _, ...rest } = merged;
  // A name is often only a slug, and then the description makes the better title.
  const title = /\s/.test(toText(rest.name)) ? rest.name : rest.description;
  const mapped = { title, ...rest, type: type ?? 'memory', date: modified, source_session: originSessionId };
  return lessonOf(source, { body, fields: mapped }, { id: withoutExtension(name) });
}

/** Whether a memory is mostly links to others, as an index that MEMORY.md links for one topic is. */
const isSecondIndex = memoize(({ body, part }: Lesson): boolean => {
  const lines =
    part || !body.includes('.md)') ? [] : contentLinesOf(body).filter((line) => !line.startsWith('#'));
  return lines.filter(isPointer).length > lines.length / 2;
});

/** The files that may list a memory: its MEMORY.md, and the second indexes under that. */
function indexesOf(contents: StoreContents, path: string): ContainerFile[] {
  const index = memoryIndexOf(contents, path);
  const isBeside = (lesson: Lesson) => lesson.path !== path && memoryIndexOf(contents, lesson.path) === index;
  return index ? [index, ...secondIndexesIn(contents.lessons).filter(isBeside)] : [];
}

const secondIndexesIn = memoize((lessons: readonly Lesson[]) => lessons.filter(isSecondIndex));

const pointersIn = (index: ContainerFile, path: string): IndexLine[] =>
  indexLinesIn(index).filter(({ links, text }) => links.includes(nameUnder(index, path)) && isPointer(text));

/** Removes a memory's own lines from an index, and its link from shared lines. */
function unlinkCuts(
  contents: StoreContents,
  index: ContainerFile,
  path: string,
  leaving: (path: string) => boolean,
) {
  const remainderOf = ({ at, text, links }: IndexLine): string | null => {
    const removed = links.filter((link) => leaving(`${posix.dirname(index.path)}/${link}`));
    const isOwn = (link: string) => ownLines(indexLinesIn(index), link).some((line) => line.at === at);
    return removed.length === links.length || removed.some(isOwn)
      ? null
      : removed.reduce(withoutLink, text.trimEnd());
  };
  const earlier = splicesOutOf(contents, index.path);
  return pointersIn(index, path).map((line) => {
    const { step, splice } = notes
      .splicerOf(index)
      .cut([line.at + 1, line.at + 1], remainderOf(line), { earlier });
    return { step, splice: { ...splice, path: index.path } };
  });
}

function relinkSteps({ path, share }: Original, contents: StoreContents): RecordsStep[] {
  const indexes = indexesOf(contents, path);
  if (indexes[0] && share?.splices)
    return indexes
      .filter((index) => pointersIn(index, path).length === 0)
      .flatMap((index) =>
        (share.splices ?? [])
          .filter((splice) => (splice.path ?? indexes[0]?.path) === index.path)
          .flatMap((splice) => notes.splicerOf(index).putBack(splice, splicesOutOf(contents, index.path))),
      );
  if (indexes[0] && pointersIn(indexes[0], path).length > 0) return [];
  // Fall back to the bare lines: the first release stored no splices, or the index is gone.
  const { selector = '', records = [] } = share ?? {};
  const folder = path.slice(0, -selector.length - 1);
  return records.length > 0 && path.endsWith(`/${selector}`) && !selector.includes('..')
    ? [recordsStep(`${folder}/${MEMORY_INDEX}`, 'index-lines', recordChange(selector, [], records))]
    : [];
}

function rewordLine(line: string, { fields: before }: Lesson, { fields: after }: Lesson): string {
  const named =
    before.name && after.name
      ? line.replace(`[${before.name}]`, () => `[${after.name.replace(/[[\]\s]+/g, ' ')}]`)
      : line;
  const hint = after.description.replace(/\s+/g, ' ').trim();
  // In a table, or beside another link, what follows the link is more than its description.
  const isPlain = !line.includes('|') && line.split('](').length === 2;
  return hint && isPlain && after.description !== before.description
    ? named.replace(/(\]\([^)]*\)[*_]*).*/, (_, link) => `${link} — ${hint}`)
    : named;
}

function rewordSteps(lesson: Lesson, text: string, contents: StoreContents): RecordsStep[] {
  const index = memoryIndexOf(contents, lesson.path);
  if (!index) return [];
  const edited = memoryIn({ ...lesson, file: utf8(text) }, '');
  return ownLines(indexLinesIn(index), nameUnder(index, lesson.path)).flatMap(({ at, text: line }) => {
    const changed = rewordLine(line.trimEnd(), lesson, edited);
    return changed === line.trimEnd() ? [] : notes.splicerOf(index).cut([at + 1, at + 1], changed).step;
  });
}

export const memoryFolder: StoreShape = {
  formats: { ...notes.formats, 'index-lines': indexLinesFormat },
  read(source, name) {
    if (isIndex(source.path)) return notes.read(source, name);
    if (source.file.text.trim() === '')
      throw new Unreadable('is empty. Delete it, and its line in the index.');
    return { lessons: [memoryIn(source, name)] };
  },
  withdraw(lesson, contents, along = []) {
    const { path, file } = lesson;
    if (isIndex(path)) return notes.withdraw(lesson, contents);
    const index = memoryIndexOf(contents, path);
    const selector = index ? nameUnder(index, path) : posix.basename(path);
    const leaving = (other: string) => other === path || along.some((each) => each.path === other);
    const cuts = indexesOf(contents, path)
      .filter((each) => each === index || !leaving(each.path))
      .flatMap((each) => unlinkCuts(contents, each, path, leaving));
    return {
      steps: [fileStep(path, file, null), ...cuts.map(({ step }) => step)],
      part: {
        selector,
        records: index ? ownLines(indexLinesIn(index), selector) : [],
        splices: cuts.map(({ splice }) => splice),
      },
    };
  },
  whyNotRestore: (original, existing, contents) =>
    isIndex(original.path) ? notes.whyNotRestore(original, existing, contents) : whyOccupied(existing[0]),
  restore: (original, existing, contents) =>
    isIndex(original.path)
      ? notes.restore(original, existing, contents)
      : [...fileMoves.restore(original, existing, contents), ...relinkSteps(original, contents)],
  edit: (lesson, text, contents, now) =>
    isIndex(lesson.path)
      ? notes.edit(lesson, text, contents, now)
      : [
          fileStep(lesson.path, lesson.file, withText(lesson.file, text)),
          ...rewordSteps(lesson, text, contents),
        ],
};

/** Markdown files, apart from hidden ones and those in hidden folders. */
export const MARKDOWN_TREE = /^(?:[^./][^/]*\/)*[^./][^/]*\.md$/;
