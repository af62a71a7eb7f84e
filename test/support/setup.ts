// Every test file gets a home and a temporary folder of its own, and a pinned clock.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, vi } from 'vitest';

const temporary = tmpdir();
const sandbox = fs.realpathSync(fs.mkdtempSync(join(temporary, 'assay-test-')));
fs.mkdirSync(join(sandbox, 'home'));
const SETTINGS =
  /^(XDG_|GIT_|PAPERCLIP_|GSTACK|ASSAY_(AGENT|CONVERSATIONS|PAPERCLIP|READER|WORK)|(VISUAL|EDITOR|NO_COLOR|FORCE_COLOR)$)/;
const MARKS_OF_AN_AGENT = /^(CLAUDE|CODEX|GEMINI|OPENCODE|CURSOR|COPILOT|(AI_)?AGENT$)/;
for (const name of Object.keys(process.env))
  if (SETTINGS.test(name) || MARKS_OF_AN_AGENT.test(name)) delete process.env[name];
// No test needs certificates, and Node reads these at each of some thousand starts.
delete process.env.NODE_EXTRA_CA_CERTS;
Object.assign(process.env, {
  HOME: join(sandbox, 'home'),
  TMPDIR: sandbox,
  ASSAY_NOW: '2026-06-15T12:00:00Z',
});

afterEach(() => {
  vi.unstubAllEnvs();
});

afterAll(() => {
  // The next file runs in the same process.
  process.env.TMPDIR = temporary;
  fs.rmSync(sandbox, { recursive: true, force: true });
});
