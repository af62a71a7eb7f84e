// Every test file gets a home and a temporary folder of its own, and a pinned clock.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const sandbox = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'assay-test-')));
fs.mkdirSync(join(sandbox, 'home'));
for (const name of Object.keys(process.env)) {
  if (
    /^(XDG_|GIT_|PAPERCLIP_|ASSAY_(AGENT|PAPERCLIP|WORK)|CLAUDE|GSTACK|VISUAL$|EDITOR$|NO_COLOR$|FORCE_COLOR$)/.test(
      name,
    )
  )
    delete process.env[name];
}
Object.assign(process.env, {
  HOME: join(sandbox, 'home'),
  TMPDIR: sandbox,
  ASSAY_NOW: '2026-06-15T12:00:00Z',
});

afterAll(() => fs.rmSync(sandbox, { recursive: true, force: true }));
