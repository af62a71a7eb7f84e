// The bundle for `assay hook`, before a shell command.

import { commandOf, denialOf } from '../../hosts/events.ts';
import { whyNotCommand } from '../../operations/constraints/command-check.ts';
import { writeToHost } from '../../workspace/system/input.ts';
import { runHook } from './hook-run.ts';

await runHook(async (event) => {
  const folder = event.cwd || process.cwd();
  // Claude Code and Gemini CLI both set this variable. Codex's folder is where it started.
  const reason = await whyNotCommand(commandOf(event), process.env.CLAUDE_PROJECT_DIR || folder, folder);
  if (reason) writeToHost(denialOf(event, reason));
});
