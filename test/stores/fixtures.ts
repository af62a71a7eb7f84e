import { personal } from '../support/repository.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';

export const hook = (repo, env = {}) =>
  repo.runWith(
    { env, input: JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's', cwd: repo.root }) },
    'hook',
  ).stdout;

export const memory = (name, body) => ({
  [`${name}.md`]: `---\nname: ${name}\ndescription: Hint of ${name}\nmetadata:\n  type: feedback\n---\n${body}\n`,
});
export const claudeFor = (repo, files) =>
  personal(`.claude/projects/${repo.root.replace(/[^a-z\d]/gi, '-')}/memory`, files);
export const INDEX =
  '# Memory\r\n- [vat](vat.md) — Hint of vat\r\n- [slots](slots.md) — Hint of slots\r\nA free note';
export const MEMORIES = { 'MEMORY.md': INDEX, ...memory('vat', GOLD), ...memory('slots', SILVER) };
export const line = (key, insight, ts, more = {}) =>
  `${JSON.stringify({ key, type: 'pitfall', insight, confidence: 8, source: 'observed', ts, ...more })}\n`;
export const LINES = `${line('cache', 'Old words.', '2026-01-01')}{"broken\n${line('other', SILVER, '2026-06-01')}${line('cache', BRONZE, '2026-03-01', { mine: 1 })}`;
export const gstackFor = (repo, text = LINES) =>
  personal(`.gstack/projects/${repo.root.split('/').at(-1)}`, { 'learnings.jsonl': text });
