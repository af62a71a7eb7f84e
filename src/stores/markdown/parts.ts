// For stores whose lessons are parts of a Markdown file, identified by a hash of their words.

import { Refusal } from '../../lib/base/errors.ts';
import { addTo, countsOf } from '../../lib/base/groups.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import { decodeAsLegacy } from '../../lib/formats/encoding.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { LINE_BREAK, MAX_LIST_DEPTH } from '../../lib/markdown/block-parser.ts';
import { definitionsIn, targetsUsedIn } from '../../lib/markdown/definitions.ts';
import { withoutBold } from '../../lib/markdown/inline.ts';
import { LIST_MARKER, leavesBlockOpen, textIn } from '../../lib/markdown/parse.ts';
import { codeBlocksIn, mapRanges, withSpaceIndents } from '../../lib/markdown/ranges.ts';
import { isForbidding, type RuleRange, type Split } from '../../lib/markdown/rules.ts';
import { firstSentence } from '../../lib/markdown/title.ts';
import {
  framesOf,
  isListed,
  isTitle,
  keyOf,
  parseTree,
  type Tree,
  type TreeNode,
  treeParser,
} from '../../lib/markdown/tree.ts';
import { tagsAround } from '../../lib/markdown/wrappers.ts';
import { excerpt } from '../../lib/text/words.ts';
import { type Lesson, lessonOf, type RuleContext, type StoreFile } from '../../model/lessons/lesson.ts';
import type { Splice } from '../../model/plan/anchor.ts';
import { assertText } from '../shapes/whole-files.ts';
import { type ContainerFile, containerAt, type StoreContents, type StoreShape } from '../store.ts';
import { nodeOnLine } from './anchors.ts';
import { spliceFormat } from './splice-format.ts';
import { createSplicer, type Splicer } from './splicer.ts';

/** A hash of a text's words that ignores wrapping, indentation and list markers. */
export const wordsHashOf = (text: string, headings: readonly string[] = []): string =>
  shortHash(
    (isForbidding(headings) ? 'Never: ' : '') +
      text
        .split(LINE_BREAK)
        .map((line) => line.replace(LIST_MARKER, ''))
        .join(' ')
        .replace(/\s+/g, ' ')
        .trim()
        .normalize('NFC'),
    16,
  );

const startsWithHeading = (text: string): boolean => /^#{1,6}\s/.test(text);

/** Strips a list item's marker, or an entry's heading. */
function bodyOf(text: string): string {
  const marker = LIST_MARKER.exec(text)?.[0];
  if (marker) return text.slice(marker.length).replace(new RegExp(`\\n {1,${marker.length}}`, 'g'), '\n');
  if (!startsWithHeading(text)) return text;
  const lines = text.includes('\n') ? text : text.replaceAll('\\n', '\n');
  return lines.replace(/^.*\n|\n-{3,}\s*$/g, '').trim();
}

/** After a decision the file is read again, and nearly all of its titles are the same. */
const asTitle = memoizeRecent((text: string) => excerpt(text, 160), 4096);

/** A rule's first sentence. If that ends in a colon, the next line of code or list is added. */
function titleFor({ title, headings }: RuleRange, body: string): string {
  const code = codeBlocksIn(body);
  const startsWithFence = code[0]?.from === 0 && code[0].block.marker !== '';
  const sentence = () => firstSentence(body.replace(/\n>/g, '\n'), withoutBold);
  const opening = title ?? (startsWithFence ? `${headings.at(-1) ?? 'Code'}:` : sentence());
  if (!opening.endsWith(':')) return asTitle(opening);
  // The first line is dropped below, so a code block keeps an empty line in place of its fence.
  const next = mapRanges(body, code, { inside: (_, { block }) => `\n${block.content}` })
    .split('\n')
    .slice(1)
    .find((line) => /[\p{L}\d]/u.test(line));
  return asTitle(`${opening} ${(next ?? '').replace(LIST_MARKER, '').replace(/^\s*(?:#|\/\/) /, '')}`);
}

function captionOf(node: TreeNode): string {
  const first = node.kind === 'row' ? node.parent : isListed(node) ? node : null;
  const siblings = first?.parent?.children ?? [];
  const above = siblings.slice(0, siblings.indexOf(first ?? node)).findLast((each) => !isListed(each));
  return above && (node.kind === 'row' || above.text.startsWith('**')) ? keyOf(above) : '';
}

/** A rule's context, as copies are compared by it. */
function contextOf(
  tree: Tree,
  node: TreeNode | undefined,
  isBare: boolean,
  targets: readonly string[],
): RuleContext {
  const frames = node ? framesOf(node) : [];
  const wordsOf = (nodes: readonly TreeNode[]) => nodes.map(keyOf).join(' ');
  const title = frames.filter(isTitle);
  const leadIns = frames.filter(({ kind }) => kind !== 'heading');
  return {
    title: wordsOf(title),
    headings: wordsOf(frames.filter((frame) => frame.kind === 'heading' && frame !== title[0])),
    leadIn: wordsOf(leadIns),
    leadInText: leadIns.map(({ text }) => text).join('\n'),
    caption: node ? captionOf(node) : '',
    tags: node ? tagsAround(tree, node) : [],
    isStep: node?.kind === 'step',
    isBare,
    links: targets.join(' '),
  };
}

