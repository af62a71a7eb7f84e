import type { Block } from '../../lib/markdown/parse.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { subsectionsOf } from '../../lib/markdown/sections.ts';
import { cellsOf } from '../../lib/markdown/tables.ts';
import { cleanHeading } from '../../lib/markdown/title.ts';
import type { LessonType } from '../../model/vocabulary.ts';
import {
  isAside,
  isPart,
  type ListKind,
  listKindOf,
  numberedTitleOf,
  openerOf,
  typeFrom,
} from './headings.ts';
import { type NoteBlock, type NoteSection, type Outline, outlineOf, textBelow } from './outline.ts';

export interface Extracted {
  text: string;
  /** Null when the note's own type, or else `learning`, applies. */
  type: LessonType | null;
  line: number;
  /** The heading above the lesson. */
  section: string;
  /** Its own `Source:`, `Confidence:` and similar lines, by lower-case name. */
  fields: Record<string, string>;
}

/** How to read a note that marks no lessons: as one lesson, one per item or paragraph, or none. */
export type Fallback = 'one' | 'each' | 'none';

const FIELD =
  /^[ \t]*(?:[-*+•][ \t]+)?\**(id|category|source|confidence|commit|session|tags|date)(?:\*\*:|:\**)[ \t]*(.+)$/gim;
