import fs from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, PROJECT, tokensOf } from './pages.ts';

const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(page, href) {
  const [path, anchor] = href.split('#');
  const target = path ? posix.join(posix.dirname(page), path) : page;
  return fs.existsSync(join(PROJECT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)('each link of %s leads to a file, and to a heading in it', (page) => {
  const hrefs = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href);
  expect(hrefs.filter((href) => !href.startsWith('https:') && !leadsSomewhere(page, href))).toEqual([]);
});
