// `assay hook`, which Claude Code runs. Whatever goes wrong, it ends soon and with 0: another status could block the prompt.

import { basename, dirname } from 'node:path';
import { claudeCode } from '../../hosts/claude/host.ts';
import { HOOK_TIMEOUT_SECONDS } from '../../hosts/claude/settings.ts';
import { messageOf } from '../../lib/base/errors.ts';
import { deliver } from '../../operations/context/delivery.ts';
import { currentStamp } from '../../workspace/load/scan.ts';
import { readInput } from '../../workspace/system/input.ts';
import { warn } from '../shared/output.ts';

async function answer(): Promise<void> {
  // The bundle's own stamp tells this build of assay from any other.
  const build = String(currentStamp(dirname(__filename), basename(__filename)));
  const { text, records } = await deliver(claudeCode, claudeCode.occasionOf(await readInput('-')), build);
  process.stdout.on('error', () => {}).write(text);
  for (const record of records) {
    try {
      record();
    } catch (error) {
      warn(messageOf(error));
    }
  }
}

setTimeout(() => process.exit(0), (HOOK_TIMEOUT_SECONDS - 2) * 1000).unref();
await answer().catch((error) => warn(`the hook gave nothing: ${messageOf(error)}`));
