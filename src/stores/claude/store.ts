// Claude Code's memory: one Markdown file for each, and MEMORY.md as their index.

import { isAbsolute, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { problem, Unreadable } from '../../lib/base/errors.ts';
import { derived } from '../../lib/base/memo.ts';
import { absolute } from '../../lib/base/paths.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { parseMarkdownFile } from '../../lib/formats/front-matter.ts';
import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { type Lesson, lessonOf, type StoreFile } from '../../model/lessons/lesson.ts';
import { stemOf } from '../../model/paths.ts';
import { recordChange, type Stored } from '../../model/plan/json-records.ts';
import { fileStep, type RecordsStep, recordsStep } from '../../model/plan/plan.ts';
import { whyNotBeside } from '../records.ts';
import type { Holdings, Listing, Machine, Store } from '../store.ts';
import { fileMoves } from '../whole-files.ts';
import { type IndexLine, indexLinesFormat, LOAD_LIMIT, ownLines, parseMemoryIndex } from './memory-index.ts';

const INDEX = 'MEMORY.md';
const LONGEST_FOLDER_NAME = 200;

/** Only the user's own settings count: a repository's could point anywhere. */
function configuredFolder({ read, home }: Machine, base: string): string | null {
  try {
    const folder = toText(JSON.parse(read(`${base}/settings.json`) ?? '{}').autoMemoryDirectory).replace(
      /^~(?=\/)/,
      home,
    );
    return isAbsolute(folder) ? folder : null;
  } catch {
    return null;
  }
}

const linesIn = derived(({ file }: Listing) => parseMemoryIndex(file.text));
const indexBeside = (path: string) => `${posix.dirname(path)}/${INDEX}`;

function indexLines({ listings }: Holdings, path: string): IndexLine[] {
  const index = listings.find((each) => each.path === indexBeside(path));
  return index ? linesIn(index) : [];
}

function standingOf({ path }: Lesson, holdings: Holdings): '' | 'unindexed' | 'not loaded' {
  const lines = indexLines(holdings, path).filter(({ links }) => links.includes(posix.basename(path)));
  return lines.length === 0 ? 'unindexed' : lines.some(({ isLoaded }) => isLoaded) ? '' : 'not loaded';
}

const WARNINGS = {
  unindexed: `is not in ${INDEX}, so Claude Code does not know of it. Add a line there, or reject it.`,
  'not loaded': `is listed beyond the first ${LOAD_LIMIT} of ${INDEX}, which is all that Claude Code loads. Move its line up, or reject others.`,
};

function lessonIn(found: StoreFile): Lesson {
  const { fields, body } = parseMarkdownFile(found.file.text);
  const { metadata, ...top } = fields;
  const {
    type,
    modified,
    originSessionId,
    node_type: _,
    ...rest
  } = { ...top, ...(isObject(metadata) && metadata) } as Record<string, unknown>;
  // A name is often only a slug, and then the description makes the better title.
  const title = /\s/.test(toText(rest.name)) ? rest.name : rest.description;
  const own = { title, ...rest, type: type ?? 'memory', date: modified, source_session: originSessionId };
  return lessonOf(found, { body, fields: own }, { id: `claude/${stemOf(found.path)}` });
}

const indexChange = (path: string, before: Stored[], after: Stored[]): RecordsStep[] =>
  isDeepStrictEqual(before, after)
    ? []
    : [recordsStep(indexBeside(path), 'index-lines', recordChange(posix.basename(path), before, after))];

const linesFor = (holdings: Holdings, path: string) =>
  ownLines(indexLines(holdings, path), posix.basename(path));

function memoryFolderOn(machine: Machine): string {
  const { env, home, mainRoot, list } = machine;
  const base = env.CLAUDE_CONFIG_DIR || `${home}/.claude`;
  const name =
    (env.CLAUDE_CONFIG_DIR && env.CLAUDE_CODE_PROJECT_DIR_NAME) || mainRoot.replace(/[^a-z\d]/gi, '-');
  // A longer name is cut, and ends in a hash that we cannot work out.
  const cut =
    name.length > LONGEST_FOLDER_NAME
      ? list(`${base}/projects`).filter((each) => each.startsWith(name.slice(0, LONGEST_FOLDER_NAME)))
      : [];
  return (
    configuredFolder(machine, base) ??
    `${base}/projects/${cut.length === 1 ? cut[0] : name.slice(0, 255)}/memory`
  );
}

export const claudeStore: Store = {
  name: 'claude',
  loadedBy: 'Claude Code',
  formats: { 'index-lines': indexLinesFormat },
  placesOn: (machine) => [
    { scope: 'personal', folder: absolute(memoryFolderOn(machine)), files: /^[^.].*\.md$/ },
  ],
  read(found) {
    if (found.path === indexBeside(found.path)) return { listing: found };
    if (found.file.text.trim() === '')
      throw new Unreadable('is empty. Delete it, and its line in the index.');
    return { lessons: [lessonIn(found)] };
  },
  withdraw({ path, file }, holdings) {
    const records = linesFor(holdings, path);
    return {
      steps: [fileStep(path, file, null), ...indexChange(path, records, [])],
      part: { selector: posix.basename(path), records },
    };
  },

  whyNotRestore: (_, [standing]) => whyNotBeside(standing),
  restore(original, standing, holdings) {
    const { path, share: part } = original;
    const isListed = linesFor(holdings, path).length > 0;
    return [
      ...fileMoves.restore(original, standing, holdings),
      ...(isListed ? [] : indexChange(path, [], part?.records ?? [])),
    ];
  },

  edit(lesson, text, holdings) {
    const { path, file, fields: before } = lesson;
    const { fields: after } = lessonIn({ ...lesson, file: utf8(text) });
    const lines = linesFor(holdings, path);
    const reworded = lines.map(({ at, text: line }) => {
      const named =
        before.name && after.name
          ? line.replace(`[${before.name}]`, () => `[${after.name.replace(/[[\]\s]+/g, ' ')}]`)
          : line;
      const hint = after.description.replace(/\s+/g, ' ').trim();
      return {
        at,
        text:
          hint && after.description !== before.description
            ? named.replace(/(\]\([^)]*\)).*/, (_, link) => `${link} — ${hint}`)
            : named,
      };
    });
    return [fileStep(path, file, utf8(text)), ...indexChange(path, lines, reworded)];
  },

  remark: standingOf,

  facts(lesson, holdings) {
    const standing = standingOf(lesson, holdings);
    return {
      warning: standing && `It ${WARNINGS[standing]}`,
      index: linesFor(holdings, lesson.path)[0]?.text.trim() ?? null,
    };
  },

  problems(holdings) {
    const own = holdings.lessons.filter(({ store }) => store === 'claude');
    const names = new Set(own.map(({ path }) => posix.basename(path)));
    const dead = holdings.listings
      .filter(({ store }) => store === 'claude')
      .flatMap((index) =>
        linesIn(index).flatMap(({ at, links }) =>
          links
            .filter((name) => !names.has(name))
            .map((name) =>
              problem(index.path, `line ${at + 1} links to ${name}, which is not there. Remove the line.`),
            ),
        ),
      );
    return [
      ...dead,
      ...own.flatMap((lesson) => {
        const standing = standingOf(lesson, holdings);
        return standing ? problem(lesson.path, WARNINGS[standing]) : [];
      }),
    ];
  },
};
