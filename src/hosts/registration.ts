// assay's MCP server among a host's settings.

import { Unreadable } from '../lib/base/errors.ts';
import { patchJson } from '../lib/formats/json-patch.ts';
import { isObject } from '../lib/formats/lenient-fields.ts';
import type { Registration } from './host.ts';
import { guardedCommand, settingsIn } from './settings.ts';

export const SERVER_COMMAND = { command: 'sh', args: ['-c', guardedCommand('mcp')] };

export function inJson(files: Registration['files'], key: string, entry: object): Registration {
  function serversIn(text: string) {
    const servers = settingsIn(text, { allowsComments: true })[key] ?? {};
    if (!isObject(servers)) throw new Unreadable(`has a "${key}" entry that is not an object. Fix it.`);
    return servers;
  }
  return {
    files,
    added: (text) =>
      serversIn(text).assay ? text : patchJson(text.trim() ? text : '{}\n', [[[key, 'assay'], entry]]),
    removed(text) {
      const { assay, ...others } = serversIn(text);
      if (JSON.stringify(assay) !== JSON.stringify(entry)) return text;
      return patchJson(text, [[Object.keys(others).length > 0 ? [key, 'assay'] : [key], undefined]]);
    },
  };
}
