// Instruction files to test on: generated ones, and those of real repositories.

import fs from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { groupsOf } from '../../src/lib/base/groups.ts';
import { repository, scratchFolder } from '../support/repository.ts';

/** Each takes a number, which sets its text apart from the others'. */
const BLOCKS = [
  (n) => `## Section ${n}`,
  (n) => `Setext ${n}\n========`,
  (n) => `Say thing ${n} once,\nand then\ngo on here.`,
  (n) => `- Item ${n}a\n- Item ${n}b\n  wrapped\n- Item ${n}c`,
  (n) => `* Loose ${n}a\n\n* Loose ${n}b\n\n  with a second paragraph`,
  (n) =>
    `1. Step ${n}a\n   - nested\n     - deeper\n2. Step ${n}b\n   \`\`\`sh\n   # no heading\n\n   - no item\n   \`\`\`\n3. Step ${n}c`,
  (n) => `Run it ${n} times:\n\n\`\`\`sh\n# comment\n\nmake ${n}\n\`\`\``,
  (n) => `~~~\n## not a heading ${n}\n~~~`,
  (n) => `| Name | Use |\n|---|---|\n| a${n} | één |\n| b${n} | 二 |`,
  (n) => `> Quote ${n}\n> goes on`,
  (n) => `**Label ${n}:**\n- Under label ${n}  `,
  (n) => `### Twins ${n}\n- A twin`,
  (n) => `### Both ${n}\n- A twin\n- Between ${n}\n- A twin`,
  (n) => `Never run any of these ${n} in production:\n- Drop table ${n}\n- Flush cache ${n}`,
  (n) => `Never run this one on host ${n}:\n\n- Reboot host ${n}`,
  (n) => `**Never:**\n\n- Commit keys ${n}`,
  (n) => `Release it in order ${n}\n1. Build part ${n}\n2. Ship part ${n}\n3. Tell team ${n}`,
  (n) => `- Read [guide${n}] first\n\n  [guide${n}]: https://example.com/${n}\n- Keep to [guide${n}] too`,
  (n) => `See the [manual${n}] often.\n\n[manual${n}]: https://example.com/m${n}`,
  (n) => `- Look at \`src/old.ts\` for ${n}\n---`,
  (n) => `<never>\n\n- Force push ${n}\n- Skip hooks ${n}\n\n</never>`,
  (n) => `<details>\n<summary>Host ${n}</summary>\n\nUse apt ${n} there.\n\n</details>`,
  () => '---',
];

export const generatedFile = fc
  .record({
    blocks: fc.array(fc.tuple(fc.constantFrom(...BLOCKS), fc.constantFrom('\n\n', '\n\n', '\n\n\n')), {
      minLength: 2,
      maxLength: 10,
    }),
    start: fc.constantFrom('', '# Title\n\n', '---\nglobs: *.rs\n---\n', '\ufeff# Title\n'),
    end: fc.constantFrom('', '\n', '\n\n'),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ blocks, start, end, eol }) => {
    const body = blocks.map(([block, gap], n) => block(n) + gap).join('');
    return (start + body.replace(/^---/, '***').replace(/\n+$/, '') + end).replaceAll('\n', eol);
  });

/** The files of each repository, by its name. None without the folder of other people's data. */
export const REAL_REPOSITORIES = process.env.ASSAY_SHARED
  ? [
      ...groupsOf(
        fs
          .readFileSync(join(process.env.ASSAY_SHARED, 'corpus/knowledge-files.jsonl'), 'utf8')
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
        ({ repo }) => repo,
      ),
    ]
  : [];

/** A repository that has never seen assay. */
export function plainRepository(files = {}, root = scratchFolder()) {
  const repo = repository({}, root);
  if (repo.list('.agents').length === 0) repo.remove('.agents');
  return repo.write(files);
}

export function checkOut(rows) {
  const repo = plainRepository();
  for (const { path, text, link } of rows) {
    fs.mkdirSync(dirname(repo.at(path)), { recursive: true });
    if (link) fs.symlinkSync(link, repo.at(path));
    else fs.writeFileSync(repo.at(path), text);
  }
  return repo;
}
