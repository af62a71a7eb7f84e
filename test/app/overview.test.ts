import { describe, expect, test } from 'vitest';
import { facts } from '../outline/support.ts';
import { plainRepository } from '../rules/samples.ts';
import { entry, lesson } from '../support/builders.ts';
import { DIALOG, reason, typed } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp, openLibrary, withEditor } from '../support/terminal.ts';
import { SILVER } from '../support/texts.ts';

const GUIDE = `# Shop

## Testing

- Run one file with \`npm test -- FILE\`.
- The totals are computed in \`src/cart.ts\`.
- The rates are set in \`src/tax.ts\`.

## Style

- Indent with two spaces.
`;
const NEXT_WEEK = { env: { ASSAY_NOW: '2026-06-22T12:00:00Z' } };

/** One of the files that the rules name has moved, and the other is gone. */
function shop(more = {}) {
  const repo = plainRepository();
  repo.commit({
    'CLAUDE.md': GUIDE,
    'src/cart.ts': 'export const cart = 1;\n',
    'src/tax.ts': 'let tax;\n',
    ...more,
  });
  repo.git('mv', 'src/cart.ts', 'src/basket.ts');
  repo.remove('src/tax.ts');
  repo.commit({}, 'Drop the tax');
  return repo;
}

async function walking(repo, options = {}) {
  const app = await openApp(repo, options);
  await app.selects('2 statements are no longer true');
  await app.losesSightOf('still looking');
  await app.do('open').sees('1 of 2');
  await app.takeALook();
  return app;
}

