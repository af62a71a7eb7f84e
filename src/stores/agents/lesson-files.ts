import { Refusal, Unreadable } from '../../lib/base/errors.ts';
import { copyOf } from '../../lib/base/memo.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { parseJsonLines } from '../../lib/formats/json-lines.ts';
import { patchJson, setKeys } from '../../lib/formats/json-patch.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { asCodeBlock } from '../../lib/markdown/fences.ts';
import {
  formatField,
  type MarkdownFile,
  parseMarkdownFile,
  withFieldLine,
} from '../../lib/markdown/front-matter.ts';
import { type Lesson, lessonOf } from '../../model/lessons/lesson.ts';
import { AGENTS_FOLDER, libraryIdOf } from '../../model/paths.ts';

function parseJsonLesson(path: string, source: string): MarkdownFile {
  const { records, badLines } = /\.jsonl$/i.test(path)
    ? parseJsonLines(source)
    : { records: [], badLines: [] };
  const [{ content, ...fields } = parseJsonObject(source), ...later] = records;
  const lines = badLines.length > 0 ? withUnixLines(source).split('\n') : [];
  // `ao` serves only the first record, but a decision is about the file, so the reviewer sees it all.
  const rest = [...later.map((record) => JSON.stringify(record)), ...badLines.map((line) => lines[line - 1])];
  const text = toText(content) || toText(fields.summary) || toText(fields.title);
  return { fields, body: rest.length > 0 ? `${text}\n\n${asCodeBlock(rest.join('\n'))}` : text };
}

export const AGENTS_STORE = 'agents';

export const LIBRARY_FOLDERS = [`${AGENTS_FOLDER}/learnings`, `${AGENTS_FOLDER}/patterns`];

/** Tested against a path below one of those folders. */
export const LESSON_FILE = /^(?:[^./\\\0][^/\\\0]*\/)*[^./\\\0][^/\\\0]*\.(?:md|markdown|txt|jsonl?)$/i;

export const isLessonPath = (path: string): boolean =>
  LIBRARY_FOLDERS.some(
    (folder) => path.startsWith(`${folder}/`) && LESSON_FILE.test(path.slice(folder.length + 1)),
  );

/** `a.json` beside `a.md` keeps its extension, so that both have an id. */
function idsOf(path: string): Pick<Lesson, 'id' | 'ids'> {
  const [short, long] = [libraryIdOf(path), path.slice(AGENTS_FOLDER.length + 1)];
  return path.endsWith('.md') ? { id: short } : { id: long, ids: { short, long } };
}

export function parseLesson(path: string, file: Content): Lesson {
  if (file.text.trim() === '') throw new Unreadable('is empty. Restore it from git, or delete it.');
  if (file.text.includes('\0\0')) throw new Unreadable('is binary, not text. Move it out of the Library.');
  const parsed = /\.jsonl?$/i.test(path) ? parseJsonLesson(path, file.text) : parseMarkdownFile(file.text);
  const lesson = lessonOf({ store: AGENTS_STORE, scope: 'team', path, file }, parsed, idsOf(path));
  const isPattern = !lesson.fields.type && path.startsWith(`${AGENTS_FOLDER}/patterns/`);
  return copyOf(lesson, {
    type: isPattern ? 'pattern' : lesson.type,
    aliases: [...lesson.aliases, ...namesByEntryId(lesson)],
  });
}

/** Aliases for a promoted lesson as `ao` names its file: the date and the entry's id. */
function namesByEntryId({ id, fields }: Lesson): string[] {
  const [, folder, day] = /^(\w+)\/(\d{4}-\d\d-\d\d)-/.exec(id) ?? [];
  return day && fields.id && !id.endsWith(fields.id)
    ? [`${folder}/${day}-${fields.id}`, `${day}-${fields.id}`]
    : [];
}

/** The file's text with these fields set: in its front matter, or in its first record. */
export function withFields({ path, file }: Lesson, fields: Record<string, string | number>): string {
  const { text } = file;
  const patched = (json: string) => patchJson(json, setKeys([], fields));
  if (/\.json$/i.test(path)) return patched(text);
  if (!/\.jsonl$/i.test(path))
    return Object.entries(fields).reduce(
      (result, [key, value]) => withFieldLine(result, key, formatField(key, value)),
      text,
    );
  try {
    return text.replace(/^.+/, patched);
  } catch {
    throw new Refusal(
      `The first line of ${path} is not one JSON record, so there is nowhere to put feedback. Fix it.`,
    );
  }
}
