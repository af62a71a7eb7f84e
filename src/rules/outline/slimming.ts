// Chooses the sections that need not be in every conversation, and where each could go.

import { posix } from 'node:path';
import type { Host } from '../../hosts/host.ts';
import { memoize } from '../../lib/base/memo.ts';
import { foreignBlocksIn, generatedNoticeIn } from '../../lib/markdown/foreign-blocks.ts';
import { introducesList, isLabel } from '../../lib/markdown/rules.ts';
import { framesOf, isListed, isTitle, parseTree, type TreeNode } from '../../lib/markdown/tree.ts';
import { wrappersAround } from '../../lib/markdown/wrappers.ts';
import { type Lesson, placeOf } from '../../model/lessons/lesson.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { nodeOnLine } from '../../stores/markdown/anchors.ts';
import { ANY_IMPORT, importedFileOf, importedNames } from '../../stores/project/imports.ts';
import { containerTextAt } from '../../stores/store.ts';
import { hasSecret } from '../alerts/alerts.ts';
import { DRIFTED } from '../alerts/kinds/drifted.ts';
import { tokensOfLessons } from '../details/facts.ts';
import type { Destination } from './destination.ts';
import { forbids, isProhibition, isStressed, namesOccasion } from './prohibitions.ts';
import { isUnder, pathsNamedBy } from './section-kind.ts';
import { type OutlineSection, partsOf, titleOf } from './sections.ts';
import type { Move } from './selection.ts';
import { type Suggestions, suggestionsFor } from './suggestion.ts';

/** A smaller section is not worth a file and a pointer. */
const MIN_TOKENS = 150;
/** A larger one is split by its subsections, so that an agent reads only the part that it needs. */
const MAX_TOKENS = 4000;
/** With more of it staying, the rest would no longer make sense by itself. */
const MAX_STAYING = 0.6;
/** The least tokens for which a section of rules, or one under a heading such as "Conventions", goes behind a pointer. */
const MIN_ON_SUBJECT = 300;
/** What nearly every task needs stays, unless it is longer than this. */
const MAX_EVERYDAY = 600;

/** Agents may get such a file by an import, but people read it too, and would find it emptied. */
const FOR_PEOPLE = /(?:^|\/)(?:readme|contributing|changelog|security|code_of_conduct)\.\w+$/i;

const EVERYDAY =
  /\b(?:commands?|scripts|build(?:ing)?|test(?:s|ing)?|lint\w*|format\w*|quick|overview|about|purpose|workflow|commits?|git|pull requests?|prs?|checklist|verif\w+|validation)\b/i;
const FOR_ALL_WORK =
  /\b(?:always|never|must|mandatory|rules?|principles?|guidelines?|conventions?|style|standards?|critical|important|security|safety|constraints?|boundaries|invariants?|gotchas?|pitfalls?|instructions|behaviou?r|communication|philosophy|practices|polic(?:y|ies)|requirements)\b|规则|规范|原则|約束|ルール|規約/i;

/** A section such as "Step 2" goes with the others of its series, or not at all. */
const movablePartsOf = (section: OutlineSection) =>
  partsOf(section).filter((part) => !/^\W*(?:step|phase|stage)\s*\d/i.test(titleOf(part)));

/** Whether a heading is mainly about everyday work, as "Development commands" is and "iOS simulator test harness" is not. */
function isEveryday(name: string): boolean {
  const words = name.replace(/\(.*?\)/g, '').match(/pull requests?|[\p{L}\d]{2,}/giu) ?? [];
  const matching = words.filter((word) => EVERYDAY.test(word));
  return EVERYDAY.test(words.at(-1) ?? '') || 3 * matching.length >= Math.max(1, words.length);
}

