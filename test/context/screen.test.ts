import { describe, expect, test } from 'vitest';
import { entry, lesson } from '../support/builders.ts';
import { DIALOG, KEY, typed } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp, withEditor } from '../support/terminal.ts';
import { BRONZE } from '../support/texts.ts';
import { LESSONS } from './fixtures.ts';

describe('on screen', () => {
  test('follows the task, the phase and the budget as they change', async () => {
    const app = await openApp(repository({ ...LESSONS, '.agents/topics/t.md': 'Zeppelins.' }));
    await app.do('context', 'next-tab').sees(/of 2,400 tokens █ learning \d+.*\[Given 3\]/);
    await app.do('task', typed('firmware')).sees(/\[Given 1\].*matched firmware.*As given/);
    app.do(KEY.enter);
    await app.goToTab('Left out');
    await app.sees(/shares no word with.*the task/);
    await app.do('previous-tab', 'phase', 'phase').sees(/\[pre-mortem\].*assay would add nothing/);
    app.do('phase', 'phase', 'budget');
    app.submit('20');
    await app.goToTab('Left out');
    await app.sees(/of 20 tokens.*over budget by \d+ tokens/);
    app.do('raise-budget');
    await app.goToTab('Text');
    await app.do('down').sees('> When reading telemetry');
    app.do('task', DIALOG.clearLine, KEY.enter);
    await app.goToTab('Supply');
    await app.select('topic-packets');
    await app.do('review-family').sees(/thin, reviewed.*Reviewed topic-packets/);
  });

  test('rejecting, editing and feedback change the context at once', async () => {
    const repo = repository({
      ...lesson('cache', BRONZE, { fields: 'utility: 0.31' }),
      '.agents/findings/f.md': '# Hangars\n\nZeppelins need them.',
    });
    const before = repo.bytes();
    const app = await openApp(repo, withEditor('echo "Big ones." >> "$1"'));
    await app.do('context', 'next-tab', 'edit').sees(/> Zeppelins need them\. ?Big ones/);
    app.do('reject');
    await app.choose('wrong');
    await app.sees(/\[Given 1\].*Rejected "Hangars"/);
    await app.do('harmful').sees('[Given 0]');
    await app.do('undo', 'undo', 'undo').sees(/\[Given 2\].*Undone: Edited/);
    expect(repo.bytes()).toEqual(before);
  });

  test('w explains a pool entry, and E exports', async () => {
    const repo = repository({ ...LESSONS, ...entry('new') });
    const app = await openApp(repo);
    await app.do('why').sees(/left out \(trust.*If promoted, it would be given.*displace nothing/);
    await app.do(KEY.enter, 'context', 'export', DIALOG.yes).sees('Exported the context to AGENTS.md');
    await app.do('pool', 'promote').sees('Promoted');
    expect(repo.read('AGENTS.md')).toContain('The text of new.');
  });
});

const SMALL = { columns: 80, rows: 24 };

test('the keys that move scroll the text that an agent gets', async () => {
  const body = Array.from({ length: 30 }, (_, step) => `- Step ${step}.`).join('\n');
  const app = await openApp(repository(lesson('long', body)), SMALL);
  await app.goTo('context');
  await app.goToTab('Text');
  await app.sees(/more · j/);
  expect(app.text()).not.toContain('Step 29');
  await app.do('bottom').sees('Step 29');
});
