// A journal that agents write, as its entries.

import { firstSentence } from '../../lib/formats/title.ts';
import { type Block, headingOf, LIST_MARKER, type Markdown, textIn } from './blocks.ts';
import { rulesAmong, type Split, type Unit } from './rules.ts';

interface Section {
  heading: Block;
  /** Up to its first subheading. */
  own: Block[];
  sections: Section[];
}

const FIELD =
  'summary|details?|context|problem|symptoms?|(?:root )?cause|mistake|error|fix|solution|resolution|correction|learning|lesson|action|suggested action|prevention|rule|why|what happened|vulnerability|metadata';
const FIELD_HEADING = new RegExp(`^(?:the )?(?:${FIELD})$`, 'i');
const FIELD_LABEL = new RegExp(`^\\W*(?:${FIELD})[*_]*:`, 'im');
const ENTRY_ID = /^\[[A-Z]+-[\w-]+\]/;
const NUMBERED = /^(?:lesson\s*#?\d|L-?\d|\d+[.)]\s)/i;
const DATE = /\d{4}-\d\d-\d\d/;

function sectionsOf(blocks: readonly Block[]): Omit<Section, 'heading'> {
  const whole: Omit<Section, 'heading'> = { own: [], sections: [] };
  const open: Section[] = [];
  for (const block of blocks) {
    if (block.kind !== 'heading') (open.at(-1) ?? whole).own.push(block);
    else {
      while ((open.at(-1)?.heading.level ?? 0) >= block.level) open.pop();
      const section = { heading: block, own: [], sections: [] };
      (open.at(-1) ?? whole).sections.push(section);
      open.push(section);
    }
  }
  return whole;
}

const blocksIn = ({ heading, own, sections }: Section): Block[] => [
  heading,
  ...own,
  ...sections.flatMap(blocksIn),
];

const holdsText = ({ kind }: Block) => kind !== 'frame' && kind !== 'fixed';

/** A heading without its date and id. */
const subjectIn = (heading: string): string =>
  heading
    .replace(/\\n.*/, '')
    .replace(ENTRY_ID, '')
    .replace(/^\W*\d{4}-\d\d-\d\d[\])]?[\s:|–—-]*/, '')
    .replace(/^\[([^\]]*)\]$/, '$1')
    .trim();

/** Any other section only gathers entries, or one-line lessons. */
function isEntry(markdown: Markdown, { heading, own, sections }: Section): boolean {
  const name = headingOf(markdown, heading);
  const isDatedSubject = DATE.test(name) && subjectIn(name) !== '';
  if (ENTRY_ID.test(name)) return true;
  if (heading.level === 1 && !isDatedSubject) return false;
  if (sections.length > 0)
    return sections.some((each) => FIELD_HEADING.test(headingOf(markdown, each.heading)));
  const content = own.filter(holdsText);
  // An agent that escaped its line breaks has written a whole entry into the heading.
  if (content.length === 0) return name.includes('\\n');
  return (
    (isDatedSubject && !/^session\b/i.test(name)) ||
    NUMBERED.test(name) ||
    content.every(({ kind }) => kind !== 'item' && kind !== 'row') ||
    content.some((block) => FIELD_LABEL.test(textIn(markdown, block)))
  );
}

function entryOf(markdown: Markdown, section: Section, headings: string[]): Unit {
  const name = headingOf(markdown, section.heading);
  const { start } = section.heading;
  const blocks = blocksIn(section);
  const fixedAt = blocks.findIndex(({ kind }) => kind === 'fixed');
  let { end } = blocks.slice(0, fixedAt < 0 ? undefined : fixedAt).findLast(holdsText) as Block;
  // With no blank line above it, a rule would be left to underline the entry before.
  if (/^-{3,}\s*$/.test(markdown.lines[end] ?? '')) end++;
  const summary = section.sections.find(({ heading }) => /^summary$/i.test(headingOf(markdown, heading)))
    ?.own[0];
  const opening = summary ?? section.own.find(holdsText);
  const sentence = opening ? firstSentence(textIn(markdown, opening)) : name;
  const logged = /^\W*(?:logged|date)\W+(\d{4}-\d\d-\d\d)/im.exec(textIn(markdown, { start, end }))?.[1];
  return {
    start,
    end,
    headings,
    title: ENTRY_ID.test(name) && summary ? sentence : subjectIn(name) || sentence,
    date: logged ?? DATE.exec(name)?.[0],
  };
}

function entriesIn(
  markdown: Markdown,
  { own, sections }: Omit<Section, 'heading'>,
  headings: string[],
): Unit[] {
  return [
    ...rulesAmong(markdown, own, headings),
    ...sections.flatMap((section) => {
      if (isEntry(markdown, section)) return entryOf(markdown, section, headings);
      // An entry whose heading is a level too high seems to hold those after it.
      const hasFields = section.own.some((block) => FIELD_LABEL.test(textIn(markdown, block)));
      const alone = { ...section, sections: [] };
      return hasFields && isEntry(markdown, alone)
        ? [entryOf(markdown, alone, headings), ...entriesIn(markdown, { ...section, own: [] }, headings)]
        : entriesIn(markdown, section, [...headings, headingOf(markdown, section.heading)]);
    }),
  ];
}

const datedByHeading = (unit: Unit): Unit => ({
  ...unit,
  date: unit.date ?? DATE.exec(unit.headings.join(' '))?.[0],
});

export const splitEntries: Split = (markdown) =>
  entriesIn(markdown, sectionsOf(markdown.blocks), []).map(datedByHeading);

const LASTING = /^\W*(?:codebase patterns|learnings(?: for future iterations)?)\W*$/i;

/** Of Ralph's log, only the patterns and the learnings are meant to last. The rest says what was done. */
export const splitProgress: Split = (markdown) => {
  const nested = new Map(markdown.blocks.map((block) => [block.start, block]));
  return rulesAmong(markdown, markdown.blocks)
    .flatMap((unit): Unit[] => {
      if (unit.headings.some((heading) => LASTING.test(heading))) return [unit];
      const label = (markdown.lines[unit.start] ?? '').replace(LIST_MARKER, '');
      if (LASTING.test(label.split(':', 1)[0] ?? '') && !LASTING.test(label)) return [unit];
      const headings = [...unit.headings, label.replace(/\*\*|:/g, '').trim()];
      const children = LASTING.test(label) ? (nested.get(unit.start)?.children ?? []) : [];
      return children.map(({ start, end }) => ({ start, end, headings }));
    })
    .map(datedByHeading);
};
