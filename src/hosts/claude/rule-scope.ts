import { isObject } from '../../lib/formats/lenient-fields.ts';
import { frontMatterSource, parseAsClients } from '../../lib/markdown/front-matter.ts';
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
