// What a host loads, as rows of the Overview and the Context screen.

import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { capitalize, count, orList, plural } from '../../lib/text/words.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import {
  DOCUMENTED_ONLY,
  describeAdded,
  type LoadedContext,
  listedByKind,
  unreachedBy,
} from '../../operations/context/loaded.ts';
import type { LoadedRow } from '../state/rows.ts';
import type { State } from '../state/state.ts';

export const ASSAYS_ROW = 'from assay';

/** What the chosen host loads. Defaults to the first host that loads any lesson or gets one from assay, and is in use. */
export function loadedOf({ loaded, host }: Pick<State, 'loaded' | 'host'>): LoadedContext | undefined {
  const getsLessons = ({ files, added }: LoadedContext) =>
    added || files.some(({ lessons }) => lessons.length > 0);
  const candidates = loaded.filter((context) => (host ? context.host === host : getsLessons(context)));
  // A client that is only connected says less than one that the rules were written for.
  const getsRules = ({ files }: LoadedContext) => files.some(({ lessons }) => lessons.some(isRule));
  const inUse = candidates.filter(({ isInUse }) => isInUse);
  return inUse.find(getsRules) ?? inUse[0] ?? candidates[0] ?? loaded[0];
}

/** The id of the action that connects an agent, unless one is connected. */
export const connectIfNeeded = ({ loaded }: State): string[] =>
  loaded.some(({ route }) => route.by) ? [] : ['connect'];

/** Faults come first, then what loads later, then what is meant for others. */
const rankOfMissed = ({ isForeign, isDeferred }: LoadedContext['missed'][number]) =>
  isDeferred ? 1 : isForeign ? 2 : 0;

const rowsOf = memoizeWithArgs((shown: LoadedContext, all: readonly LoadedContext[]) => {
  const { label, source, files, added, route, missed, hasLessons } = shown;
  const rows: LoadedRow[] = files.map(({ path, tokens, lessons, importer }) => ({
    kind: 'loaded',
    id: path,
    title: path,
    aside: lessons[0] ? plural(lessons.length, isRule(lessons[0]) ? 'rule' : 'note') : '',
    body: `${label} loads it when a conversation starts${importer ? `, by way of ${importer}` : ''}: about ${count(tokens)} tokens.${source === 'documented' ? ` ${DOCUMENTED_ONLY}` : ''}`,
    tokens,
    items: lessons,
  }));
  for (const { title, tokens, bare, all: listed } of listedByKind(shown))
    rows.push({
      kind: 'loaded',
      id: `listed ${listed[0]?.kind}`,
      title,
      aside: '',
      body: `${label} is told of these in every conversation, by name and description: about ${count(tokens)} tokens.${bare > 0 ? ` Its list is full, so it gets only the names of ${count(bare)}.` : ''}`,
      tokens,
      items: listed.flatMap(({ lessons }) => lessons),
    });
  if (added)
    rows.push({
      kind: 'loaded',
      id: ASSAYS_ROW,
      title: ASSAYS_ROW,
      aside: added.titles > 0 ? plural(added.titles, 'title') : plural(added.count, 'lesson'),
      body: `What assay's hook gives ${label} at the start: ${describeAdded(added)}. More comes with each task and file.\n\n${added.text}`,
      isExact: true,
      tokens: added.tokens,
      items: [],
    });
  const inOrder = missed.toSorted((a, b) => rankOfMissed(a) - rankOfMissed(b));
  for (const { path, cause, lessons, isForeign, isDeferred } of inOrder)
    rows.push({
      kind: 'loaded',
      id: `missed ${path}`,
      title: `${path} ${cause}`,
      heading: path,
      aside: '',
      body: isDeferred
        ? `It costs nothing at the start: it ${cause}.`
        : `${label} does not start with all of it: it ${cause}.`,
      tokens: null,
      items: lessons,
      isForeign,
      isDeferred,
    });
  if (!route.by)
    rows.push({
      kind: 'loaded',
      id: 'no route',
      title: hasLessons ? "assay's lessons do not reach it" : 'assay adds nothing',
      aside: '',
      body: `assay can add the lessons that fit each task. ${capitalize(route.detail)}.`,
      tokens: null,
      items: [],
      isForeign: !hasLessons,
    });
  const unreached = unreachedBy(shown, all);
  if (unreached.length > 0)
    rows.push({
      kind: 'loaded',
      id: 'unreached',
      title: `None of this reaches ${orList(unreached.map((other) => other.label))}`,
      aside: '',
      body: 'Enter gives the rules and skills to the clients that you pick, from one source.',
      tokens: null,
      items: [],
      isForeign: !unreached.some(({ isInUse }) => isInUse),
      unreached: unreached.map(({ host }) => host),
    });
  return rows;
});

const NO_ROWS: readonly LoadedRow[] = [];

export function loadedRows(state: State): readonly LoadedRow[] {
  const loaded = loadedOf(state);
  return loaded ? rowsOf(loaded, state.loaded) : NO_ROWS;
}

const withoutForeign = memoize((rows: readonly LoadedRow[]): LoadedRow[] => {
  const deferred = rows.filter(({ isDeferred }) => isDeferred);
  const [first] = deferred;
  const title = `${plural(deferred.length, 'more file loads', 'more files load')} when needed`;
  const body = deferred.map((row) => `• ${row.title}`).join('\n');
  return [
    ...rows.filter(({ isForeign, isDeferred, unreached }) => unreached || !(isForeign || isDeferred)),
    ...(first ? [{ ...first, title, heading: title, body, items: [] }] : []),
  ];
});

/** Without the files that are meant for other tools or folders, and with one row for all that load later. */
export const briefLoadedRows = (state: State): readonly LoadedRow[] => withoutForeign(loadedRows(state));
