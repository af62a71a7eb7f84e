import { parse } from 'smol-toml';
import * as z from 'zod';
import { list, parserOf, text } from '../../lib/formats/lenient-fields.ts';
import type { Machine } from '../../stores/store.ts';

export const codexHomeOn = ({ env, home }: Machine): string => env.CODEX_HOME || `${home}/.codex`;

const parseConfig = parserOf(() =>
  z.object({
    project_doc_max_bytes: z.number().catch(32 * 1024),
    project_doc_fallback_filenames: list,
    projects: z.record(z.string(), z.object({ trust_level: text })).catch({}),
  }),
);

function tomlAt({ read }: Machine, path: string): object {
  try {
    return parse(read(path) ?? '');
  } catch {
    // Codex would not start, and says why.
    return {};
  }
}

/** The user's settings, and over them those of a project that the user trusts. */
export function configOn(machine: Machine) {
  const own = tomlAt(machine, `${codexHomeOn(machine)}/config.toml`);
  const { projects } = parseConfig(own);
  const isTrusted = [machine.top, machine.mainRoot].some((path) => projects[path]?.trust_level === 'trusted');
  return {
    ...parseConfig({ ...own, ...(isTrusted && tomlAt(machine, `${machine.top}/.codex/config.toml`)) }),
    isTrusted,
  };
}