const linksToDocument = ({ body }: Lesson): boolean => /\]\([^):]+\.md[#)]/.test(body);

/** A sentence that leans on the one before it, as "Both do the same" and "Use the share sheet instead" do. */
const REFERS_BACK =
  /^\W*(?:both|(?:(?:when|if|once|after|in|\w+ of) )?(?:this|these|that|those)|it|they|otherwise|however|then|but|so|also|for example)\b|^[^.\n]*\b(?:instead\b(?! of)|step \d|above\b)|^\W*(?:solution|fix|why|reason|exceptions?|caveats?)\W*:/i;

/** Elsewhere, these words would mean another file. */
const NAMES_ITS_FILE = /\bthis (?:`?(?:CLAUDE|AGENTS|GEMINI)\.md|file\b|document\b)/i;

/** A paragraph above a node that introduces all the rest of its section, as "Both variants are needed:" does. */
function introductionOf(node: TreeNode): TreeNode | undefined {
  const { parent } = node;
  if (!parent || parent.kind === 'root' || isTitle(parent)) return undefined;
  const earlier = parent.children.slice(0, parent.children.indexOf(node));
  return (
    introductionOf(parent) ??
    earlier.find(
      ({ kind, text, children }, at) =>
        kind === 'text' &&
        children.length === 0 &&
        parent.children[at + 1]?.kind !== 'code' &&
        introducesList(text) &&
        !isLabel(text),
    )
  );
}

/** The first node of what a node cannot be parted from: its introduction, procedure, table, tags or list, and what it refers back to. */
function unitOf(node: TreeNode): TreeNode {
  const { parent, kind, text } = node;
  const introduction = introductionOf(node);
  if (introduction) return introduction;
  // Under a sentence such as "There are three layers:", half of a list would be false.
  const isUnderLabel = parent?.kind === 'text' && kind === 'item' && isLabel(parent.text);
  const isAlone = parent?.kind === 'heading' || parent?.kind === 'root' || isUnderLabel;
  if (parent && !isAlone) return unitOf(parent);
  const earlier = parent?.children.slice(0, parent.children.indexOf(node)) ?? [];
  const previous = earlier.at(-1);
  // A bold line names the list, or whatever else, that comes next.
  const label = isListed(node) ? earlier.findLast((each) => !isListed(each)) : previous;
  if (label?.kind === 'text' && kind !== 'heading' && /^\*\*[^*]*\*\*\W?$/.test(label.text)) return label;
  const isTied = kind === 'step' ? previous?.kind === 'step' : kind === 'code' || REFERS_BACK.test(text);
  return previous && isTied ? unitOf(previous) : node;
}

/** The rules that must stay loaded, each with what it cannot be parted from. */
function stayingIn(
  snapshot: Snapshot,
  { path, rules }: OutlineSection,
  mustStay: (rule: Lesson) => boolean,
): Set<Lesson> {
  const tree = parseTree(containerTextAt(snapshot, path));
  const unitFor = ({ lines = [0, 0] }: Lesson) => unitOf(nodeOnLine(tree, lines[0]) ?? tree.root);
  function isHeldByTag({ lines = [0, 0] }: Lesson): boolean {
    const node = nodeOnLine(tree, lines[0]) ?? tree.root;
    // A tag around headings says of their sections what a heading would, as <critical_rules> does.
    const wrappers = wrappersAround(tree, node).map(({ opening }) => opening.text.replace(/[_-]/g, ' '));
    return (
      framesOf(node).some(({ kind, text }) => kind === 'element' && forbids(text)) ||
      wrappers.some((text) => forbids(text) || FOR_ALL_WORK.test(text))
    );
  }
  const units = new Set(rules.filter((rule) => mustStay(rule) || isHeldByTag(rule)).map(unitFor));
  const stays = (rule: Lesson) => [unitFor(rule), ...framesOf(unitFor(rule))].some((node) => units.has(node));
  // A lead-in stays for any item of its list. The items that go take a copy along.
  const leadIns = new Set(
    [...units]
      .flatMap(framesOf)
      .filter(({ kind }) => kind === 'text')
      .map(unitOf),
  );
  return new Set(rules.filter((rule) => stays(rule) || leadIns.has(unitFor(rule))));
}

function destinationFor(
  section: OutlineSection,
  suggestions: Suggestions,
  hosts: readonly Host[],
): Destination | undefined {
  const { heading, tokens } = section;
  const name = titleOf(section);
  const { kind, scope, scoped, nested, skill, document } = suggestions;
  const byScope = scope?.isSure ? (hosts.length > 1 ? (nested ?? scoped) : (scoped ?? nested)) : undefined;
  if (isEveryday(name) && tokens <= MAX_EVERYDAY) return undefined;
  // Reference on a folder is mostly needed by work outside it, so only rules go by their scope.
  const isRules = FOR_ALL_WORK.test(name) || kind === 'rules';
  if (isRules && isEveryday(name)) return undefined;
  if (isRules && (byScope || FOR_ALL_WORK.test(name))) return byScope;
  const parent = heading?.node.parent;
  const isAmongRules = parent && !isTitle(parent) && FOR_ALL_WORK.test(parent.text);
  if ((isRules || isAmongRules) && tokens < MIN_ON_SUBJECT) return undefined;
  return (kind === 'steps' && skill) || document;
}

/** The places of the rules on both sides of every drift. */
const driftedPlaces = memoize(
  (lessons: readonly Lesson[]) =>
    new Set(
      lessons.flatMap((rule) =>
        (rule.proofs ?? []).flatMap(({ kind, path }) => (kind === DRIFTED.name ? [placeOf(rule), path] : [])),
      ),
    ),
);

export interface SlimmingOptions {
  hosts: readonly Host[];
  isTaken(path: string): boolean;
  /** Whether every client in use gets a file by itself, when it works on the files that this is for. */
  reachesAll(destination: Destination): boolean;
  /** Whether a client in use that does not get the file today would be told of this skill, and so start with more. */
  burdensOthers(skill: Destination): boolean;
  /** Whether another file of the start has the rule too. Moving both would only make two equal files. */
  isRepeated(rule: Lesson): boolean;
}

export function slimmingMoves(
  snapshot: Snapshot,
  file: OutlineSection,
  { hosts, isTaken, reachesAll, burdensOthers, isRepeated }: SlimmingOptions,
): Move[] {
  const moves: Move[] = [];
  const isPlanned = (path: string) => moves.some(({ to }) => to.path === path);
  const foreign = foreignBlocksIn(file.text).flatMap(({ text, isManual }) => (isManual ? [] : text));
  const isOthers = ({ file: { text } }: Lesson) => foreign.some((block) => block.includes(text));

  // Mirrors are compared file by file, so a move would end such an alert without settling it.
  const hasDrifted = (rule: Lesson) => driftedPlaces(snapshot.lessons).has(placeOf(rule));

  function moveOf(section: OutlineSection): Move | undefined {
    const { path, rules, text } = section;
    if (text.includes('<!-- assay:') || rules.some(isOthers) || rules.some(hasDrifted)) return undefined;
    // A list of pointers is how agents find those documents, and would not be followed behind another.
    if ([isRepeated, linksToDocument].some((test) => 2 * rules.filter(test).length > rules.length))
      return undefined;
    const selection = { path, rules, sections: [section] };
    const suggestions = suggestionsFor(
      snapshot,
      selection,
      hosts,
      (each) => isTaken(each) || isPlanned(each),
    );
    const skill = suggestions.skill && !burdensOthers(suggestions.skill) ? suggestions.skill : undefined;
    const to = destinationFor(section, { ...suggestions, skill }, hosts);
    if (!to || isPlanned(to.path)) return undefined;
    const isScoped = (to === suggestions.scoped || to === suggestions.nested) && reachesAll(to);
    function isCovered(rule: Lesson): boolean {
      const paths = isScoped ? pathsNamedBy(snapshot, rule) : [];
      return paths.length > 0 && paths.every((each) => isUnder(each, suggestions.scope?.folders ?? []));
    }
    // What a procedure or an example stresses makes sense only within it.
    const isOnePiece = suggestions.kind === 'steps' || /\bexamples?\W*$/i.test(titleOf(section));
    const staying = stayingIn(
      snapshot,
      section,
      (rule) =>
        hasSecret(rule) ||
        NAMES_ITS_FILE.test(rule.body) ||
        importedNames(rule.body, ANY_IMPORT).some(
          (name) => name.startsWith('~') || isTaken(posix.join(posix.dirname(path), importedFileOf(name))),
        ) ||
        ((isProhibition(rule) || namesOccasion(rule) || (isStressed(rule) && !isOnePiece)) &&
          !isCovered(rule)),
    );
    const leaving = rules.filter((rule) => !staying.has(rule));
    // What follows such an opening explains it, and would be missed.
    const isExplanation = rules
      .slice(0, 1)
      .some((rule) => staying.has(rule) && (isStressed(rule) || namesOccasion(rule)));
    const isWorthIt =
      !isExplanation &&
      tokensOfLessons(leaving) >= MIN_TOKENS &&
      tokensOfLessons([...staying]) <= MAX_STAYING * tokensOfLessons(rules);
    return isWorthIt ? { ...selection, rules: leaving, to } : undefined;
  }

  function visit(section: OutlineSection): void {
    const parts = movablePartsOf(section);
    // Where a file has two top headings, each is a whole guide, and no subject.
    const isGuide = section.heading?.node.level === 1 && 2 * section.tokens > file.tokens;
    const isSplit =
      parts.length > 1 && (section.tokens > MAX_TOKENS || isGuide || isEveryday(titleOf(section)));
    const move = section.tokens >= MIN_TOKENS && !isSplit ? moveOf(section) : undefined;
    if (move) moves.push(move);
    else parts.forEach(visit);
  }
  if (!generatedNoticeIn(file.text) && !FOR_PEOPLE.test(file.path)) movablePartsOf(file).forEach(visit);
  return moves;
}
