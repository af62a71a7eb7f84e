import { DEFAULT_HOST, HOSTS, hostsNamed } from '../../hosts/all.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, plural } from '../../lib/text/words.ts';
import {
  DOCUMENTED_ONLY,
  describeAdded,
  listedByKind,
  loadedContext,
  startingFolder,
} from '../../operations/context/loaded.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function showLoaded(
  invocation: Invocation,
  { host = DEFAULT_HOST.name, from }: { host?: string; from?: string },
): Promise<Report> {
  const folder = startingFolder(invocation.workspace.root, from);
  await invocation.read(...ALL_AREAS).then(() => invocation.checkAgainstCode());
  const [client = DEFAULT_HOST] = hostsNamed(HOSTS, [host]);
  const { label, source, files, listed, added, route, tokens, missed } = loadedContext(
    invocation,
    client,
    folder,
  );
  const figure = (number: number) => count(number).padStart(8);
  return {
    warnings: problemWarnings(invocation.workspace.problems()),
    json: () => ({
      host,
      source,
      from: folder,
      tokens,
      files: files.map(({ path, tokens, importer, lessons }) => ({
        path,
        tokens,
        importer,
        ids: lessons.map(({ id }) => id),
      })),
      listed: listed.map(({ path, kind, name, tokens, isBare }) => ({
        path,
        type: kind,
        name,
        tokens,
        name_only: isBare,
      })),
      added,
      lessons_reach_it: { by: route.by, detail: route.detail },
      missed: missed.map(({ path, cause, lessons }) => ({ path, cause, ids: lessons.map(({ id }) => id) })),
    }),
    text: () => [
      `${label} starts with ${tokens > 0 ? `about ${plural(tokens, 'token')}` : 'nothing'}`,
      ...table([
        ...files.map((file) => [
          figure(file.tokens),
          file.path,
          file.importer ? `imported by ${file.importer}` : '',
        ]),
        ...listedByKind({ listed }).map(({ title, tokens, bare }) => [
          figure(tokens),
          title,
          bare > 0 ? `${count(bare)} by name only, as its list is full` : '',
        ]),
        ...(added ? [[figure(added.tokens), 'from assay', describeAdded(added)]] : []),
      ]).map((line) => line.trimEnd()),
      ...(missed.length > 0
        ? ['', 'Missed', ...missed.map(({ path, cause }) => visibleLine(`  ${path} ${cause}`))]
        : []),
      '',
      ...(source === 'documented' ? [DOCUMENTED_ONLY] : []),
      route.by ? `Lessons reach it ${route.detail}.` : `Lessons do not reach it: ${route.detail}.`,
    ],
  };
}
