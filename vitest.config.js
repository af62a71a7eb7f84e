import { defineConfig } from 'vitest/config';
import { scaled } from './test/support/search.ts';

export default defineConfig({
  oxc: { jsx: { runtime: 'automatic' } },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/setup.ts'],
    // Generous, because no test is about speed: these only end one that hangs.
    testTimeout: scaled(120_000),
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    // More than a small machine has cores, as many tests spend their time waiting for a process.
    maxWorkers: 3,
    // Importing the source anew for each file would take as long as the tests do.
    isolate: false,
  },
});
