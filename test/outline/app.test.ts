import { expect, test } from 'vitest';
import { KEY, reason } from '../support/keys.ts';
import { openApp, openLibrary, withEditor } from '../support/terminal.ts';
import { FARES, facts, SHOP, shop, skill } from './support.ts';

async function openOutline(repo, options) {
  const app = await openLibrary(repo, options);
  await app.goToTab('Outline');
  await app.select('Fares');
  return app;
}

test('a section moves by one key, to a suggested place, with a preview', async () => {
  const repo = shop();
  const app = await openOutline(repo);
  await app.do('move').sees('for src/fares/**');
  await app.sees(/Claude Code +\d+ → \d+ tokens at the start; gets it when/);
  await app.do(KEY.enter).sees('Moved "Fares" to .claude/rules/fares.md');
  expect(repo.read('CLAUDE.md')).toBe(SHOP.replace(`${FARES}\n`, ''));
  await app.do('undo').sees('Undone');
  expect(repo.read('CLAUDE.md')).toBe(SHOP);
});

test('a section is kept, edited and rejected as one thing', async () => {
  const repo = shop();
  const app = await openOutline(repo, withEditor('sed -i s/last/first/ "$1"'));
  await app.do('keep').sees('Keep "Fares", with 2 rules?');
  await app.confirm().sees('Kept 2');
  await app.do('edit').sees('Edited "Fares"');
  expect(repo.read('CLAUDE.md')).toBe(SHOP.replace('last', 'first'));
  await app.do('reject').sees('Reject "Fares", with 2 rules');
  await app.do(reason('outdated')).sees('y yes');
  await app.confirm().sees('Rejected 2');
  expect(repo.read('CLAUDE.md')).toBe(SHOP.replace(`${FARES}\n`, ''));
});

test('a new rule goes under the heading that is picked', async () => {
  const repo = shop();
  const app = await openOutline(repo);
  await app.do('new-rule').sees('Under which heading');
  await app.do(KEY.enter).sees('A new rule in CLAUDE.md › Fares');
  await app.submit('Show cents.').sees('Added "Show cents."');
  expect(repo.read('CLAUDE.md')).toContain('round.js`.\n- Show cents.\n');
});

test('the Overview offers a checklist of moves, of which the ticked are made', async () => {
  const repo = shop({
    'CLAUDE.md': `## Architecture\n\n${facts('module', 30)}\n\n## Glossary\n\n${facts('term', 30)}\n`,
  });
  const app = await openApp(repo);
  await app.sees('2 sections could load later');
  await app.select('could load later');
  await app.do('slim').sees('2 ticked');
  await app.type(' ').sees('1 ticked');
  await app.confirm().sees('Moved "Glossary"');
  expect(repo.list('docs/agents')).toEqual(['glossary.md']);
});

test('a client in use that gets no rules is a row, which leads to the remedy', async () => {
  const repo = shop({ 'CLAUDE.md': SHOP, '.codex/config.toml': '' });
  const app = await openApp(repo);
  await app.select('Codex gets none of your rules');
  await app.do('open').sees(/move 4 rules to AGENTS\.md.*esc finish/);
  await app.do('accept-todo').sees('Go ahead?');
  await app.confirm().sees('Gave Codex');
  expect(repo.read('AGENTS.md')).toBe(SHOP);
});

test('e on a skill asks which of its files', async () => {
  const repo = shop({
    '.claude/skills/ship/SKILL.md': skill('ship'),
    '.claude/skills/ship/ship.sh': 'old\n',
  });
  const app = await openLibrary(repo, withEditor('echo new > "$1"'));
  await app.do('edit').choose('ship.sh');
  await app.sees('Edited ship.sh');
  expect(repo.read('.claude/skills/ship/ship.sh')).toBe('new\n');
});

test('the row of a whole file opens it in the editor', async () => {
  const repo = shop({ 'CLAUDE.md': '- Answer in English.\n' });
  const app = await openLibrary(repo, withEditor('sed -i s/English/German/ CLAUDE.md'));
  await app.goToTab('Outline');
  await app.do('edit').sees('German');
});

test('the checklist of moves counts only the ticked', async () => {
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Ledgers\n\n${facts('ledger', 30)}\n\n## Docks\n\n${facts('dock', 30)}\n`,
  });
  const app = await openLibrary(repo);
  await app.do('slim').sees('With the ticked');
  const tokens = () => Number(/starts with ([\d,]+) tokens, not/.exec(app.text())[1].replace(',', ''));
  const withBoth = tokens();
  await app.do('mark').losesSightOf(`starts with ${withBoth} tokens`);
  const { moves } = repo.json('context', 'slim');
  expect(tokens()).toBe(withBoth + moves[0].tokens);
});

test('a rule that moved is no former wording of a new one, but its repeat, and its rejection keeps its reason', async () => {
  const rule = '- Use prepared statements for all queries to the ledger.\n';
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Data\n\n${rule}- Close each cursor.\n\n## Git\n\n- Rebase.\n`,
  });
  repo.json('library', 'move', 'CLAUDE.md#Data', '--to', 'docs/data.md');
  await (await openApp(repo)).quit();
  repo.write({ 'CLAUDE.md': repo.read('CLAUDE.md') + rule.replace('all', 'all SQL') });
  const app = await openApp(repo);
  await app.selects('1 pair of texts is much alike');
  await app.quit();
  const { id } = repo.json('library', 'list').items.find(({ title }) => title.includes('cursor'));
  repo.json('library', 'reject', id, '--reason', 'vague', '--yes');
  expect(repo.run('diff', 'HEAD').stdout).toMatch(/### Rejected \(1\)\s+- `Close each cursor.*too vague/);
});
