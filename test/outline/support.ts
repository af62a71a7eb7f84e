import { plainRepository } from '../rules/samples.ts';

export const FARES = '## Fares\n\n- Round down in `src/fares/round.js`.\n\n### Tax\n\n- Add tax last.\n';
export const SHOP = `# Shop\n\n- Answer in English.\n\n${FARES}\n## Git\n\n- Rebase.\n`;

export const skill = (name, more = '') =>
  `---\nname: ${name}\ndescription: Use it to ${name}.\n${more}---\n\nRun the script.\n`;

/** A committed repository with some code. */
export function shop(files = { 'CLAUDE.md': SHOP }) {
  const code = [
    'src/fares/round.js',
    'src/fares/tax.js',
    'src/app.js',
    'lib/a.js',
    'lib/b.js',
    'docs/guide.md',
  ];
  const repo = plainRepository({
    ...Object.fromEntries(code.map((path) => [path, `// ${path}\n`])),
    ...files,
  });
  repo.commit();
  return repo;
}

export const changedIn = (repo) => repo.git('status', '--porcelain', '--untracked-files=all');

/** Paragraphs of reference, each of about 20 tokens. */
export const facts = (subject, count) =>
  Array.from(
    { length: count },
    (_, at) =>
      `- The ${subject} number ${at} is kept in a table of its own, beside the ledger of the harbour.`,
  ).join('\n');
