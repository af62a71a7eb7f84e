// The structure of a note as people write one: headings and bullets of any style, with line numbers.
import { withUnixLines } from '../../lib/formats/line-endings.ts';

export interface Block {
  kind: 'item' | 'paragraph' | 'code';
  line: number;
  text: string;
}

export interface Section {
  heading: string;
  level: number;
  line: number;
  /** The line after its last, subsections included. */
  end: number;
  blocks: Block[];
  children: Section[];
}

const BULLET =
  /^(\s*)(?:[-*+•◦▪‣·–—]\s+|[•・]|\(?\d{1,3}[.)]\s+|\(?[a-z][)]\s+|(?=\[[A-Za-z]\d+\]\s))(?:\[[ xX]\]\s+)?(.*)$/;
const RULE = /^\s*([-*_=])(?:\s*\1){2,}\s*$/;
const LABEL = /^(?:\*\*|__)?(\p{L}[\p{L}\d '’/&-]{1,40}?)(:?)(?:\*\*|__)?(:?)\s*$/u;
const LABEL_LEVEL = 7;

/** `isLabel` says which bare lines, such as "Lessons:" or "**Failures**", stand for headings. */
function headingAt(lines: readonly string[], index: number, isLabel: (text: string) => boolean) {
  const line = lines[index] ?? '';
  const hashed = /^ {0,3}(#{1,6})\s+(.*?)[\s#]*$/.exec(line) ?? /^(#{2,6})(\p{L}.*)$/u.exec(line);
  if (hashed) return { heading: hashed[2] ?? '', level: hashed[1]?.length ?? 1, lines: 1 };
  const underline = /^(={3,}|-{3,})\s*$/.exec(lines[index + 1] ?? '')?.[1];
  const standsAlone =
    (lines[index - 1] ?? '').trim() === '' && line.length < 80 && /^\p{L}.*[^.\s]\s*$/u.test(line);
  if (underline && standsAlone)
    return { heading: line.trim(), level: underline[0] === '=' ? 1 : 2, lines: 2 };
  const label = LABEL.exec(line)?.[1];
  return label && isLabel(label) ? { heading: label, level: LABEL_LEVEL, lines: 1 } : null;
}

const indentOf = (line: string) => line.replaceAll('\t', '    ').search(/\S/);

export interface Outline {
  root: Section;
  lines: string[];
}

export function outlineOf(source: string, isLabel: (text: string) => boolean): Outline {
  const lines = withUnixLines(source).split('\n');
  const root: Section = { heading: '', level: 0, line: 0, end: lines.length + 1, blocks: [], children: [] };
  const open = [root];
  let block: Block | null = null;
  let itemIndent = 0;
  let fence: string | null = null;
  let isAfterBlank = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const start = (kind: Block['kind'], text: string): Block => {
      const started = { kind, line: index + 1, text };
      open.at(-1)?.blocks.push(started);
      return started;
    };
    const isNested = block?.kind === 'item' && indentOf(line) > itemIndent;
    const opening: string | undefined = /^\s*(`{3,}|~{3,})[^`]*$/.exec(line)?.[1];
    const heading = fence || isNested ? null : headingAt(lines, index, isLabel);
    const bullet = BULLET.exec(line);
    if (block && (fence || (isNested && line.trim() !== ''))) {
      const own = block.kind === 'item' ? line.replace(new RegExp(`^[ \\t]{0,${itemIndent + 3}}`), '') : line;
      block.text += `${isAfterBlank ? '\n\n' : '\n'}${own}`;
    } else if (heading) {
      while ((open.at(-1)?.level ?? 0) >= heading.level) (open.pop() as Section).end = index + 1;
      const section = {
        heading: heading.heading,
        level: heading.level,
        line: index + 1,
        end: root.end,
        blocks: [],
        children: [],
      };
      open.at(-1)?.children.push(section);
      open.push(section);
      index += heading.lines - 1;
      block = null;
    } else if (line.trim() === '') {
      isAfterBlank = true;
      continue;
    } else if (RULE.test(line) || /^\s*<!--.*-->\s*$/.test(line)) block = null;
    else if (opening) block = start('code', line);
    else if (bullet) {
      itemIndent = indentOf(line);
      block = start('item', bullet[2] ?? '');
    } else if (block && block.kind !== 'code' && !isAfterBlank) block.text += `\n${line.trim()}`;
    else block = start('paragraph', line.trim());
    if (opening) fence = fence ? (opening.startsWith(fence) ? null : fence) : opening;
    isAfterBlank = false;
  }
  return { root, lines };
}

export const descendantsOf = (section: Section): Section[] =>
  section.children.flatMap((child) => [child, ...descendantsOf(child)]);

/** A section's text below its heading, exactly as written. */
export const textBelow = ({ lines }: Outline, section: Section, end = section.end): string =>
  lines
    .slice(section.line, end - 1)
    .join('\n')
    .replace(/^(?:={3,}|-{3,})\s*\n/, '')
    .replace(/\n\s*-{3,}\s*$/, '')
    .trim();
