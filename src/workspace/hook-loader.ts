import fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** Loads the hook's bundle with the code that the build compiled. V8 ignores code from another of its versions. */
export function loadHook(folder: string): { runHook(): Promise<void>; compiled(): Buffer } {
  const [filename, cache] = [join(folder, 'hook.cjs'), join(folder, 'hook.cache')];
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new Script(`(module, require) => {${fs.readFileSync(filename, 'utf8')}\n}`, {
    filename,
    cachedData,
  });
  const module = { exports: { runHook: async (_build: string) => {} } };
  script.runInThisContext()(module, createRequire(filename));
  const { ctimeMs, size } = fs.statSync(filename);
  return {
    runHook: () => module.exports.runHook(`${ctimeMs} ${size}`),
    compiled: () => script.createCachedData(),
  };
}
