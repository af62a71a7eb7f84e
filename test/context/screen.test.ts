import { describe, expect, test } from 'vitest';
import { entry, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { KEY, openApp, withEditor } from '../support/terminal.ts';
import { BRONZE } from '../support/texts.ts';
import { LESSONS } from './fixtures.ts';

describe('on screen', () => {
  test('follows the task, the phase and the budget as they change', async () => {
    const app = await openApp(repository({ ...LESSONS, '.agents/topics/t.md': 'Zeppelins.' }));
    await app.press('4', /of 2,400 tokens \(estimated\) █ learning \d+.*\[Given 3\]/);
    await app.press('tfirmware', /\[Given 1\].*matched firmware.*As given/);
    await app.press(`${KEY.enter}l`, 'shares no word with the task');
    await app.press('hPP', /\[pre-mortem\].*An agent would get nothing/);
    await app.press(`PPB20${KEY.enter}l`, /of 20 tokens.*over budget by \d+ tokens/);
    await app.press('>lllj', '> When reading telemetry');
    await app.press(`t${KEY.ctrlU}${KEY.enter}hjjjja`, /thin, reviewed.*Reviewed topic-packets/);
  });

  test('rejecting, editing and feedback change the context at once', async () => {
    const repo = repository({
      ...lesson('cache', BRONZE, { fields: 'utility: 0.31' }),
      '.agents/findings/f.md': '# Hangars\n\nZeppelins need them.',
    });
    const before = repo.bytes();
    const app = await openApp(repo, withEditor('echo "Big ones." >> "$1"'));
    await app.press('4e', /> Zeppelins need them\. ?Big ones/);
    await app.press('x2', /\[Given 1\].*Rejected "Hangars"/);
    await app.press('-', '[Given 0]');
    await app.press('uuu', /\[Given 2\].*Undone: Edited/);
    expect(repo.bytes()).toEqual(before);
  });

  test('w explains a pool entry, and E exports', async () => {
    const repo = repository({ ...LESSONS, ...entry('new') });
    const app = await openApp(repo);
    await app.press('w', /left out \(trust.*If promoted, it would be given.*displace nothing/);
    await app.press(`${KEY.enter}4Ey`, 'Exported the context to AGENTS.md');
    await app.press('1p', 'Promoted');
    expect(repo.read('AGENTS.md')).toContain('The text of new.');
  });
});

const SMALL = { columns: 80, rows: 24 };

test('the keys that move scroll the text that an agent gets', async () => {
  const body = Array.from({ length: 30 }, (_, step) => `- Step ${step}.`).join('\n');
  const app = await openApp(repository(lesson('long', body)), SMALL);
  await app.press('4hhh', /more · j/);
  expect(app.text()).not.toContain('Step 29');
  await app.press('G', 'Step 29');
});
