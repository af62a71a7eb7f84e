// Link definitions, such as `[guide]: docs/guide.md`, and the links that use them.

import { LINE_BREAK } from './block-parser.ts';
import { replaceCode, replaceCodeBlocks } from './ranges.ts';

const DEFINITION = /^[\s>]*\[([^\]\n]+)\]:[ \t]*(?:<[^>\n]*>|\S+)(?:[ \t]+["'(].*["')])?[ \t]*$/;
const REFERENCE = /\[([^[\]]+)\](?![(:])/g;

const normalized = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

export const areDefinitions = (text: string): boolean =>
  text.includes(']:') && text.split(LINE_BREAK).every((line) => DEFINITION.test(line));

/** The line of each definition in a text, without its indentation, by label. */
export function definitionsIn(text: string): Map<string, string> {
  const lines = text.includes(']:') ? replaceCodeBlocks(text, '').split(LINE_BREAK) : [];
  return new Map(
    lines.flatMap((line) => {
      const label = DEFINITION.exec(line)?.[1];
      return label ? [[normalized(label), line.slice(line.indexOf('['))]] : [];
    }),
  );
}

/** The definitions in `removed` that `rest` uses and does not have itself. */
export function definitionsNeeded(removed: string, rest: () => string): string[] {
  const definitions = [...definitionsIn(removed)];
  if (definitions.length === 0) return [];
  const present = definitionsIn(rest());
  const lost = definitions.filter(([label]) => !present.has(label));
  const references = lost.length > 0 ? [...replaceCode(rest(), ' ').matchAll(REFERENCE)] : [];
  const used = new Set(references.map(([, label = '']) => normalized(label)));
  return lost.filter(([label]) => used.has(label)).map(([, line]) => line);
}
