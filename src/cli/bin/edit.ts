// The bundle for `assay hook`, before an edit.

import { EDIT_HOOKS } from '../../hosts/edits.ts';
import { startedIn } from '../../hosts/events.ts';
import { whyNotEdits } from '../../operations/constraints/edit-check.ts';
import { writeToHost } from '../../workspace/system/input.ts';
import { runHook } from './hook-run.ts';

await runHook((host, event) => {
  const { editsOf, denial } = EDIT_HOOKS[host];
  const started = startedIn(host, event);
  const reason = whyNotEdits(editsOf(event) ?? [], started, event.cwd || started);
  if (reason) writeToHost(denial(reason));
});
