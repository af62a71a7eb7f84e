// The bundle for `assay hook`, at the events that deliver lessons.

import { hostsNamed, INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import { messageOf } from '../../lib/base/errors.ts';
import { deliver } from '../../operations/context/delivery.ts';
import { writeToHost } from '../../workspace/system/input.ts';
import { warn } from '../shared/output.ts';
import { runHook } from './hook-run.ts';
import { namedHost } from './named-host.ts';

await runHook(async (event) => {
  const [host] = hostsNamed(INSTALLABLE_HOSTS, [namedHost().name]) as [InstallableHost];
  const { text, records, warning } = await deliver(host, event);
  writeToHost(text);
  if (warning) warn(warning);
  for (const record of records) {
    try {
      record();
    } catch (error) {
      warn(messageOf(error));
    }
  }
});
