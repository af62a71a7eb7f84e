import { DEFAULT_HOST, hostsNamed, INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import type { Hooks, InstallableHost } from '../../hosts/host.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { orList } from '../../lib/text/words.ts';

/** The host that the hook's `--host` names. */
export function namedHost(): [InstallableHost, Hooks] {
  const name = /(?:^| )--host[ =](\S*)/.exec(process.argv.slice(2).join(' '))?.[1] ?? DEFAULT_HOST.name;
  const hooked = INSTALLABLE_HOSTS.filter(({ hooks }) => hooks);
  const [host] = hostsNamed(hooked, [name]);
  if (!host?.hooks)
    throw new Refusal(`--host is "${name}", and must be ${orList(hooked.map((other) => other.name))}`);
  return [host, host.hooks];
}
