import { parse, stringify } from 'smol-toml';
import * as z from 'zod';
import { messageOf, Unreadable } from '../../lib/base/errors.ts';
import { boolean, isObject, list, parserOf, text } from '../../lib/formats/lenient-fields.ts';
import { lineEndingOf } from '../../lib/formats/line-endings.ts';
import type { Machine } from '../../stores/store.ts';
import type { Registration } from '../host.ts';
import { SERVER_COMMAND } from '../registration.ts';

export const codexHomeOn = ({ env, home }: Machine): string => env.CODEX_HOME || `${home}/.codex`;

const parseConfig = parserOf(() =>
  z.object({
    project_doc_max_bytes: z.number().catch(32 * 1024),
    project_doc_fallback_filenames: list,
    projects: z.record(z.string(), z.object({ trust_level: text })).catch({}),
    features: z.object({ hooks: boolean, codex_hooks: boolean }).nullish().catch(null),
    hooks: z
      .object({ state: z.record(z.string(), z.object({ enabled: boolean })) })
      .nullish()
      .catch(null),
  }),
);

function tomlAt({ read }: Machine, path: string): Record<string, unknown> {
  const source = read(path);
  try {
    return source ? parse(source) : {};
  } catch {
    // Codex would not start, and says why.
    return {};
  }
}

/** The user's settings, and over them those of a project that the user trusts. */
export function configOn(machine: Machine) {
  const source = tomlAt(machine, `${codexHomeOn(machine)}/config.toml`);
  const user = parseConfig(source);
  const trust = [machine.top, machine.mainRoot].map((path) => user.projects[path]?.trust_level).find(Boolean);
  const merged =
    trust === 'trusted'
      ? parseConfig({ ...source, ...tomlAt(machine, `${machine.top}/.codex/config.toml`) })
      : user;
  const featureOf = (name: 'hooks' | 'codex_hooks') => merged.features?.[name] ?? user.features?.[name];
  return {
    trust,
    maxBytes: merged.project_doc_max_bytes,
    fallbackNames: merged.project_doc_fallback_filenames,
    areHooksOn: featureOf('hooks') ?? featureOf('codex_hooks') ?? true,
    /** By `FILE:event:GROUP:INDEX`. Only the user's own settings can switch off a single hook. */
    hookStates: user.hooks?.state ?? {},
  };
}

function parseToml(text: string, fault: string) {
  try {
    return parse(text);
  } catch (error) {
    throw new Unreadable(`${fault} (${messageOf(error).split('\n')[0]}). Fix it, or add --no-mcp.`);
  }
}

/** The server's TOML table. It is appended, as rewriting the whole file would lose its comments. */
const tableFor = (text: string) =>
  `${stringify({ mcp_servers: { assay: SERVER_COMMAND } }).trim()}\n`.replaceAll('\n', lineEndingOf(text));

export const inCodexConfig: Registration = {
  files: ['.codex/config.toml'],
  added(text) {
    const { mcp_servers: servers } = parseToml(text, 'is not valid TOML');
    if (isObject(servers) && servers.assay) return text;
    const result = `${text}${text && lineEndingOf(text)}${tableFor(text)}`;
    parseToml(result, 'cannot take a table for the MCP server');
    return result;
  },
  removed(text) {
    const [before = '', after] = text.split(tableFor(text));
    // Keep the table if a person has added keys, which would fall into the table above.
    const isAlone = after !== undefined && /^\s*(?:$|\[(?!mcp_servers\.assay))/.test(after);
    if (!isAlone) return text;
    // The line break that was added with the table stays if a line follows at once.
    return (/^[^\r\n]/.test(after) ? before : before.replace(/\r?\n$/, '')) + after;
  },
};
