import { posix } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import { toList } from '../../lib/formats/lenient-fields.ts';
import {
  bodyStartOf,
  formatField,
  parseMarkdownFile,
  withFieldLine,
} from '../../lib/markdown/front-matter.ts';
import { LIST_MARKER } from '../../lib/markdown/parse.ts';
import { withBoldHeadings } from '../../lib/markdown/ranges.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { isListed, parseTree, sourceUnder, type TreeNode } from '../../lib/markdown/tree.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { hashOfBareText } from '../../model/lessons/essence.ts';
import { isRule, type Lesson, wholeTextOf } from '../../model/lessons/lesson.ts';
import { WAS_MERGED } from '../../model/lessons/reason.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { isCurated } from '../../stores/lookup.ts';
import { bestCopyFirst } from '../relations/copies.ts';
import { haveSameContext } from '../relations/rule-copies.ts';
import { useOf } from '../usage/use.ts';
import { escapeFor } from './agent-text.ts';
import { editableText, isUnchanged, planDecision } from './decision.ts';
import { combinePlans, planSuperseding } from './supersession.ts';

/** Sorts the items best first. The first will receive the merged text. */
export function inMergingOrder(items: readonly Knowledge[]): [Knowledge, ...Knowledge[]] {
  const rejected = items.find(({ status }) => status === 'rejected');
  if (rejected) throw new Refusal(`${rejected.id} is rejected. Restore it first.`);
  if (new Set(items).size < 2) throw new Refusal('Merging takes two lessons or more.');
  return [...new Set(items)].sort(bestCopyFirst) as [Knowledge, ...Knowledge[]];
}

const isWholeFile = (item: Knowledge): item is Lesson => item.kind === 'lesson' && !item.part;
const bodyStartIn = (item: Knowledge) => (isWholeFile(item) ? bodyStartOf(item.file.text) : 0);

/** The section that promotion appends to a file. */
const PROVENANCE = /\n+## (?:Source|Provenance)\n(?![\s\S]*\n#)[\s\S]*$/;

const sentencesOf = (prose: string): string[] => prose.split(/(?<=[.!?]\s+)(?=\S)/);

/** The top-level parts of a text. A lead-in stays with its list or code, which means nothing without it. */
function partsOf(text: string): { source: string; isProse: boolean }[] {
  const parts = (nodes: readonly TreeNode[]): ReturnType<typeof partsOf> =>
    nodes.flatMap((node) =>
      node.kind === 'heading'
        ? [{ source: node.text, isProse: false }, ...parts(node.children)]
        : {
            source: sourceUnder([node]),
            isProse: node.kind === 'text' && node.children.length === 0,
          },
    );
  return parts(parseTree(text).root.children);
}

/**
 * A text without the parts that `seen` has word for word. Adds the others to it.
 * A sentence that follows a new one gets its sense from that, as "Then restart" does, and is no repeat.
 */
