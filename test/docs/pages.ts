import fs from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';

export const PROJECT = join(import.meta.dirname, '../..');

const manual = fs
  .readdirSync(join(PROJECT, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'));
export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...manual.map((name) => `docs/${name}`),
];

/** A page's Markdown tokens of one type, at any depth. */
export function tokensOf(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(fs.readFileSync(join(PROJECT, page), 'utf8')), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

export const blocksOf = (page) => tokensOf(page, 'code');
