// Compares the working tree with the commit at which this branch left another.

import { posix } from 'node:path';
import { HOSTS } from '../../hosts/all.ts';
import { cachedMachine } from '../../hosts/machine-files.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { addTo } from '../../lib/base/groups.ts';
import { type Content, decode } from '../../lib/formats/encoding.ts';
import { managedBlocksIn } from '../../lib/markdown/managed-blocks.ts';
import { POOL } from '../../model/paths.ts';
import { type Difference, differenceBetween } from '../../rules/team/changes.ts';
import { waiversIn } from '../../rules/team/constraint-changes.ts';
import { type DiffItem, withoutKnownSecrets } from '../../rules/team/diff-item.ts';
import { meantNameOf } from '../../snapshot/discovery/misnamed.ts';
import { isInSkillFolder, skillKindOf } from '../../snapshot/discovery/skills.ts';
import { lessonNamed } from '../../snapshot/indexes.ts';
import { parseFile, placeAt, placeFor } from '../../snapshot/layout.ts';
import type { ParsedFile } from '../../snapshot/parsed-file.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { updateSnapshot } from '../../snapshot/update.ts';
import type { Machine } from '../../stores/store.ts';
import { commitsByPath, readBlobs, untrackedFiles } from '../../workspace/git/queries.ts';
import { gitList, whyNoGit } from '../../workspace/git/runner.ts';
import { forkPoint, targetsFor } from '../../workspace/project/targets.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { withTexts } from '../context/reach.ts';
import { routeTo } from '../context/routes.ts';
import { readersInUse, tokensAtStart } from '../outline/arrival.ts';

/** What may hold rules, or decide which files a client loads. */
const MAY_INSTRUCT = /\.(?:mdc?|txt)$|(?:^|\/)(?:\.\w+\/[^/]*\.(?:json|toml)|opencode\.jsonc?)$/;

const hasOwnSection = (text: string) => managedBlocksIn(text).some(({ name }) => name === 'instructions');

const pathsChangedSince = (root: string, commit: string): string[] => [
  ...(gitList(root, ['diff', '-z', '--name-only', '--no-renames', '--relative', commit, '--']) ?? []),
  ...untrackedFiles(root),
];

/** Names who has changed a file since `base`, if that is one person. Of several, git does not say who changed which rule. */
function soleAuthors(root: string, base: string, user: string): (path: string) => string {
  const authors = commitsByPath(root, '%aN', `${base}..HEAD`, '--');
  for (const path of pathsChangedSince(root, 'HEAD')) addTo(authors, path, user);
  return (path) => {
    const [first = '', ...others] = new Set(authors.get(path));
    return others.length > 0 ? '' : first;
  };
}

/** The content at commit `base` of the files that differ from it and could matter. Null for a file that is new. */
function changedSince(root: string, snapshot: Snapshot, base: string): Map<string, Content | null> {
  const matters = (path: string) =>
    placeFor(snapshot, path) || MAY_INSTRUCT.test(path) || /\/skills\/[^/]+$/.test(path);
  const paths = pathsChangedSince(root, base).filter(
    (path) => !path.startsWith(`${POOL}/`) && !path.includes('\n') && matters(path),
  );
  // Asking for each file by its path would walk the tree each time.
  const listed = (gitList(root, ['ls-tree', '-z', '-r', base]) ?? []).map(
    (line) => /^100\d+ blob (\w+)\t(.*)/s.exec(line) ?? [],
  );
  const hashes = new Map(listed.map(([, hash, path]) => [path, hash]));
  const blobs = readBlobs(
    root,
    paths.map((path) => hashes.get(path) ?? '-'),
  );
  return new Map(paths.map((path, at) => [path, blobs[at] ? decode(blobs[at]) : null]));
}

