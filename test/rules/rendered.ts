// What a Markdown file says, read from the HTML of a parser that assay does not use.

import { marked } from 'marked';

const TAG = /<(\/?)(h[1-6]|p|ul|ol|li|table|thead|tr|pre|blockquote|hr|never|details)\b[^>]*>/g;

/** The block elements of some HTML, each with its inner HTML. */
function elementsOf(html) {
  const open = [{ tag: '', children: [], from: 0, html: '' }];
  for (const { 0: whole, 1: closes, 2: tag, index } of html.matchAll(TAG)) {
    if (closes && open.at(-1).tag === tag) {
      const element = open.pop();
      element.html = html.slice(element.from, index);
    } else if (!closes) {
      const element = { tag, children: [], from: index + whole.length, html: '' };
      open.at(-1).children.push(element);
      if (tag !== 'hr') open.push(element);
    }
  }
  return open[0].children;
}

/** A link's target is part of what a rule says. Whether its list is tight is not. */
const wordsOf = ({ html }) =>
  html
    .replace(/<a href="([^"]*)"[^>]*>/g, ' $1 ')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

const leadsIn = (element) =>
  element?.tag === 'p' &&
  (/:$/.test(wordsOf(element)) || /^<strong>[^<.]{1,30}<\/strong>$/.test(element.html));

/** Each statement with its context: headings, the tag around it, the line that leads into it, and its kind of list or its table's head. */
export function statementsOf(text) {
  const body = text
    .replace(/^\ufeff/, '')
    .replace(/^---\r?\n[\s\S]*?\n---(?:\r?\n|$)/, '')
    .replace(/<!-- assay:(\w+):start[\s\S]*?<!-- assay:\1:end -->/g, '***');
  const headings = [];
  return elementsOf(marked.parse(body, { gfm: true })).flatMap((element, at, all) => {
    const { tag, children } = element;
    if (/^h\d/.test(tag)) {
      headings.length = Number(tag[1]) - 1;
      headings.push(wordsOf(element));
    }
    if (tag[0] === 'h') return [];
    // A paragraph that leads in itself starts anew.
    const isLedInto = leadsIn(all[at - 1]) && !leadsIn(element);
    const frames = [...headings.filter(Boolean), ...(isLedInto ? [wordsOf(all[at - 1])] : [])];
    const said = (part, ...more) => ({
      words: wordsOf(part),
      frames: [...frames, ...more],
      leadsIn: leadsIn(part),
      isListed: more.length > 0,
      lines: part.html.split('\n'),
    });
    if (tag === 'never' || tag === 'details') {
      const name = /<summary>(.*)<\/summary>/.exec(element.html)?.[1] ?? tag;
      return children
        .flatMap((child) => (child.tag === 'ul' ? child.children : child))
        .map((part) => said(part, name));
    }
    if (tag === 'table') return children.slice(1).map((row) => said(row, wordsOf(children[0])));
    return tag === 'ul' || tag === 'ol' ? children.map((item) => said(item, tag)) : [said(element)];
  });
}

export const lineOf = ({ words, frames }) => `${frames.join(' › ')} ⇒ ${words}`;

/** The statements of `ours` that `theirs` does not have as often, in the same context. */
export function missingFrom(theirs, ours) {
  const left = theirs.map(lineOf);
  return ours.filter((each) => {
    const at = left.indexOf(lineOf(each));
    return at < 0 || !left.splice(at, 1);
  });
}
