// The bundle for `assay hook`, before an edit.

import { denialOf, startFolderOf } from '../../hosts/events.ts';
import { whyNotEdits } from '../../operations/constraints/edit-check.ts';
import { writeToHost } from '../../workspace/system/input.ts';
import { runHook } from './hook-run.ts';
import { namedHost } from './named-host.ts';

await runHook((event) => {
  const { reader } = namedHost();
  const started = startFolderOf(reader, event);
  const reason = whyNotEdits(reader.editsOf(event) ?? [], started, event.cwd || started);
  if (reason) writeToHost(denialOf(event, reason));
});
