import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

/**
 * Runs a bundle with the code that the build compiled for it, which spares most of the time of starting.
 * V8 ignores code from another of its versions. Gives the script, from which the build takes that code.
 */
export function runBundle(filename: string, hookInput?: string): Script {
  const cache = `${filename}.cache`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;

  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  void script.runInThisContext()(createRequire(filename), filename, hookInput);
  return script;
}

export function readHookInput(): string {
  try {
    return fs.readFileSync(0, 'utf8');
  } catch {
    // The hook then says that it got no event.
    return '';
  }
}