function withoutRepeats(text: string, seen: Set<string>): string {
  const isNew = (statement: string) => {
    const key = hashOfBareText(statement.replace(/^#+ (?:\w+: )?/, ''));
    return !seen.has(key) && Boolean(seen.add(key));
  };
  return partsOf(text)
    .map(({ source, isProse }) => {
      const statements = isProse ? sentencesOf(source) : [source];
      const first = statements.map(isNew).indexOf(true);
      return first < 0 ? '' : statements.slice(first).join('').trimEnd();
    })
    .filter(Boolean)
    .join('\n\n');
}

/** Whether a rule has a list of its own, or a place in a procedure, from which its words get their sense. */
const hasStructure = (item: Knowledge): boolean =>
  item.kind === 'lesson' &&
  isRule(item) &&
  (item.context?.isStep === true || parseTree(item.body).nodes.some(isListed));

/** An item's text, with its title unless that is only its first words. */
const wordsOf = (item: Knowledge): string =>
  item.kind === 'lesson' &&
  (item.description || !item.body.replaceAll('**', '').includes(item.title.replace(/…$/, '')))
    ? wholeTextOf(item)
    : item.body;

/** The first item's text, followed by all that the others say, apart from exact repeats. */
export function draftOfMerge([target, ...others]: readonly [Knowledge, ...Knowledge[]]): string {
  const base = editableText(target).slice(bodyStartIn(target)).replaceAll('\r\n', '\n').trim();
  const seen = new Set<string>();
  withoutRepeats(isRule(target) ? target.body : base, seen);
  const additions = others
    .map((item) => {
      const rest = withoutRepeats(wordsOf(item).replace(PROVENANCE, ''), seen);
      return rest && hasStructure(item) ? item.body : rest;
    })
    .filter(Boolean)
    .map((text) => escapeFor(target, withBoldHeadings(text)));
  const indent = ' '.repeat(LIST_MARKER.exec(base)?.[0].length ?? 0);
  const joined = additions.reduce(
    (draft, text) => {
      if (/^\s*\|/.test(draft)) return `${draft}\n${text}`;
      const isOneParagraph = [draft.replace(LIST_MARKER, ''), text].every((each) =>
        /^[\p{L}`*].*$/u.test(each),
      );
      if (isRule(target) && isOneParagraph)
        return `${draft}${/[.!?:;。]\W*$/.test(draft) ? '' : '.'} ${text}`;
      return `${draft}\n\n${text.replace(/^(?=.)/gm, indent)}`;
    },
    base.replace(PROVENANCE, ''),
  );
  return `${joined}${PROVENANCE.exec(base)?.[0] ?? ''}\n`;
}

/** Refuses a draft that nobody reads, if it would take words out of the context that gives them their sense. */
export function assertDraftKeepsMeaning([target, ...others]: readonly [Knowledge, ...Knowledge[]]): void {
  const stranger = others.find((other) => !haveSameContext(target, other));
  if (stranger)
    throw new Refusal(
      `${target.id} and ${stranger.id} stand under different headings or lead-ins, or load for different files. Write the merged text yourself, and give it with --file.`,
    );
  const structured = [target, ...others].find(hasStructure);
  if (structured && others.some(({ body }) => hashOfBareText(body) !== hashOfBareText(target.body)))
    throw new Refusal(
      `${structured.id} is a step, or has a list of its own, so joining the texts could change what they say. Write the merged text yourself, and give it with --file.`,
    );
  const forbidding = [target, ...others].find(({ body }) =>
    parseTree(body).nodes.some(({ kind, text }) => kind === 'heading' && isForbidding([text])),
  );
  if (forbidding)
    throw new Refusal(
      `${forbidding.id} has a heading that forbids what is under it, so joining the texts could change what they say. Write the merged text yourself, and give it with --file.`,
    );
}

/** Front matter for a merged lesson: the summed feedback, the tags and the source ids. */
function carriedFields(snapshot: Snapshot, target: Lesson, others: readonly Knowledge[], now: number) {
  const uses = [target, ...others].map((item) => useOf(item, snapshot, now));
  const total = (count: (use: (typeof uses)[number]) => number) =>
    uses.reduce((sum, use) => sum + count(use), 0);
  const events = total((use) => use.events);
  const lessons = [target, ...others].filter((item) => item.kind === 'lesson');
  const tags = [
    ...new Set(lessons.flatMap(({ scope, fields }) => (scope === target.scope ? fields.tags : []))),
  ];
  return {
    merged_from: [
      ...toList(parseMarkdownFile(target.file.text).fields.merged_from),
      ...others.filter(({ scope }) => scope === target.scope).map(({ id }) => id),
    ],
    ...(tags.length > target.fields.tags.length && { tags }),
    ...(events > 0 && {
      utility: Number((total((use) => use.utility * use.events) / events).toFixed(4)),
      reward_count: events,
      helpful_count: total((use) => use.helpful),
      harmful_count: total((use) => use.harmful),
    }),
  };
}

/** Writes the merged text to the first item. The others are rejected as superseded, so they and their sources stay on record. */
export function planMerge(
  snapshot: Snapshot,
  [target, ...others]: readonly [Knowledge, ...Knowledge[]],
  words: string,
  actor: Actor,
): Plan {
  if (words.trim() === '') throw new Refusal('The merged text is empty, so nothing was merged.');
  const whole = bodyStartOf(words) > 0 ? words : target.file.text.slice(0, bodyStartIn(target)) + words;
  const keepsUse = isWholeFile(target) && isCurated(target) && posix.extname(target.path) === '.md';
  const text = Object.entries(keepsUse ? carriedFields(snapshot, target, others, actor.now) : {}).reduce(
    (result, [key, value]) => withFieldLine(result, key, formatField(key, value)),
    whole,
  );
  const rejection = planSuperseding(snapshot, target, others, actor, WAS_MERGED);
  const edit = isUnchanged(target, text)
    ? []
    : [planDecision(snapshot, { verb: 'edit', text }, [target], actor)];
  const summary = `Merged ${plural(others.length + 1, 'lesson')} into one, in the place of ${quote(target.title)}`;
  return { ...combinePlans(rejection, edit, summary), action: 'merge' };
}
