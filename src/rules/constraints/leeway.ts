// Whether a rule holds always and everywhere, by its other sentences and by the headings above it.

import { replaceCode } from '../../lib/markdown/ranges.ts';
import { wordSet } from '../search/terms.ts';
import { LANGUAGE_NAME } from './rule-scope.ts';

const LEEWAY = new RegExp(
  [
    'unless|without|until|exceptions?|exempt|acceptable|sparingly|last resort|only (?:if|when|for|with|as)',
    "(?:is|are|'s) (?:only |still )?(?:allowed|permitted|ok|okay|fine)",
    String.raw`(?:if|where|when(?:ever)?) (?:\w+ ){0,2}(?:possible|necessary|needed|required|unavoidable|must)`,
    // "It can leak" gives a reason, and "tests can" an exception.
    String.raw`(?<!\b(?:it|this|that|which|they|these) )(?:may|can)(?! not|'t)|I(?: will|'ll)|ask`,
  ]
    .map((words) => String.raw`\b(?:${words})\b`)
    .join('|'),
  'i',
);

/** The rule leaves room that a check would not. */
export const leavesRoom = (sentence: string): boolean => LEEWAY.test(replaceCode(sentence, 'it'));

/** These name a kind of rule. Any other word in a heading may name the part of the project, or the occasion, that its rules are for. */
const GENERAL_WORDS =
  wordSet(`a about agent agents ai all always and anti architecture assistant avoid banned basic basics before best
  boundaries branch branches branching build building claude code coding command commands commit commits common configuration constraints
  contributing control conventions core critical dependencies dependency dev develop developer development do don dont donts dos edit
  environment error errors essential essentials expectations files following for forbidden format formatting general generated getting git
  github global golden gotchas ground guardrails guidance guide guidelines handling hard hints hygiene important imports info information
  instructions key language lessons lint linting logging management manager mandatory md mistakes modify must naming negotiable
  negotiables never no non not notes of operations other overview package packages patterns pitfalls policy pr practices preferences
  principles process programming prohibited project prs pull quality quick reference repo repository requests requirements rule rules run
  running s safety security setup stack standards start started strict style t tech test testing tests the these things tips to tooling
  tools ts type types typing unit integration use version warnings what work workflow workflows working your`);
const OCCASION =
  /\b(?:when|while|during|if|unless|without|ask|old|former)\b|\bexample|^\W*(?:in|inside|for|on) /i;

/** A well-known ban, such as that on `any`, is general under any heading that names no occasion. */
export function standsUnderLimit(headings: readonly string[], isWellKnown: boolean): boolean {
  const wordsOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(new RegExp(`\\b(?:go|${LANGUAGE_NAME})(?!\\w)`, 'g'), '')
      .match(/\p{L}+/gu) ?? [];
  return headings.some(
    (heading) =>
      !wordsOf(heading).every((word) => GENERAL_WORDS.has(word)) && (!isWellKnown || OCCASION.test(heading)),
  );
}