function lessonsIn(source: StoreFile, name: string, tree: Tree, split: Split, type: string): Lesson[] {
  const { markdown } = tree;
  const isBare = !tree.nodes.some(({ kind }) => kind === 'heading');
  const definitions = definitionsIn(source.file.text);
  const rules = split(markdown);
  const hashes = rules.map((rule) => wordsHashOf(textIn(markdown, rule), rule.headings));
  const counts = countsOf(hashes, (hash) => hash);
  const seen = new Map<string, number>();
  return rules.map((rule, at) => {
    const text = textIn(markdown, rule);
    const body = bodyOf(text.replaceAll('\u00a0', ' '));
    const words = hashes[at] as string;
    // Duplicates are told apart by their headings, so neither inherits the other's id on a removal.
    const qualified = `${words.slice(0, 8)}-${shortHash(rule.headings.join('\n'), 3)}`;
    const times = (seen.get(qualified) ?? 0) + 1;
    seen.set(qualified, times);
    const handle = counts.get(words) === 1 ? words.slice(0, 8) : qualified + (times > 1 ? `-${times}` : '');
    return lessonOf(
      { ...source, file: { text, encoding: source.file.encoding } },
      { body, fields: { type, title: titleFor(rule, body), date: rule.date } },
      {
        id: `${name}#${handle}`,
        aliases: counts.get(words) === 1 ? [handle, `${name}#${qualified}`] : [handle],
        part: { selector: words, records: [] },
        lines: [rule.start + 1, rule.end],
        headings: rule.headings,
        words,
        context: contextOf(tree, nodeOnLine(tree, rule.start + 1), isBare, targetsUsedIn(text, definitions)),
      },
    );
  });
}

/** Formats typed text like the part that it replaces: a section, table row or list item. */
function formatLike(lesson: Lesson, typed: string): string {
  const old = lesson.file.text;
  // Trailing spaces are a Markdown line break, and the editor is not given them.
  const blanks = old.slice(old.trimEnd().length);
  const text =
    withUnixLines(typed)
      .replace(/^\s*\n/, '')
      .trimEnd() + blanks;
  if (leavesBlockOpen(text) && !leavesBlockOpen(old))
    throw new Refusal(
      'The new text leaves a code block or a comment open, which would swallow what follows. Close it.',
    );
  if (startsWithHeading(old)) return startsWithHeading(text) ? text : `${old.split('\n', 1)[0]}\n${text}`;
  if (/^\s*\|/.test(old) && !text.split('\n').every((line) => line.includes('|')))
    throw new Refusal('The rule is a row of a table, and the new text is not. Put | between its cells.');
  const marker = LIST_MARKER.exec(old)?.[0];
  if (!marker) return text;
  const indent = /^\s*/.exec(marker)?.[0] ?? '';
  if (!LIST_MARKER.test(text)) return asListItem(text, marker);
  return text.startsWith(indent) ? text : text.replace(/^(?=.)/gm, indent);
}

export const asListItem = (text: string, marker: string): string =>
  marker + withSpaceIndents(text).replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);

const splicesByFile = memoize((entries: StoreContents['entries']) => {
  const splices = new Map<string, Splice[]>();
  for (const { original } of entries.toSorted((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0)))
    for (const splice of original?.share?.splices ?? [])
      addTo(splices, splice.path ?? original?.path, splice);
  return splices;
});

const NO_SPLICES: readonly Splice[] = [];

/** What the rejections that still stand took out of a file, the latest first. */
export const splicesOutOf = ({ entries }: StoreContents, path: string): readonly Splice[] =>
  splicesByFile(entries).get(path) ?? NO_SPLICES;

interface PartsOptions {
  /** The record format that its steps name. */
  format: string;
  split: Split;
  type: string;
  /** Matches lines that belong to no lesson. */
  isSeparator?(line: string): boolean;
}

type PartsShape = StoreShape & { splicerOf(container: ContainerFile): Splicer };

export function markdownParts({ format, split, type, isSeparator }: PartsOptions): PartsShape {
  const parse = isSeparator ? treeParser(isSeparator) : parseTree;
  const splicerOf = memoize((container: ContainerFile) => createSplicer(container, format, parse));
  const splicerAt = (path: string, contents: StoreContents) =>
    splicerOf(containerAt(contents, path) as ContainerFile);
  return {
    splicerOf,
    formats: { [format]: spliceFormat(parse) },
    read(source, name) {
      assertText(source.file.text);
      const tree = parse(source.file.text);
      const { markdown } = tree;
      const lessons = lessonsIn(source, name, tree, split, type);
      const tooDeep = `nests deeper than the limit of ${MAX_LIST_DEPTH} levels on line ${markdown.tooDeepAt}, so what follows is not listed. Flatten it.`;
      return { container: source, lessons, ...(markdown.tooDeepAt && { warnings: [tooDeep] }) };
    },
    withdraw({ path, lines = [0, 0], words = '' }, contents) {
      const { step, splice } = splicerAt(path, contents).cut(lines, null, {
        earlier: splicesOutOf(contents, path),
      });
      return { steps: [step], part: { selector: words, records: [], splices: [splice] } };
    },
    whyNotRestore({ path, share }, _, contents) {
      if (!share?.splices?.length)
        return 'has lost its place in the file. Fix its metadata, or copy its text by hand.';
      return containerAt(contents, path)
        ? null
        : `belongs in ${path}, which is gone or cannot be read. Bring that back first.`;
    },
    restore({ path, share, encoding }, _, contents) {
      const container = containerAt(contents, path) as ContainerFile;
      const file = decodeAsLegacy(container.file, encoding);
      const splicer = splicerOf(file === container.file ? container : { ...container, file });
      return (share?.splices ?? []).flatMap((splice) =>
        splicer.putBack(splice, splicesOutOf(contents, path)),
      );
    },
    edit: (lesson, text, contents) => [
      splicerAt(lesson.path, contents).cut(lesson.lines ?? [0, 0], formatLike(lesson, text)).step,
    ],
  };
}
