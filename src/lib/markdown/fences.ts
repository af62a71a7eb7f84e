// Wraps any text as Markdown code, whatever backticks it holds.

/** Returns a fence longer than any run of backticks in the text. */
const backticksFor = (text: string, min: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((max, { length }) => Math.max(max, length + 1), min));

export const asCodeBlock = (text: string, language = ''): string =>
  [backticksFor(text, 3) + language, text, backticksFor(text, 3)].join('\n');

export function asCodeSpan(text: string): string {
  const [fence, space] = [backticksFor(text, 1), text.includes('`') ? ' ' : ''];
  return fence + space + text + space + fence;
}
