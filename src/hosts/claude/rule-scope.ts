import { isObject } from '../../lib/formats/lenient-fields.ts';
import { frontMatterSource, parseAsClients } from '../../lib/markdown/front-matter.ts';
import { checkScopeKey } from '../load-faults.ts';
import type { LoadedFiles } from '../loaded-files.ts';
import { byGlobs, type Trigger } from '../triggers.ts';

/** Null if the file is always loaded: it has no `paths`, or none but `**`. */
export function triggerOfRule(text: string): Trigger | null {
  const source = frontMatterSource(text);
  const fields = source.includes('paths') ? parseAsClients(source) : null;
  const globs = [isObject(fields) ? fields.paths : null].flat().filter((glob) => typeof glob === 'string');
  const isNarrowed = globs
    .flatMap((glob) => glob.split(/[,{}]/))
    .some((glob) => !['', '**'].includes(glob.trim().replace(/\/\*\*$/, '')));
  return isNarrowed ? byGlobs(globs) : null;
}

const ALWAYS = 'it loads the file in every conversation';
/** The list under `paths`, if YAML reads one of its globs as an alias or a map. */
const UNQUOTED_LIST = /^paths:[ \t]*(?:\r?\n[ \t]*- .*)*?\r?\n[ \t]*- +[*{].*(?:\r?\n[ \t]*- .*)*/m;

/** Records why a rule file that is always loaded was not meant to be. */
export function checkScope(loaded: LoadedFiles, path: string, text: string): void {
  checkScopeKey(loaded, 'Claude Code', path, 'paths', ALWAYS);
  const source = frontMatterSource(text);
  if (!/^paths:/m.test(source) || (parseAsClients(source) !== null && !UNQUOTED_LIST.test(source))) return;
  const list = UNQUOTED_LIST.exec(source)?.[0];
  const quoted = list?.replace(/(?<=- +)[*{]\S*/g, (glob) => JSON.stringify(glob));
  loaded.fault(path, {
    text: list ?? 'paths:',
    evidence: `Claude Code cannot read "paths", as ${list ? 'a glob lacks its quotes' : 'the front matter is not valid'}, so ${ALWAYS}`,
    correction: list && quoted && triggerOfRule(text.replace(list, () => quoted)) ? quoted : undefined,
  });
}
