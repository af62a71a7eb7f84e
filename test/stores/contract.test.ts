// What every store must do. A new one adds a row to places.ts.

import { afterAll, describe, expect, test, vi } from 'vitest';
import { decideOn } from '../../src/cli/review/decisions.ts';
import { commitAndReport } from '../../src/cli/shared/changes.ts';
import { Invocation } from '../../src/cli/shared/invocation.ts';
import { doctor } from '../../src/cli/upkeep/doctor.ts';
import { reverse } from '../../src/cli/upkeep/history.ts';
import { editItem } from '../../src/operations/review/edits.ts';
import { findItems } from '../../src/operations/review/item-lookup.ts';
import { listItems } from '../../src/operations/review/lists.ts';
import { editableText } from '../../src/rules/review/decision.ts';
import { STORES } from '../../src/stores/all.ts';
import { PROJECT_STORES } from '../../src/stores/project/formats.ts';
import { personal, repository } from '../support/repository.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';
import { PLACES } from './places.ts';

// Files share their modules. This one needs its own, which know one more store, and must not pass them on.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock('../../src/stores/all.ts');
  vi.resetModules();
});

vi.mock('../../src/stores/all.ts', async (original) => ({
  STORES: [...(await original()).STORES, (await import('./notebook/store.ts')).notebookStore],
}));

const TEXTS = { vat: GOLD, slots: SILVER };
const NEW_WORDS = SILVER.replace('subtract 1', 'take one');

/** A repository with these lessons in the place. Each action is a run of its own, as a command is. */
function reviewing({ folderFor, filesOf, idOf }) {
  const repo = repository();
  repo.remove('.agents');
  const folder = (folderFor ? personal(folderFor(repo.root)) : repo).write(filesOf(TEXTS));
  const run = () => new Invocation({ root: repo.root, yes: true });
  const lessons = async () => (await listItems(run(), 'library', {})).items;
  const decide = (verb, name) =>
    decideOn('library', verb)(run(), [idOf(name, TEXTS[name])], { reason: 'wrong' });
  return {
    repo,
    folder,
    run,
    lessons,
    texts: async () => Object.fromEntries((await lessons()).map(({ id, body }) => [id, body.trim()])),
    keep: (name) => decide('keep', name),
    reject: (name) => decide('reject', name),
    restore: (name) => decide('restore', name),
    undo: () => reverse('undo')(run()),
    redo: () => reverse('redo')(run()),
    /** Plans an edit of `slots`, and gives the way to commit it. */
    async planEdit() {
      const invocation = run();
      const [lesson] = await findItems(invocation, 'library', [idOf('slots', SILVER)]);
      const change = editItem(invocation, lesson, editableText(lesson).replace(SILVER, NEW_WORDS));
      return () => commitAndReport(invocation, change);
    },
  };
}

test('every place of every store is under contract', () => {
  const machine = {
    root: '/r',
    mainRoot: '/r',
    originSlug: '',
    home: '/h',
    env: {},
    list: () => [],
    read: () => '{"projects":{"/r":"r"}}',
  };
  const declared = STORES.flatMap(({ name, placesOn }) =>
    PROJECT_STORES.some((store) => store.name === name)
      ? `${name} team`
      : placesOn(machine).map(({ scope }) => `${name} ${scope}`),
  );
  expect(new Set(PLACES.map(({ store, scope }) => `${store} ${scope}`))).toEqual(new Set(declared));
});

describe.each(PLACES)('$store, $scope', (place) => {
  const { store, scope, idOf, filesOf, damaged, isNamedByWords, hasRoomForBoth } = place;
  const byId = (texts) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [idOf(name, text), text]));

  test('lists its lessons with their store and scope, and writes nothing', async () => {
    const { repo, lessons, texts, run } = reviewing(place);
    const before = repo.bytes({ withLogs: true });
    expect(await texts()).toEqual(byId(TEXTS));
    expect(await lessons()).toMatchObject([
      { store, scope },
      { store, scope },
    ]);
    expect((await doctor(run(), {})).json().problems).toEqual([]);
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('a file that cannot be read is a problem that names it', async () => {
    const { folder, run } = reviewing(place);
    folder.write(damaged);
    const [{ path }] = (await doctor(run(), {})).json().problems;
    expect(path).toContain(Object.keys(damaged)[0]);
  });

  test('a keep lasts until the words change', async () => {
    const { folder, keep, lessons } = reviewing(place);
    const review = async () => (await lessons()).find(({ body }) => body.includes('slot')).review;
    await keep('slots');
    folder.write(filesOf({ cache: BRONZE, ...TEXTS }));
    expect(await review()).toBe('kept');
    folder.write(filesOf({ ...TEXTS, slots: NEW_WORDS }));
    expect(await review()).toBe(isNamedByWords ? 'unreviewed' : 'changed');
  });

  test('a rejection takes one lesson out, and a restore brings back every byte', async () => {
    const { repo, folder, reject, restore, texts } = reviewing(place);
    const before = folder.bytes();
    await reject('vat');
    expect(await texts()).toEqual(byId({ slots: SILVER }));
    expect(repo.has('.agents/pool/rejected')).toBe(scope === 'team');
    await restore('vat');
    expect(folder.bytes()).toEqual(before);
  });

  test('an edit changes one lesson; undo and redo walk through all of it', async () => {
    const { repo, folder, reject, planEdit, undo, redo, texts } = reviewing(place);
    const before = folder.bytes();
    await (await planEdit())();
    expect(await texts()).toEqual(byId({ vat: GOLD, slots: NEW_WORDS }));
    await reject('vat');
    expect(repo.list('.').length > 0).toBe(scope === 'team');
    const after = folder.bytes();
    await undo();
    await undo();
    expect(folder.bytes()).toEqual(before);
    await redo();
    await redo();
    expect(folder.bytes()).toEqual(after);
  });

  test.each(['undo', 'restore'])(
    'what another writer adds after a rejection survives the %s',
    async (wayBack) => {
      const review = reviewing(place);
      await review.reject('vat');
      review.folder.write(filesOf({ slots: SILVER, cache: BRONZE }));
      await review[wayBack]('vat');
      expect(await review.texts()).toEqual(byId({ ...TEXTS, cache: BRONZE }));
    },
  );

  test('a change to another lesson, between plan and commit, is kept', async () => {
    const { folder, planEdit, texts } = reviewing(place);
    const commit = await planEdit();
    folder.write(filesOf({ ...TEXTS, vat: BRONZE }));
    await commit();
    expect(await texts()).toEqual(byId({ vat: BRONZE, slots: NEW_WORDS }));
  });

  test('a change to the same lesson, between plan and commit, refuses ours', async () => {
    const { folder, planEdit } = reviewing(place);
    const commit = await planEdit();
    const theirs = folder.write(filesOf({ ...TEXTS, slots: BRONZE })).bytes();
    await expect(commit()).rejects.toThrow(/changed/);
    expect(folder.bytes()).toEqual(theirs);
  });

  test('a lesson that has taken the place of a rejected one is not overwritten', async () => {
    const { folder, reject, restore, undo, texts } = reviewing(place);
    await reject('vat');
    const theirs = folder.write(filesOf({ ...TEXTS, vat: BRONZE })).bytes();
    if (!isNamedByWords) await expect(restore('vat')).rejects.toThrow(/now stands/);
    if (!hasRoomForBoth) await expect(undo()).rejects.toThrow(/changed/);
    expect(folder.bytes()).toEqual(theirs);
    if (!hasRoomForBoth) return;
    await undo();
    expect(Object.values(await texts()).sort()).toEqual([GOLD, SILVER, BRONZE].sort());
  });
});
