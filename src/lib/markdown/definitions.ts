// Link definitions, such as `[guide]: docs/guide.md`, and the links that use them.

import { LINE_BREAK } from './block-parser.ts';
import { replaceCode, replaceCodeBlocks } from './ranges.ts';

const DEFINITION = /^[\s>]*\[([^\]\n]+)\]:[ \t]*(?:<[^>\n]*>|\S+)(?:[ \t]+["'(].*["')])?[ \t]*$/;
const REFERENCE = /\[([^[\]]+)\](?![(:])/g;

const normalized = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

export const areDefinitions = (text: string): boolean =>
  text.includes(']:') && text.split(LINE_BREAK).every((line) => DEFINITION.test(line));

/** The label and line of each definition in a text, without its indentation. */
function allDefinitionsIn(text: string): [string, string][] {
  const lines = text.includes(']:') ? replaceCodeBlocks(text, '').split(LINE_BREAK) : [];
  return lines.flatMap((line): [string, string][] => {
    const label = DEFINITION.exec(line)?.[1];
    return label ? [[normalized(label), line.slice(line.indexOf('['))]] : [];
  });
}

/** The definition that counts for each label, which is the first. */
export const definitionsIn = (text: string): Map<string, string> => new Map(allDefinitionsIn(text).reverse());

const targetOf = (line = ''): string | undefined =>
  line
    .slice(line.indexOf(']:') + 2)
    .trim()
    .split(/\s/)[0];

/** The labels that a text uses, and defines with more than one target. */
export function labelsInDispute(text: string): string[] {
  const first = definitionsIn(text);
  const rivals = allDefinitionsIn(text).filter(
    ([label, line]) => targetOf(line) !== targetOf(first.get(label)),
  );
  return rivals.map(([label]) => label).filter((label) => labelsUsedIn(text).includes(label));
}

const labelsUsedIn = (text: string): string[] =>
  [...replaceCode(text, ' ').matchAll(REFERENCE)].map(([, label = '']) => normalized(label));

/** Where the links of a part of a file lead by the file's definitions. */
export const targetsUsedIn = (text: string, definitions: ReadonlyMap<string, string>): string[] =>
  definitions.size > 0 ? labelsUsedIn(text).flatMap((label) => targetOf(definitions.get(label)) || []) : [];

/** The definitions in `removed` that `rest` uses and does not have itself. */
export function definitionsNeeded(removed: string, rest: () => string): string[] {
  const definitions = [...definitionsIn(removed)].reverse();
  if (definitions.length === 0) return [];
  const present = definitionsIn(rest());
  const lost = definitions.filter(([label]) => !present.has(label));
  const used = new Set(lost.length > 0 ? labelsUsedIn(rest()) : []);
  return lost.filter(([label]) => used.has(label)).map(([, line]) => line);
}