function snapshotWith(snapshot: Snapshot, files: ReadonlyMap<string, Content | null>): Snapshot {
  const readings = [...files].flatMap(([path, content]): [string, ParsedFile][] => {
    // A SKILL.md outside the clients' folders, as in a plugin's source, counts only where a link leads to it.
    if (skillKindOf(path) && !isInSkillFolder(path) && !placeAt(snapshot.layout, path)) return [];
    // A file that has since been given its right name is no longer known under the wrong one.
    const place = placeFor(snapshot, path) ?? placeFor(snapshot, meantNameOf(path)?.meant ?? path);
    return place ? [[path, parseFile(snapshot.layout, path, content, place)]] : [];
  });
  return updateSnapshot(snapshot, new Map(readings));
}

/** The machine with these files as they were. */
function machineWith(machine: Machine, files: ReadonlyMap<string, Content | null>): Machine {
  const { root } = machine;
  const texts = withTexts(
    machine,
    new Map([...files].map(([path, content]) => [path, content?.text ?? null])),
  );
  // A new link would still lead to its target.
  const isNew = (path: string) => files.get(posix.relative(root, path)) === null;
  return cachedMachine({
    ...texts,
    read: (path) => (isNew(path) ? null : texts.read(path)),
    list: (folder) => texts.list(folder).filter((name) => !isNew(`${folder}/${name}`)),
  });
}

/** What each client started with and starts with, of the team's files. Clients that are not in use are left out. */
function tokensAtStarts(snapshot: Snapshot, former: Machine, machine: Machine) {
  const isShared = (path: string) =>
    !posix.isAbsolute(path) && placeFor(snapshot, path)?.scope !== 'personal';
  const inUse = new Set(snapshot.containers.flatMap(({ path }) => readersInUse(snapshot, machine, path)));
  return HOSTS.filter((host) => inUse.has(host))
    .map((host) => ({
      host: host.name,
      label: host.label,
      before: tokensAtStart(host, former, isShared),
      after: tokensAtStart(host, machine, isShared),
    }))
    .filter(({ before, after }) => before + after > 0);
}

export async function differenceFrom(caller: Caller, ref: string): Promise<Difference & { base: string }> {
  const { root } = caller.workspace;
  const cause = whyNoGit(root);
  if (cause) throw new Refusal(`There is nothing to compare with, as ${cause}`);
  const base = forkPoint(root, ref);
  const snapshot = await caller.read('rejected', 'library', 'constraints', 'knowledge');
  const machine = cachedMachine(machineAt(root));
  const files = changedSince(root, snapshot, base);
  const texts = [...files]
    .filter(([path]) => /\.mdc?$/.test(path))
    .map(
      ([path, content]) =>
        [path, { before: content?.text ?? '', after: machine.read(`${root}/${path}`) ?? '' }] as const,
    );
  const { changes, tokens } = differenceBetween(snapshotWith(snapshot, files), snapshot, new Map(texts));
  const authorOf = soleAuthors(root, base, caller.actor.isAgent ? '' : caller.actor.name);
  // Who moved a new rule behind a pointer need not have written it.
  const mayBeMoved = ({ id, change }: DiffItem) =>
    change === 'added' && lessonNamed(snapshot, id)?.loading?.isBehindPointer;
  const former = machineWith(machine, files);
  return {
    base,
    connected: HOSTS.filter((host) => routeTo(host, machine).isSetUp && !routeTo(host, former).isSetUp).map(
      ({ label }) => label,
    ),
    instructed: texts.flatMap(([path, { before, after }]) =>
      hasOwnSection(after) && !hasOwnSection(before) ? path : [],
    ),
    tokens: { ...tokens, start: tokensAtStarts(snapshot, former, machine) },
    changes: withoutKnownSecrets([
      ...changes,
      ...waiversIn(snapshot, () => targetsFor(root, { since: ref })),
    ]).map((each) => ({
      ...each,
      by: each.by || (mayBeMoved(each) ? '' : authorOf(each.path)),
    })),
  };
}
