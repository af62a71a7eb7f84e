import { forEach, type Job } from '../../lib/base/job.ts';
import { formatTime } from '../../lib/base/time.ts';
import { titleOf } from '../../lib/formats/title.ts';
import { CANDIDATE_PREFIX, contentHashOf } from '../../model/lessons/essence.ts';
import { entryPath, POOL_FOLDERS } from '../../model/paths.ts';
import { curatedPartOf } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, createEntry } from '../../stores/agents/entry-files.ts';
import type { Note, RawLesson } from '../notes/note.ts';
import { bundledIn } from '../review/bundles.ts';
import { snapshotAfter } from '../review/simulation.ts';
import { arrivalSteps } from '../usage/arrivals.ts';
import type { Batch } from './batch.ts';

const CATALOG_VERSION = 1;

interface Whereabouts {
  id: string;
  status: string;
  path: string;
}

interface Known extends Whereabouts {
  title: string;
  source: string;
}

export interface Inventory {
  fresh: { id: string; lesson: RawLesson }[];
  known: Known[];
  /** The notes that held no lesson. */
  empty: string[];
}

const idOf = (text: string): string => CANDIDATE_PREFIX + contentHashOf(text);

export const sourceLineOf = ({ source }: RawLesson): string =>
  source.line > 0 ? `${source.path}:${source.line}` : source.path;

/** Every id that is spoken for: by an item's text, or by the id that it had before an edit or a promotion. */
function* whereabouts(
  snapshot: Snapshot,
  notes: readonly Note[],
  promotions: ReadonlyMap<string, string>,
): Job<Map<string, Whereabouts>> {
  const found = new Map<string, Whereabouts>();
  const named = new Set(notes.map(({ path }) => path));
  for (const [id, path] of promotions) found.set(id, { id, status: 'promoted', path });
  yield* forEach('Reading the store', [...snapshot.entries, ...snapshot.lessons], (item) => {
    const { id, status, path } = item;
    const formerId =
      item.kind === 'lesson' ? item.fields.id : /^id: (\S+)/m.exec(item.original?.text ?? '')?.[1];
    // A bundle's lessons are live already, unless it is the bundle that is being catalogued.
    const parts = item.kind === 'lesson' && !named.has(path) ? bundledIn(item) : [];
    const texts = [item.body, ...(parts.length > 1 ? parts.map(({ text }) => text) : [])];
    for (const name of [id, formerId ?? id, ...texts.map(idOf)]) found.set(name, { id, status, path });
  });
  return found;
}

/** Sorts the notes' lessons into new and known. */
export function* inventoryOf(
  snapshot: Snapshot,
  notes: readonly Note[],
  promotions: ReadonlyMap<string, string>,
): Job<Inventory> {
  const inventory: Inventory = {
    fresh: [],
    known: [],
    empty: notes.flatMap(({ path, lessons }) => (lessons.length > 0 ? [] : path)),
  };
  const lessons = notes.flatMap((note) => note.lessons);
  if (lessons.length === 0) return inventory;
  const taken = yield* whereabouts(curatedPartOf(snapshot), notes, promotions);
  yield* forEach('Reading notes', lessons, (lesson) => {
    const id = idOf(lesson.text);
    const damaged = POOL_FOLDERS.map((folder) => entryPath(folder, id)).find((path) =>
      snapshot.faults.has(path),
    );
    const place = taken.get(id) ?? (damaged ? { id, status: 'unreadable', path: damaged } : null);
    if (place) inventory.known.push({ ...place, title: titleOf(lesson.text), source: sourceLineOf(lesson) });
    else {
      inventory.fresh.push({ id, lesson });
      taken.set(id, { id, status: 'repeated', path: sourceLineOf(lesson) });
    }
  });
  return inventory;
}

export function* catalog(batch: Batch, { fresh }: Inventory): Job<void> {
  const { actor } = batch;
  yield* forEach(
    'Cataloguing',
    fresh,
    ({ id, lesson: { text, type, context, tags, confidence, source, supersedes } }) => {
      const now = source.committedAt ?? actor.now;
      const metadata = {
        source_skill: source.skill,
        catalog_version: CATALOG_VERSION,
        commit_hash: source.commit ?? undefined,
        tags: tags.length > 0 ? tags : undefined,
        stated_confidence: confidence ?? undefined,
        stated_source: source.cites || undefined,
        assay: supersedes && { corrects: { id: supersedes, at: formatTime(actor.now), supersedes: true } },
      };
      const origin = {
        path: source.path,
        position: source.line,
        session: source.session,
        time: source.time ?? now,
      };
      const entry = createEntry({ id, type, content: text, context, source: origin, metadata }, now);
      batch.put(entry, entry, [chainStep(actor, 'add', id, { to_status: 'pending' })]);
    },
  );
  const backdated = fresh.filter(({ lesson }) => lesson.source.committedAt).map(({ id }) => id);
  if (backdated.length === 0) return;
  const arrival = arrivalSteps(batch.snapshot, backdated, actor);
  batch.add(arrival);
  batch.snapshot = snapshotAfter(batch.snapshot, arrival);
}
