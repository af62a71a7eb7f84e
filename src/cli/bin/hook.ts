// `assay hook`, which an agent client runs. Whatever goes wrong, it ends soon and with 0: another status could block the agent.

import { basename, dirname } from 'node:path';
import { HOSTS } from '../../hosts/all.ts';
import { readEvent, startedIn } from '../../hosts/events.ts';
import { HOOK_TIMEOUT_SECONDS } from '../../hosts/settings.ts';
import { messageOf, Refusal } from '../../lib/base/errors.ts';
import { whyNotEdits } from '../../operations/constraints/edit-check.ts';
import { deliver } from '../../operations/context/delivery.ts';
import { currentStamp } from '../../workspace/load/scan.ts';
import { hostPipe } from '../../workspace/system/input.ts';
import { warn } from '../shared/output.ts';

function namedHost() {
  const name = /(?:^| )--host[ =](\S*)/.exec(process.argv.slice(2).join(' '))?.[1] ?? 'claude';
  const host = Object.values(HOSTS).find((each) => each.name === name && each.hooks);
  if (!host) throw new Refusal(`--host is "${name}", and must be claude, codex or gemini`);
  return host;
}

async function answer(): Promise<void> {
  const [host, event] = [namedHost(), readEvent(hostPipe.read())];
  const edits = host.hooks?.editsOf(event);
  if (host.hooks && edits) {
    const started = startedIn(host.name, event);
    const reason = whyNotEdits(edits, started, event.cwd || started);
    return hostPipe.write(reason && host.hooks.denial(reason));
  }
  // The bundle's own stamp tells this build of assay from any other.
  const build = String(currentStamp(dirname(__filename), basename(__filename)));
  const { text, records, warning } = await deliver(host, event, build);
  hostPipe.write(text);
  if (warning) warn(warning);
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
