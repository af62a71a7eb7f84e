import { isStyled, theme } from '../text/theme.ts';
import { codeSpansIn } from './inline.ts';
import { mapRanges } from './ranges.ts';

/** A code span in the style of code. It keeps its backticks only where the output has no styles. */
export function styledSpan(source: string): string {
  const [, , code = source] = /^(`+)(.+)\1$/s.exec(source) ?? [];
  return isStyled ? theme.code(code.replace(/^ (.*\S.*) $/s, '$1')) : source;
}

/** A title that was cut short may end inside a span. */
const CUT_SPAN = /(?<=^|[\s("])`([^`]*…)(?!.*`)/;

/** Styles the code spans of a sentence or a title. Pass it through `visible` first. */
export const withStyledCode = (text: string): string =>
  isStyled && text.includes('`')
    ? mapRanges(text, codeSpansIn(text), { inside: styledSpan }).replace(CUT_SPAN, (_, code) =>
        theme.code(code),
      )
    : text;
