// The bundle for `assay hook`, after a tool call. Most need no answer, and only the others load the hook's bundle.

import { dirname, join } from 'node:path';
import { needsNoLessons } from '../../operations/context/tool-calls.ts';
import { runBundle } from '../../workspace/system/bundle-loader.ts';
import { runHook } from './hook-run.ts';
import { namedHost } from './named-host.ts';

declare const hookInput: string;

await runHook(async (event) => {
  if (!needsNoLessons(namedHost().reader, event))
    await runBundle(join(dirname(__filename), 'hook.js'), hookInput).done;
});