const ONLY_FIELDS = /^(?:[ \t]*\*\*[^*\n]{1,30}(?:\*\*:|:\*\*).{0,80}(?:\n|$))+$/;
/** In a list of lessons, a label before four or more words is no field. */
const LABELLED_SENTENCE = /:\**(?: +\S+){4}/;
const NEGATION = /\b(?:never|not|no|avoid)\b|n['’]t\b/i;

const LABELLED_LESSON = /^\W*(?:key |main )?(?:lesson|learning|takeaway)\**:/i;

const fieldsIn = (text: string) =>
  Object.fromEntries(
    [...text.matchAll(FIELD)].map(([, name = '', value = '']) => [
      name.toLowerCase(),
      value.replaceAll('`', '').trim(),
    ]),
  );

function fromText(source: string, line: number, section: string, kind: ListKind | null): Extracted[] {
  const [, letter, rest = source] = /^\**\[([a-z])-?\d+\]\**:?\s*(.*)$/is.exec(source) ?? [];
  const [opening = '', ...below] = rest.split('\n');
  const text = [opening, below.join('\n').replace(FIELD, '')]
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const isFields = ONLY_FIELDS.test(text) && !(kind && LABELLED_SENTENCE.test(text.replace(FIELD, '')));
  if (!/[\p{L}\p{N}]/u.test(text) || /^\W*(?:none|n\/a|nothing|tbd)\W*$/i.test(text) || isFields) return [];
  const warns =
    (kind?.warns || isForbidding([section])) &&
    !/^\W*(?:don['’]?t|do not|never|avoid|stop|anti-?pattern)\b/i.test(text);
  const type = typeFrom(letter) ?? kind?.type ?? null;
  return [{ text: warns ? `Avoid: ${text}` : text, type, line, section, fields: fieldsIn(below.join('\n')) }];
}

function fromSection(heading: string, below: string, line: number): Extracted {
  const fields = fieldsIn(below);
  const text = heading ? `# ${heading}\n\n${below}`.trim() : below;
  return { text, type: typeFrom(fields.category) ?? typeFrom(openerOf(heading)), line, section: '', fields };
}

const rowsAsItems = (outline: Outline, [, ...rows]: readonly Block[]): NoteBlock[] =>
  rows.map((row) => ({
    kind: 'item',
    line: row.start + 1,
    text: cellsOf(outline, row)
      // Leaves out the row's number and empty cells.
      .filter((cell, column) => (column === 0 ? /\p{L}{2}/u : /[^\s—–-]/).test(cell))
      .join(' — '),
  }));

/** Returns one block per lesson. Code joins the block before it, and steps join their lead-in. */
function lessonBlocks(outline: Outline, blocks: readonly NoteBlock[], bulletsAreLessons: boolean) {
  const isLeadIn = ({ kind, text }: NoteBlock) => kind === 'paragraph' && /:\**$/.test(text);
  const joined: NoteBlock[] = [];
  let takesItems = false;
  for (const block of blocks) {
    const previous = joined.at(-1);
    if (previous && (block.kind === 'code' || (block.kind === 'item' && takesItems))) {
      previous.text += block.kind === 'code' ? `\n\n${block.text}` : `\n- ${block.text}`;
    } else if (block.table) {
      joined.push(...rowsAsItems(outline, block.table));
    } else {
      // Without a lead-in that forbids them, its items would read as advice.
      takesItems = isLeadIn(block) && (!bulletsAreLessons || NEGATION.test(block.text));
      const lines = block.text.split('\n');
      // Wrapped prose does not start or end a sentence on every line; one note to a line does.
      const isLinePerNote =
        block.kind === 'paragraph' &&
        lines.length > 1 &&
        lines.every((each) => /^.{20,}[.!。]$/u.test(each) || /^\p{Lu}.{10,}[^,:]$/u.test(each)) &&
        lines
          .slice(1)
          .every((each, above) => /[.!。]$/.test(lines[above] ?? '') || /^\p{Lu}\p{Ll}+ /u.test(each));
      if (isLinePerNote && !bulletsAreLessons)
        joined.push(...lines.map((text, index) => ({ ...block, text, line: block.line + index })));
      else joined.push({ ...block });
    }
  }
  return bulletsAreLessons ? joined.filter((block) => !isLeadIn(block)) : joined;
}

/** Reads a `Learning:` section as one lesson, or as its numbered lessons plus one for the remaining text. */
function fromOpener(outline: Outline, section: NoteSection): Extracted[] {
  const subsections = subsectionsOf(section);
  const end = subsections.find(({ heading }) => openerOf(heading))?.line ?? section.end;
  const numbered = subsections.filter(({ heading, line }) => line < end && numberedTitleOf(heading));
  if (numbered.length < 2)
    return [fromSection(section.heading, textBelow(outline, section, end), section.line)];
  const isNumbered = (line: number) => numbered.some((part) => line >= part.line && line < part.end);
  const rest = outline.lines
    .slice(section.line, end - 1)
    .filter((_, index) => !isNumbered(section.line + 1 + index))
    .join('\n');
  const remainder = rest.replace(/^#+ .*\n\s*(?=^#)|\n-{3,}\s*$/gm, '').trim();
  const hasSubstance = /^[^#\s]/m.test(
    remainder.replace(/^#+\s*sources?\s*\n[\s\S]*?(?=^#|(?![\s\S]))/gim, '').replace(FIELD, ''),
  );
  return [
    ...numbered.map((part) => ({
      ...fromSection(numberedTitleOf(part.heading) ?? '', textBelow(outline, part), part.line),
      section: cleanHeading(section.heading),
    })),
    ...(hasSubstance ? [fromSection(section.heading, remainder, section.line)] : []),
  ];
}

/** Extracts the lessons that a heading or a label identifies as such. */
function extractMarked(
  outline: Outline,
  section: NoteSection,
  inherited: ListKind | null,
  readsLists: boolean,
): Extracted[] {
  if (openerOf(section.heading)) {
    const nested = subsectionsOf(section).filter(({ heading }) => openerOf(heading));
    return [section, ...nested].flatMap((opener) => fromOpener(outline, opener));
  }
  if (isAside(section.heading)) return [];
  const kind = readsLists ? listKindOf(section.heading) : null;
  const numbered = numberedTitleOf(section.heading);
  const isOnlyList =
    section.children.length === 0 &&
    section.blocks.every(
      (block) => block.kind === 'item' && !/^\*\*[^*]{1,20}(?::\*\*|\*\*:)/.test(block.text),
    );
  if (!kind && (numbered || (inherited && !isOnlyList))) {
    const title = numbered ?? section.heading.replace(/^\d+[.)]\s*/, '');
    const lesson = fromSection(title, textBelow(outline, section), section.line);
    return [{ ...lesson, type: lesson.type ?? inherited?.type ?? null }];
  }
  const listKind = kind ?? inherited;
  const blocks = listKind
    ? lessonBlocks(outline, section.blocks, true)
    : section.blocks.filter(({ text }) => readsLists && LABELLED_LESSON.test(text));
  return [
    ...blocks.flatMap((block) => fromText(block.text, block.line, section.heading, listKind)),
    ...section.children.flatMap((child) => extractMarked(outline, child, listKind, readsLists)),
  ];
}

function extractUnmarked(outline: Outline, section: NoteSection): Extracted[] {
  if (isAside(section.heading)) return [];
  const prose = section.blocks.filter(({ kind, text }) => kind === 'paragraph' && !ONLY_FIELDS.test(text));
  const hasParts = section.children.some(({ heading }) => isPart(heading) && !isAside(heading));
  const isJustNotes = /\b(?:notes?|retro\w*|tips|til|log|journal|memory)\b|\d{4}-\d\d/i.test(section.heading);
  const isOneLesson =
    hasParts ||
    (prose.length > 0 && section.children.every(({ heading }) => isAside(heading)) && !isJustNotes);
  if (section.level > 0 && isOneLesson)
    return [fromSection(section.heading, textBelow(outline, section), section.line)];
  if (hasParts) return [fromSection('', textBelow(outline, section), 1)];
  return [
    ...lessonBlocks(outline, section.blocks, false).flatMap((block) =>
      fromText(block.text, block.line, section.heading, null),
    ),
    ...section.children.flatMap((child) => extractUnmarked(outline, child)),
  ];
}

/** Extracts the unmarked lessons that `found` does not cover. */
function extractRest(outline: Outline, section: NoteSection, found: readonly Extracted[]): Extracted[] {
  const { heading } = section;
  if (isAside(heading) || openerOf(heading) || listKindOf(heading) || numberedTitleOf(heading)) return [];
  const hasFound = found.some(({ line }) => line >= section.line && line < section.end);
  if (!hasFound) return extractUnmarked(outline, section);
  const blocks = section.blocks.filter((block) => !found.some(({ line }) => line === block.line));
  return [
    ...extractUnmarked(outline, { ...section, level: 0, blocks, children: [] }),
    ...section.children.flatMap((child) => extractRest(outline, child, found)),
  ];
}

export function extractLessons(text: string, fallback: Fallback): Extracted[] {
  const isLabel = (label: string) => listKindOf(label) !== null || (isAside(label) && label.includes(' '));
  const outline = outlineOf(text, isLabel);
  const { root } = outline;
  // In a single lesson, "What We Learned" is a subsection, not a list of lessons.
  const isSingle =
    subsectionsOf(root).some(({ heading }) => isPart(heading) && !listKindOf(heading) && !isAside(heading)) &&
    fallback === 'one';
  const found = extractMarked(outline, root, null, !isSingle);
  if (fallback === 'each')
    return [...found, ...extractRest(outline, root, found)].sort((a, b) => a.line - b.line);
  if (fallback === 'none' || found.length > 1) return found;
  const isList =
    root.children.length === 0 &&
    root.blocks.length > 1 &&
    root.blocks.every(({ kind }) => kind === 'item') &&
    !/^\s*\d/.test(text);
  if (isList) return extractUnmarked(outline, root);
  const line = root.blocks[0]?.line ?? root.children[0]?.line ?? 1;
  return text.trim() === '' ? [] : [{ ...fromSection('', text.trim(), line), type: found[0]?.type ?? null }];
}
