import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

/**
 * Runs a bundle with V8's code cache from the build, which saves most of the start-up time.
 * V8 ignores a cache from another version. The build makes the cache from `script`.
 */
export function runBundle(filename: string, hookInput?: string): { script: Script; done: Promise<void> } {
  const cache = `${filename}.cache`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;

  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  return { script, done: script.runInThisContext()(createRequire(filename), filename, hookInput) };
}

export function readHookInput(): string {
  try {
    return fs.readFileSync(0, 'utf8');
  } catch {
    // The hook then says that it got no event.
    return '';
  }
}