describe('the list', () => {
  test('has what has evidence and no unreviewed rule, and looking writes nothing', async () => {
    const repo = shop();
    const before = repo.bytes({ withLogs: true });
    const app = await openApp(repo);
    await app.selects('2 statements are no longer true');
    await app.sees(
      /src\/cart\.ts moved to src\/basket\.ts in \w{7}.*no repeats found|no repeats found.*src\/cart\.ts moved/,
    );
    expect(app.text()).not.toMatch('reviewed');
    await app.do('open', 'skip', 'skip').sees('Summary');
    await app.quit();
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('says what each agent is told, and leads to those rules', async () => {
    const app = await openApp(shop().write({ 'AGENTS.md': '- Use tabs in Makefiles.\n' }));
    await app.sees(
      /Claude Code starts with about \d+ tokens.*CLAUDE\.md ▆+ \d+ 4 rules.*AGENTS\.md is skipped in favour of CLAUDE\.md/,
    );
    await app.do('next-agent').sees(/Codex starts with.*AGENTS\.md ▆+ \d+ 1 rule/);
    await app.do('next-tab', 'open').sees('hidden by filter "file AGENTS.md"');
    await app.selects('Use tabs');
  });

  test('shows the text that would go live by itself', async () => {
    const app = await openApp(
      repository({ ...entry('a'), ...entry('b', { tier: 'gold', body: 'Round each fare once.' }) }),
    );
    await app.do('overview').selects(/1 .*goes live by itself/);
    await app.sees('Round each fare once.');
  });

  test('has on top what is new since the last visit', async () => {
    const repo = shop();
    const first = await openApp(repo);
    await first.selects('no longer true');
    await first.losesSightOf('still looking');
    await first.quit();
    repo.write(lesson('b', SILVER));
    const app = await openApp(repo, NEXT_WEEK);
    await app.sees(
      /New since your last visit, 7 days ago.*\+ 1 rule or lesson was added.*From before.*2 statements/,
    );
    await app.selects(/\+ +1 /);
    await app.quit();
    const later = await openApp(repo, NEXT_WEEK);
    await later.sees('nothing new since your last visit');
    await later.sees('1 rule or lesson was added');
  });

  describe('a rule that has gone since the last visit', () => {
    const INDENT = '- Indent with two spaces.\n';
    async function visited() {
      const repo = plainRepository();
      repo.commit({ 'CLAUDE.md': `${GUIDE}- Name each test after the behaviour that it checks.\n` });
      await (await openApp(repo)).quit();
      return repo;
    }
    const without = (repo, text, instead = '') => ({
      'CLAUDE.md': repo.read('CLAUDE.md').replace(text, instead),
    });

    test('is shown with its commit until that is accepted', async () => {
      const repo = await visited();
      const hash = repo.commit(without(repo, INDENT), 'Tidy up').slice(0, 7);
      repo.commit({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}\n` });
      const app = await openApp(repo, NEXT_WEEK);
      await app.selects('1 file has lost rules');
      await app.sees(new RegExp(`Removed in ${hash} .*Tidy up.*under "Style".*- Indent with two spaces`));
      await app.quit();
      const later = await openApp(repo, NEXT_WEEK);
      await later.selects('1 file has lost rules');
      await later.takeALook();
      await later.do('accept-todo').losesSightOf('file has lost rules');
      await later.do('undo').sees('file has lost rules');
    });

    test.each([
      ['a list item', INDENT],
      ['a section', /\n## Style.*/s],
      ['a lead-in with its list', 'Before a release:\n\n1. Tag it.\n2. Build it.\n\n'],
      ['a table row', '| lint | biome |\n'],
    ])('comes back where it stood with one key: %s', async (_, removed) => {
      const table = '| Job | Tool |\n| --- | --- |\n| lint | biome |\n| test | vitest |\n';
      const text = `# Shop\n\nBefore a release:\n\n1. Tag it.\n2. Build it.\n\n${table}\n## Style\n\n- Be brief.\n${INDENT}- Sort the imports.\n`;
      const repo = plainRepository();
      repo.commit({ 'CLAUDE.md': text });
      await (await openApp(repo)).quit();
      repo.commit(without(repo, removed));
      repo.commit(without(repo, '# Shop', '# The shop'));
      const app = await openApp(repo, NEXT_WEEK);
      await app.selects('1 file has lost rules');
      await app.takeALook();
      await app.do('restore').sees(/Restored|Put these back/);
      if (app.text().includes('Put these back')) await app.do(DIALOG.yes).sees('Restored');
      await app.sees('live again');
      expect(repo.read('CLAUDE.md')).toBe(text.replace('# Shop', '# The shop'));
      await app.losesSightOf('file has lost rules');
    });

    test('is not offered back if its whole file went', async () => {
      const repo = await visited();
      repo.remove('CLAUDE.md');
      repo.commit();
      const app = await openApp(repo, NEXT_WEEK);
      await app.sees('Git can bring it back');
      expect(app.text()).not.toContain('r restore');
    });

    test('is not lost if it was reworded, moved, or rejected by the user', async () => {
      const repo = await visited();
      const [first] = repo.json('library', 'list').items;
      repo.json('library', 'reject', first.id, '--reason', 'wrong', '--yes');
      repo.commit({ ...without(repo, INDENT), '.claude/rules/style.md': INDENT });
      repo.commit(without(repo, 'Name each test', 'Name every test'));
      repo.write(without(repo, /- The rates.*\n/));
      const app = await openApp(repo, NEXT_WEEK);
      await app.sees(/1 file has lost rules +1 rule/);
      await app.do('down').sees(/Removed, not yet committed.*The rates are set/);
    });
  });

  test('a new rule is back in the queue once its keep is undone', async () => {
    const repo = plainRepository({ 'CLAUDE.md': GUIDE });
    await (await openApp(repo)).quit();
    const app = await openApp(repo.write({ 'CLAUDE.md': `${GUIDE}- Sort the imports by name.\n` }));
    await app.selects('1 rule or lesson was added');
    await app.takeALook();
    await app.do('accept-todo').losesSightOf('was added');
    await app.do('undo').sees('1 rule or lesson was added');
  });

  test('a rule that is added while another screen is in view is new on the next visit', async () => {
    const repo = shop();
    const first = await openLibrary(repo);
    repo.write({ 'CLAUDE.md': `${GUIDE}- Sort the imports by name.\n` });
    await first.sees('Sort the imports');
    await first.quit();
    await (await openApp(repo, NEXT_WEEK)).sees('1 rule or lesson was added');
  });

  test("has a rule's secret, and not its sample password", async () => {
    const rules = '- Try `password: "short"` to see the error.\n- Log in with `password: "Tr0ub4dor&3x"`.\n';
    const app = await openApp(plainRepository().write({ 'CLAUDE.md': rules }));
    await app.selects('1 text seems to hold a secret');
    await app.sees('CLAUDE.md:2');
  });

  test('gives the files that one commit removed as one piece of evidence', async () => {
    const names = ['a', 'b', 'c', 'd'].map((name) => `lib/${name}.ts`);
    const repo = plainRepository();
    repo.commit({
      'CLAUDE.md': `- Keep ${names.map((name) => `\`${name}\``).join(', ')} in step.\n`,
      ...Object.fromEntries([...names, 'lib/e.ts'].map((name) => [name, `// ${name}\n`])),
    });
    names.forEach(repo.remove);
    const hash = repo.commit().slice(0, 7);
    const app = await openApp(repo);
    await app.sees(hash);
    expect(app.text().split(hash)).toHaveLength(2);
  });

  test('offers a file that repeats the one above it as one thing, and takes out only the repeats', async () => {
    const rules = `# Shop\n\n${facts('fare', 6)}\n`;
    const repo = plainRepository({ 'CLAUDE.md': rules, 'web/CLAUDE.md': `${rules}- Serve on port 3000.\n` });
    const app = await openApp(repo);
    await app.selects('1 file repeats another');
    await app.losesSightOf('still looking');
    expect(app.text()).not.toContain('alike');
    await app.do('accept-todo').sees('Took 6 rules out of web/CLAUDE.md');
    expect([repo.read('CLAUDE.md'), repo.read('web/CLAUDE.md')]).toEqual([
      rules,
      '# Shop\n\n- Serve on port 3000.\n',
    ]);
  });

  test('leaves out for good a change that was dismissed', async () => {
    const text = `# Shop\n\n## Commands\n\n- Run it.\n\n## Architecture\n\n${facts('module', 40)}\n`;
    const repo = plainRepository({ 'CLAUDE.md': text });
    const first = await openApp(repo);
    await first.selects('1 section could load later');
    await first.takeALook();
    await first.do('dismiss').sees('Dismissed');
    await first.quit();
    const app = await openApp(repo, NEXT_WEEK);
    await app.sees('assay has found no');
    await app.losesSightOf('still looking');
    expect([app.text().includes('could load later'), repo.read('CLAUDE.md')]).toEqual([false, text]);
  });
});

describe('going through it', () => {
  test('shows the diff that y makes, and an undo comes back to it', async () => {
    const repo = shop();
    const app = await walking(repo);
    await app.sees(/y changes CLAUDE\.md.*- - The totals .*src\/cart\.ts.*\+ - The totals .*src\/basket\.ts/);
    await app.do('accept-todo').sees('src/tax.ts was removed');
    expect(repo.read('CLAUDE.md')).toBe(GUIDE.replace('cart', 'basket'));
    await app.do('undo').sees('src/cart.ts moved');
    expect(repo.read('CLAUDE.md')).toBe(GUIDE);
  });

  test('stays in its place when a section that was edited is offered for a move again', async () => {
    const repo = shop({
      'CLAUDE.md': `# Shop\n\n## Architecture\n\n- It starts in \`src/cart.ts\`.\n${facts('module', 40)}\n\n## Tax\n\n- See \`src/tax.ts\`.\n`,
    });
    const app = await walking(repo);
    await app.do('accept-todo').sees('src/tax.ts was removed');
    await app.takeALook();
    await app.takeALook();
    expect(app.prose()).toContain('src/tax.ts was removed');
    await app.do('skip').sees('1 section could load later');
  });

  test('offers no y where no fix is sure, and goes on after an edit', async () => {
    const repo = shop();
    const app = await walking(repo, withEditor('echo "- The totals are in the basket." > "$1"'));
    await app.do('edit').sees('src/tax.ts was removed');
    expect(app.lines().at(-1)).not.toContain(' y ');
    await app.do('accept-todo').sees('No change is sure enough');
    expect(repo.read('CLAUDE.md')).toContain('in the basket.\n- The rates are set');
  });

  test("ends on what was gained, what to commit, and the pull request's text", async () => {
    const app = await walking(shop());
    await app.do('accept-todo').sees('src/tax.ts was removed');
    await app
      .do('reject', reason('outdated'))
      .sees(
        /Done.*1 rejected, 1 fixed.*to commit CLAUDE\.md, \.agents\/.*pull request's text.*Edited \(1\).*Rejected \(1\)/,
      );
    await app.do('copy').sees('clipboard');
    const [, copied] = /\]52;c;([\w+/=]+)/.exec(app.output());
    expect(Buffer.from(copied, 'base64').toString()).toMatch(/^## What agents are told.*src\/basket\.ts/s);
    await app.quit();
    expect(app.text()).toMatch(/1 rejected.*\nTo commit: CLAUDE\.md, \.agents\//);
  });

  test('what has been committed meanwhile is not asked for', async () => {
    const repo = shop();
    const app = await openLibrary(repo);
    await app.select('Indent');
    await app.do('keep').sees('Kept');
    repo.commit();
    await app.quit();
    expect(app.text().trim()).toBe('1 kept.');
  });
});

test('each screen of an empty repository says what would fill it, and shows no figure', async () => {
  const app = await openApp(plainRepository());
  await app.sees(/There is no AGENTS\.md.*assay demo/);
  for (const screen of ['pool', 'library', 'constraints', 'context', 'flywheel', 'log']) {
    await app.goTo(screen);
    await app.catchUp();
    const body = app.lines().slice(1, -1).join('\n');
    expect(body, screen).toMatch(/[a-z]+ [a-z]+ [a-z]+.*\./);
    expect(body, screen).not.toMatch(/\d%|[δσρ]/);
  }
});

test('the footer offers a fix only where there is one, and a key for one item refuses several marks', async () => {
  const app = await openLibrary(shop());
  await app.select('The totals');
  await app.sees('F fix');
  await app.select('Indent');
  await app.losesSightOf('F fix');
  await app.do('mark-all', 'edit').sees(/4 .*marked.* one/);
});

test('a file that Codex cuts off is one todo, and the checklist that makes room shows what stays behind', async () => {
  const sections = ['Pricing', 'Stock', 'Returns'].map((name) => `## ${name}\n\n${facts(name, 200)}\n`);
  const repo = plainRepository();
  repo.commit({ 'AGENTS.md': `# Shop\n\n${sections.join('\n')}` });
  const app = await openApp(repo);
  await app.selects('1 file is too long');
  await app.sees(/never gets the last .* rules, under .*"Returns"/);
  expect(app.text()).not.toMatch(/does not load|reject/);
  await app.do('slim').sees('This line takes its place: When a task touches on');
  await app.do(DIALOG.yes).sees('Moved');
  expect(app.text()).not.toMatch('too long');
  expect(repo.read('docs/agents/returns.md')).toContain('Returns');
});

test('the editor opens at the false words', async () => {
  const skill =
    '---\nname: tax\ndescription: Sets rates.\n---\n\nFirst read the law.\n\nThen change `src/tax.ts`.\n';
  const repo = shop({ 'CLAUDE.md': '- Be brief.\n', '.claude/skills/tax/SKILL.md': skill });
  const app = await openApp(repo, withEditor('sed -i "$(($1))s/.*/Then ask./" "$2"', 'vi'));
  await app.selects('1 statement is no longer true');
  await app.do('open').takeALook();
  await app.do('edit').sees('Edited');
  expect(repo.read('.claude/skills/tax/SKILL.md')).toBe(skill.replace(/Then.*/, 'Then ask.'));
});

test('a new rule is shown with the one that it comes close to', async () => {
  const repo = plainRepository();
  repo.commit({
    'CLAUDE.md':
      '# Shop\n\n## Git\n\n- History is linear. Squash the commits of a branch before you merge it.\n\n## Style\n\n- Be brief.\n',
  });
  await (await openApp(repo)).quit();
  repo.commit({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}- Merge a branch with all its commits.\n` });
  const app = await openApp(repo, NEXT_WEEK);
  await app.sees(/close to +… Squash the commits/);
});

test("faults in front matter are shown as their file's, fixed one after another, and named for the commit on the next visit", async () => {
  const scoped = (glob) => `---\nglobs: ${glob}\n---\n\n- Be brief in ${glob.length} words.\n`;
  const repo = shop({
    'CLAUDE.md': '- Rebase.\n',
    '.claude/rules/a.md': scoped('src/**'),
    '.claude/rules/b.md': scoped('src/*.ts'),
    '.claude/rules/c.md': '---\npaths: src/cart.ts\n---\n\n- Round down.\n',
  });
  const app = await openApp(repo);
  await app.selects('3 faults keep files');
  await app.losesSightOf('still looking');
  await app.do('open').sees('y changes .claude/rules/a.md');
  expect(app.text()).not.toMatch(/Be brief|reject/);
  for (const next of ['y changes .claude/rules/b.md', '+ paths: src/basket.ts', 'Done']) {
    await app.takeALook();
    await app.do('accept-todo').sees(next);
  }
  await app.quit();
  await (await openApp(repo)).do('pull-request').sees(/to commit .*3 files|to commit .*a\.md.*b\.md.*c\.md/);
});

test('keeping the rule that fewer clients get asks first', async () => {
  const rule = '- Keep each content script self-contained, without shared state.\n';
  const repo = plainRepository();
  repo.commit({
    'AGENTS.md': `# Shop\n\n## Code\n\n${rule}`,
    'CLAUDE.md': '@AGENTS.md\n',
    '.claude/rules/a.md': `## Scripts\n\n${rule}`,
  });
  const app = await openApp(repo);
  await app.do('open').sees(/AGENTS\.md.*\.claude\/rules\/a\.md.*for Claude Code/);
  await app.takeALook();
  await app.do('keep-right').sees(/Without the rule in AGENTS\.md, Codex.* would have no rule on this/);
  await app.do(DIALOG.no).losesSightOf('Without');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a waiver names the other rules that it covers', async () => {
  const app = await openApp(
    shop({ 'CLAUDE.md': '- The rates are in `src/tax.ts`.\n- Test `src/tax.ts` twice.\n' }),
  );
  await app.selects('2 statements are no longer true');
  await app.takeALook();
  await app.do('waive').sees(/lose their alert too: .*CLAUDE\.md:2 Test/);
});

test('a key that is typed ahead decides no further pair', async () => {
  const rules = '- Keep changes minimal and local.\n- Sign every release tag yourself.\n';
  const repo = plainRepository({ 'CLAUDE.md': `# Shop\n\n## Style\n\n${rules}\n## Review\n\n${rules}` });
  const app = await openApp(repo);
  await app.do('overlaps').sees('2 to go');
  await app.do(typed('11')).sees(/1 to go.*Nothing was decided/);
  expect(repo.json('library', 'list').items).toHaveLength(3);
});

test('a rule that a teammate has reworded is shown with what it said before', async () => {
  const rules = (share) => ({
    'CLAUDE.md': `# Shop\n\n- Keep the coverage of new code over ${share}.\n- Be brief.\n`,
  });
  const repo = plainRepository();
  repo.commit(rules('80%'));
  await (await openApp(repo)).quit();
  repo.commit(rules('60%'));
  await (await openApp(repo, NEXT_WEEK)).sees(
    /It was changed.* - - Keep .* over 80%.* \+ - Keep .* over 60%/,
  );
});

test('the summary says when git ignores the decisions', async () => {
  const app = await walking(shop({ '.gitignore': '.agents/\n' }));
  await app.do('waive').sees('Git ignores that folder');
  await app.do('pull-request').sees(/not shared +git ignores \.agents\//);
});

test('the twin of a new false statement is new too', async () => {
  const line = '- The totals are in `src/cart.ts`.\n';
  const repo = plainRepository();
  repo.commit({
    'CLAUDE.md': `# Shop\n\n## Go\n\n${line}\n## Python\n\n${line}`,
    'src/cart.ts': 'let cart;\n',
  });
  const first = await openApp(repo);
  await first.sees('Nothing.');
  await first.quit();
  repo.git('mv', 'src/cart.ts', 'src/basket.ts');
  repo.commit();
  const app = await openApp(repo, NEXT_WEEK);
  await app.selects('2 statements are no longer true');
  await app.do('open').takeALook();
  await app.do('accept-todo').sees(/New: 1 statement is no longer true/);
});

test('a new rule goes by default into the file that the agent loads', async () => {
  const app = await openApp(
    plainRepository({
      'AGENTS.md': '- Rebase.\n',
      'CLAUDE.md': '- Sign each tag.\n- Be brief, and answer in English.\n',
    }),
  );
  await app.sees('Claude Code starts with');
  await app.do('new-rule').sees(/AGENTS\.md +for Codex.*> 2 CLAUDE\.md +for Claude Code/);
});

test('a secret deep in a long skill is in view', async () => {
  const skill = `---\nname: ship\ndescription: Ships.\n---\n\n${facts('step', 80)}\n- Log in at mqtts://docks:k8Jq2vXw91@gateway.example.com first.\n`;
  await (await openApp(plainRepository({ '.claude/skills/ship/SKILL.md': skill }))).sees(
    'docks:‹secret›@gateway',
  );
});

test('a line that a teammate has taken out of an old rule is shown with their commit', async () => {
  const rule = '- `.env` holds the settings of this machine, and the keys of its services.\n';
  const repo = plainRepository();
  repo.commit({ 'CLAUDE.md': `${rule}  - NEVER commit it\n` });
  await (await openApp(repo)).quit();
  const hash = repo.commit({ 'CLAUDE.md': rule }).slice(0, 7);
  await (await openApp(repo, NEXT_WEEK)).sees(new RegExp(`It was changed in ${hash}.* - +- NEVER commit it`));
});

test("a dead command in a skill's further file is listed until that file is edited", async () => {
  const repo = plainRepository();
  repo.commit({
    '.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships.\n---\nFollow steps.md.\n',
    '.claude/skills/ship/steps.md': '# Steps\n\nRun `make sync`.\n',
    Makefile: 'sync:\n\tx\n',
  });
  repo.commit({ Makefile: 'all:\n\ty\n' });
  const app = await openApp(repo, withEditor('sed -i s/sync/all/ "$1"'));
  await app.selects('1 statement is no longer true');
  await app.sees(/sync was removed from Makefile.*steps\.md:3/);
  await app.takeALook();
  await app.do('edit').sees('steps.md');
  await app.do(typed('2')).sees('Edited steps.md');
  await app.losesSightOf('no longer true');
  expect(repo.read('.claude/skills/ship/steps.md')).toContain('make all');
});

test('a client that has instructions of its own is not said to get none', async () => {
  const app = await openApp(
    plainRepository({
      'CLAUDE.md': GUIDE,
      'GEMINI.md': '- Plan first.\n- Ask when in doubt.\n- Be brief.\n',
    }),
  );
  await app.losesSightOf('still looking');
  await app.sees('assay has found no fault');
});

test('one key makes all the sure fixes of a row, as one undo step', async () => {
  const text = '- Fares are in `lib/a/fares.ts`.\n- Rates are in `lib/a/rates.ts`.\n';
  const repo = plainRepository();
  repo.commit({ 'CLAUDE.md': text, 'lib/a/fares.ts': 'fares\n', 'lib/a/rates.ts': 'rates\n' });
  repo.git('mv', 'lib/a', 'lib/b');
  repo.commit();
  const app = await openApp(repo);
  await app.selects('2 statements are no longer true');
  await app.takeALook();
  await app.do('fix-row').sees(/Make these fixes.*CLAUDE\.md:2 +lib\/a\/rates\.ts → lib\/b\/rates\.ts/);
  await app.do(DIALOG.yes).sees('u to undo');
  expect(repo.read('CLAUDE.md')).toBe(text.replaceAll('/a/', '/b/'));
  await app.do('undo').sees('Undone');
  expect(repo.read('CLAUDE.md')).toBe(text);
});

describe('a check that names a path which is gone', () => {
  function enforcing(rule, ...options) {
    const repo = plainRepository();
    repo.commit({ 'CLAUDE.md': `- ${rule}\n`, 'gen/abis.ts': 'abis\n', 'gen/index.ts': 'index\n' });
    const [{ id }] = repo.json('constraint', 'draft', 'CLAUDE.md', ...options).items;
    repo.json('constraint', 'activate', id, '--yes');
    repo.commit();
    return { repo, shown: () => repo.run('constraint', 'show', id).stdout };
  }

  test.each([
    [['--protect', 'gen/abis.ts'], 'gen/abis.ts', 'gen/contracts.ts'],
    [['--protect', 'gen/abis.ts', '--companion', 'gen/index.ts'], 'gen', 'lib/gen'],
    [['--pair', 'gen/*.ts', '--companion', 'gen/{basename}.md'], 'gen', 'lib/gen'],
    [['--forbid', 'TODO', '--glob', 'gen/*.ts'], 'gen', 'lib/gen'],
    [['--forbid', 'abis', '--exclude', 'gen/abis.ts'], 'gen/abis.ts', 'gen/contracts.ts'],
  ])('follows a move with one key, and stays active: %s', async (options, from, to) => {
    const { repo, shown } = enforcing('Mind the generated code.', ...options);
    const before = shown();
    repo.write({ 'lib/a.txt': 'a\n' }).git('mv', from, to);
    repo.commit();
    const app = await openApp(repo);
    await app.selects('1 check names a path that is gone');
    await app.sees(`moved to ${to}`);
    await app.takeALook();
    await app.do('accept-todo').losesSightOf('check names a path');
    const checkIn = (text) => /^status.*^message/ms.exec(text)[0];
    expect(checkIn(shown())).toBe(checkIn(before).replaceAll(`\`${from}`, `\`${to}`));
  });

  test('is not written again if that would drop what another tool has put there', async () => {
    const { repo } = enforcing('Mind the generated code.', '--forbid', 'TODO', '--glob', 'gen/*.ts');
    const index = JSON.parse(repo.read('.agents/constraints/index.json'));
    Object.assign(index.constraints[0], {
      applies_to: { scope: 'files', path_globs: ['gen/*.ts', 'a,b/*'] },
      detector: { kind: 'content_pattern', mode: 'must_not_contain', pattern: 'TODO' },
    });
    repo.write({ '.agents/constraints/index.json': JSON.stringify(index) }).git('mv', 'gen', 'made');
    repo.commit();
    const app = await openApp(repo);
    await app.sees(/To edit it yourself.*gen moved to made/);
    expect(app.text()).not.toContain('y fix');
  });

  test('cannot be said to hold if the file was removed', async () => {
    const { repo } = enforcing('Leave the generated code alone.', '--protect', 'gen/abis.ts');
    repo.remove('gen/abis.ts');
    repo.commit();
    const app = await openApp(repo);
    await app.selects('1 check names a path that is gone');
    await app.sees('gen/abis.ts went in');
    expect(app.text()).not.toMatch(/still holds|y fix/);
  });

  test("gets its rule's correction, and still belongs to the rule", () => {
    const { repo, shown } = enforcing(
      'Never write `any`; the types are in `gen/abis.ts`.',
      '--forbid',
      ': any',
    );
    repo.git('mv', 'gen/abis.ts', 'gen/contracts.ts');
    repo.commit();
    repo.json('audit', '--fix', '--yes');
    expect(shown()).toMatch(/message .*the types are in `gen\/contracts\.ts`/);
    repo
      .write({ 'new.txt': 'Never write `any`.\n' })
      .json('library', 'edit', 'CLAUDE.md', '--file', 'new.txt');
    repo.json('library', 'reject', 'CLAUDE.md', '--reason', 'wrong', '--yes');
    expect(shown()).toMatch(/status +retired/);
  });
});

test('a commit that got past an active check is listed, until it is dismissed or mended', async () => {
  const repo = plainRepository();
  repo.commit({ 'CLAUDE.md': '- Keep the output clean.\n', 'src/old.py': 'x = 1\n' });
  const [{ id }] = repo.json('constraint', 'draft', 'CLAUDE.md', '--forbid', 'print(').items;
  repo.json('constraint', 'activate', id, '--yes');
  repo.commit();
  repo.commit({ 'src/new.py': 'print(1)\n' }, 'Say hello');
  const app = await openApp(repo, withEditor('echo pass > src/new.py'));
  await app.selects('1 commit broke an enforced check');
  await app.sees(/"Say hello" broke this check.*src\/new\.py:1/);
  await app.takeALook();
  await app.do('dismiss').losesSightOf('commit broke an');
  await app.do('undo').sees('commit broke an');
  await app.takeALook();
  await app.do('open-fault').sees('assay has found no');
});

test('a new rule that repeats another is asked about once', async () => {
  const rule = '- Round each fare down once, at the end.\n';
  const repo = plainRepository({ 'CLAUDE.md': `# Shop\n\n## Fares\n\n${rule}` });
  await (await openApp(repo)).quit();
  const app = await openApp(repo.write({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}\n## Notes\n\n${rule}` }));
  await app.sees(/\+ 1 pair of texts/);
  expect(app.text()).not.toContain('was added');
});

test('a check on files says that no agent is connected, and the hooks can be added alone', async () => {
  const repo = plainRepository();
  repo.commit({ 'CLAUDE.md': '- Keep the output clean.\n' });
  repo.json('constraint', 'draft', 'CLAUDE.md', '--forbid', 'print(');
  const app = await openApp(repo);
  await app.do('constraints').selects('print');
  await app.takeALook();
  await app.do('activate').sees('No agent is stopped until');
  await app.do('connect').sees('only the hooks');
  await app.do(typed('h')).sees('Connected the hook');
  expect(repo.read('CLAUDE.md')).toBe('- Keep the output clean.\n');
});

test.each([
  [
    'Use `git grep` not `grep -r` to avoid the build folders.',
    'Search with `grep -r`, never `git grep`, which skips new files.',
  ],
  ['ATX-style headers (`##` not underlines)', 'Use setext headers (underlines), not ATX-style headers'],
  [
    'For a routine dependency update, change only `Cargo.lock`.',
    'For a routine dependency update, change both `Cargo.toml` and `Cargo.lock`.',
  ],
])('a new rule that may contradict %j comes beside it, until both may stand', async (old, added) => {
  const repo = plainRepository();
  repo.commit({ 'CLAUDE.md': `${GUIDE}- ${old}\n` });
  await (await openApp(repo)).quit();
  repo.commit({ 'CLAUDE.md': `${GUIDE}- ${old}\n- ${added}\n` });
  const app = await openApp(repo, NEXT_WEEK);
  await app.selects('1 pair of texts is much alike');
  expect(app.text()).not.toContain('was added');
  await app.takeALook();
  await app.do('let-stand').sees('1 rule or lesson was added');
});
