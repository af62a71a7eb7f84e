import { forEach, type Job } from '../../lib/base/job.ts';
import { formatTime } from '../../lib/base/time.ts';
import { titleOf } from '../../lib/markdown/title.ts';
import { REDACTED, replaceSecrets } from '../../lib/text/secrets.ts';
import type { Departures } from '../../model/lessons/chain.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { CANDIDATE_PREFIX, contentHashOf } from '../../model/lessons/essence.ts';
import { entryPath, POOL_FOLDERS } from '../../model/paths.ts';
import { type Actor, fileStep } from '../../model/plan/plan.ts';
import { curatedPartOf } from '../../snapshot/indexes.ts';
import { placeFor } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, createEntry } from '../../stores/agents/entry-files.ts';
import { clearedSecretsIn } from '../alerts/alerts.ts';
import type { Note, RawLesson } from '../notes/note.ts';
import { bundledIn } from '../review/bundles.ts';
import { withScore } from '../scoring/scores.ts';
import { snapshotAfter } from '../upkeep/simulation.ts';
import { arrivalSteps } from '../usage/arrivals.ts';
import type { Batch } from './batch.ts';

const CATALOG_VERSION = 1;

interface IdLocation {
  id: string;
  status: string;
  path: string;
}

interface NewLesson {
  id: string;
  lesson: RawLesson;
  /** Whether a secret was removed from it. */
  isRedacted: boolean;
}

export interface Inventory {
  fresh: NewLesson[];
  /** The new lessons of personal notes. */
  personal: NewLesson[];
  known: (IdLocation & { title: string; source: string })[];
  /** The notes that contain no lesson. */
  empty: string[];
}

const idOf = (text: string): string => CANDIDATE_PREFIX + contentHashOf(text);

export const sourceLineOf = ({ source }: RawLesson): string =>
  source.line > 0 ? `${source.path}:${source.line}` : source.path;

/** Maps every id in use to its location, including ids derived from an item's text and ids from before an edit or promotion. */
function* locateIds(
  snapshot: Snapshot,
  notes: readonly Note[],
  departures: Departures,
): Job<Map<string, IdLocation>> {
  const locations = new Map<string, IdLocation>();
  const named = new Set(notes.map(({ path }) => path));
  for (const [id, departure] of departures) locations.set(id, { id, ...departure });
  const curated = curatedPartOf(snapshot);
  // Entries kept out of git count as known, or the next run would add them. A personal store's own lessons do not.
  const withheld = snapshot.entries.filter(
    ({ scope, original }) =>
      scope === 'personal' && (!original || placeFor(snapshot, original.path)?.scope === 'team'),
  );
  yield* forEach('Reading the store', [...withheld, ...curated.entries, ...curated.lessons], (item) => {
    const { status, path } = item;
    // A rejected lesson's id contains its words, which an agent must not see.
    const id =
      item.kind === 'entry' && item.scope === 'personal' && item.original ? idOf(item.body) : item.id;
    const formerId =
      item.kind === 'lesson' ? item.fields.id : /^id: "?([^\s"]+)/m.exec(item.original?.text ?? '')?.[1];
    // A bundle's lessons are live already, unless it is the bundle that is being catalogued.
    const parts = item.kind === 'lesson' && !named.has(path) ? bundledIn(item) : [];
    const texts = [item.body, ...(parts.length > 1 ? parts.map(({ text }) => text) : [])];
    for (const name of [item.id, formerId ?? id, ...texts.map(idOf)])
      locations.set(name, { id, status, path });
  });
  return locations;
}

function redactLesson(lesson: RawLesson, cleared: readonly string[]): RawLesson {
  const { text, context, tags, source } = lesson;
  const clean = (words: string) =>
    replaceSecrets(words, (secret) => (cleared.includes(secret) ? secret : REDACTED));
  return {
    ...lesson,
    text: clean(text),
    context: clean(context),
    tags: tags.map(clean),
    source: { ...source, cites: clean(source.cites) },
  };
}

/** Sorts the notes' lessons into new and known. */
export function* inventoryOf(
  snapshot: Snapshot,
  notes: readonly Note[],
  departures: Departures,
): Job<Inventory> {
  const inventory: Inventory = {
    fresh: [],
    personal: [],
    known: [],
    empty: notes.flatMap(({ path, lessons }) => (lessons.length > 0 ? [] : path)),
  };
  // Team notes come first, so that a lesson that is in both kinds of note is not personal.
  const lessons = notes
    .toSorted((a, b) => Number(a.isPersonal ?? false) - Number(b.isPersonal ?? false))
    .flatMap(({ lessons, isPersonal }) => lessons.map((original) => ({ given: original, isPersonal })));
  if (lessons.length === 0) return inventory;
  const cleared = clearedSecretsIn(snapshot);
  const taken = yield* locateIds(snapshot, notes, departures);
  yield* forEach('Reading notes', lessons, ({ given: original, isPersonal }) => {
    const lesson = redactLesson(original, cleared);
    const id = idOf(lesson.text);
    const damaged = POOL_FOLDERS.map((folder) => entryPath(folder, id)).find((path) =>
      snapshot.faults.has(path),
    );
    const isRedacted = lesson.text !== original.text;
    const place =
      taken.get(id) ??
      (isRedacted ? taken.get(idOf(original.text)) : null) ??
      (damaged ? { id, status: 'unreadable', path: damaged } : null);
    if (place) inventory.known.push({ ...place, title: titleOf(lesson.text), source: sourceLineOf(lesson) });
    else {
      inventory[isPersonal ? 'personal' : 'fresh'].push({ id, lesson, isRedacted });
      taken.set(id, { id, status: 'repeated', path: sourceLineOf(lesson) });
    }
  });
  return inventory;
}

function entryOf({ id, lesson }: NewLesson, actor: Actor): Entry {
  const { text, type, context, tags, confidence, source, supersedes } = lesson;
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
  return createEntry({ id, type, content: text, context, source: origin, metadata }, now);
}

export function* catalog(batch: Batch, { fresh, personal }: Inventory): Job<void> {
  const { actor, snapshot } = batch;
  yield* forEach('Cataloguing', fresh, (each) => {
    const entry = entryOf(each, actor);
    batch.put(entry, entry, [chainStep(actor, 'add', entry.id, { to_status: 'pending' })]);
  });
  // Later stages skip personal entries, as they all write to the repository.
  yield* forEach('Cataloguing', personal, (each) => {
    const { id, file } = withScore(entryOf(each, actor), snapshot.config, actor.now, null);
    batch.add([fileStep(entryPath('pending', id, snapshot.layout.personalFolder), null, file)]);
  });
  const backdated = fresh.filter(({ lesson }) => lesson.source.committedAt).map(({ id }) => id);
  if (backdated.length === 0) return;
  const arrival = arrivalSteps(snapshot, backdated, actor);
  batch.add(arrival);
  batch.snapshot = snapshotAfter(snapshot, arrival);
}
