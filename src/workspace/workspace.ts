import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Problem, problem, Refusal } from '../lib/base/errors.ts';
import { UNFINISHED_MERGE } from '../lib/merge/conflict-markers.ts';
import { CHAIN } from '../model/paths.ts';
import type { JournalHeader } from '../model/plan/journal.ts';
import type { Actor, Plan } from '../model/plan/plan.ts';
import { updateGrounded, withGrounded } from '../rules/alerts/grounded.ts';
import { problemsOf } from '../rules/upkeep/doctor.ts';
import type { Checkout } from '../snapshot/discovery/types.ts';
import { skillFileAt } from '../snapshot/indexes.ts';
import {
  foldersOf,
  isTree,
  type Layout,
  layoutOf,
  pathBelow,
  placeAt,
  placeFor,
} from '../snapshot/layout.ts';
import { ALL_AREAS, type Area } from '../snapshot/own-places.ts';
import { emptySnapshot, type Snapshot } from '../snapshot/snapshot.ts';
import { FileIndex, indexKeysIn } from './cache/file-index.ts';
import { checkPlan, commit, explainConflict, recover } from './commit/commit.ts';
import { assertAllowed } from './commit/guards.ts';
import { Journal } from './commit/journal.ts';
import { personalFilesAfter } from './git/ignore.ts';
import { groundedFromIndex } from './grounding/cached-grounding.ts';
import { type CodebaseOptions, readCodebase } from './grounding/codebase.ts';
import { ChainLog } from './load/chain-log.ts';
import { wholeCheckoutOf } from './load/checkout.ts';
import { discoverFor } from './load/discovery.ts';
import { Reader, type ReadOptions, type WorkspaceOptions } from './load/reader.ts';
import { addChecked, type FolderListing, listFolders } from './load/scan.ts';
import { stateFolderOf } from './system/environment.ts';
import { machineAt } from './system/machine.ts';
import { type OnProgress, runJob } from './system/slices.ts';

/** One repository: its latest snapshot, and the way to change it. */
export class Workspace {
  readonly root: string;
  readonly stateFolder: string;

  readonly journal: Journal;
  readonly chain: ChainLog;
  readonly index: FileIndex;
  readonly reader: Reader;
  snapshot: Snapshot;
  /** Every folder that was listed, with Library subfolders. */
  readonly folders = new Set<string>();
  readonly loaded = new Set<Area>();
  private readonly options: WorkspaceOptions;
  private recoveryFault: string | null = null;
  private reads: Promise<unknown> = Promise.resolve();

  constructor(root: string, options: WorkspaceOptions = {}) {
    this.root = root;
    this.options = options;
    this.stateFolder = stateFolderOf(root);
    this.journal = new Journal(this.stateFolder);
    this.chain = new ChainLog(root);
    this.index = new FileIndex(root);
    this.reader = new Reader(root, this.index, options);
    this.snapshot = emptySnapshot(this.findLayout());
  }

  get layout(): Layout {
    return this.snapshot.layout;
  }

  /** Finishes an interrupted change and returns a message. A failure is listed in `problems`. */
  async recover(): Promise<string | null> {
    try {
      const recovery = await recover(this);
      this.recoveryFault = null;
      if (!recovery) return null;
      const outcome = recovery.finished
        ? 'Finished an interrupted change'
        : 'Took back an interrupted change, as its files have changed since';
      return `${outcome}: ${recovery.header.summary}`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.recoveryFault = error.message;
      return null;
    }
  }

  /** Reads what is new or changed in these areas, and forgets what is gone. */
  async load(areas: readonly Area[], onProgress?: OnProgress): Promise<void> {
    for (const area of areas) this.loaded.add(area);
    // Git lists the project's files meanwhile.
    const checkout =
      areas.includes('library') && !this.options.onlyServes ? wholeCheckoutOf(this.root) : undefined;
    await this.loadPlaces(areas, onProgress);
    if (areas.includes('library')) await this.discover(onProgress, checkout);
  }

  /** Finds the project's instruction files and journals again, and reads the new or changed ones. */
  discover(onProgress?: OnProgress, checkout?: Promise<Checkout>): Promise<void> {
    return this.enqueue(async () => {
      const former = this.layout.discovery;
      const discovery = await discoverFor(this.root, this.snapshot, this.options, checkout);
      const { files, faults } = discovery;
      if (!isDeepStrictEqual(discovery, former))
        this.snapshot = { ...this.snapshot, layout: { ...this.layout, discovery } };
      // A lesson records who loads its file, so a file whose routes have changed is read again.
      for (const [path, known] of former.files)
        if (!isDeepStrictEqual(known, files.get(path))) this.reader.stamps.delete(path);
      const gone = [...former.files.keys(), ...former.faults.keys()].filter((path) => !files.has(path));
      const name = this.options.onlyServes ? 'served' : 'surveyed';
      const indexKeyOf = (path: string) => ({ name, variant: JSON.stringify(files.get(path)) });
      const listing = { files: [...files.keys()], folders: [], faults: new Map(faults) };
      await this.readIn(listing, gone, { indexKeyOf, onProgress });
    });
  }

  /** Checks every item against the codebase. Items read later are checked as they load. */
  async checkAgainstCode(options: CodebaseOptions = {}): Promise<void> {
    if (options.onlyDead)
      return this.enqueue(async () => {
        this.snapshot = await groundedFromIndex(this.root, this.snapshot, options);
      });
    const codebase = await readCodebase(this.root, this.snapshot, options);
    await this.enqueue(async () => {
      const { entries, lessons } = this.snapshot;
      const job = withGrounded({ ...this.snapshot, codebase }, [...entries, ...lessons]);
      this.snapshot = await runJob(job, { onProgress: options.onProgress });
    });
  }

  /** Puts the user's conversations into the snapshot, with the alerts that follow from them. */
  useConversations(conversations: Snapshot['conversations']): Promise<void> {
    return this.enqueue(async () => {
      const { entries, lessons } = this.snapshot;
      this.snapshot = await runJob(
        withGrounded({ ...this.snapshot, conversations }, [...entries, ...lessons]),
      );
    });
  }

  private loadPlaces(areas: readonly Area[], onProgress?: OnProgress): Promise<void> {
    return this.enqueue(() => {
      const former = foldersOf(this.layout, areas);
      if (areas.includes('library')) this.updatePlaces();
      const { layout } = this;
      const listing = listFolders(this.root, layout, foldersOf(layout, areas));
      const folders = [...new Set([...former, ...foldersOf(layout, areas)])];
      const trees = new Set(folders.filter((folder) => isTree(layout, folder)));
      const isWithin = (path: string) =>
        folders.some((folder) => {
          const below = path === folder ? '' : pathBelow(folder, path);
          return below !== null && (trees.has(folder) || !below.includes('/'));
        });
      const known = [...this.reader.stamps.keys()].filter(isWithin);
      const present = new Set(known.length > 0 ? listing.files : []);
      for (const folder of this.folders)
        if (isWithin(folder) && isTree(layout, posix.dirname(folder))) this.folders.delete(folder);
      for (const folder of listing.folders) this.folders.add(folder);
      const gone = known.filter((path) => !present.has(path));
      return this.readIn(listing, gone, { indexKeyOf: indexKeysIn(layout), onProgress });
    });
  }

  /** Reads just these files again. With `force`, also those that look unchanged. */
  refresh(paths: readonly string[], force = false): Promise<void> {
    return this.enqueue(() => {
      const listing: FolderListing = { files: [], folders: [], faults: new Map() };
      for (const path of new Set(paths)) if (placeAt(this.layout, path)) addChecked(this.root, path, listing);
      return this.readIn(listing, [], { force });
    });
  }

  /** Finds which of these files are personal. Call it before they enter a snapshot, even a simulated one. */
  async findScopesOf(paths: readonly string[]): Promise<void> {
    const known = this.layout.personalFiles;
    const personalFiles = await personalFilesAfter(this.root, known, paths);
    if (personalFiles !== known)
      this.snapshot = { ...this.snapshot, layout: { ...this.layout, personalFiles } };
  }

  /** The files of an area, without reading them. */
  pathsIn(area: Area): string[] {
    return listFolders(this.root, this.layout, foldersOf(this.layout, [area])).files;
  }

  /** The problems in what has been read so far. */
  problems(): Problem[] {
    return [
      ...(this.recoveryFault
        ? [problem(this.journal.pendingPath, `holds an unfinished change. ${this.recoveryFault}`)]
        : []),
      ...problemsOf(this.snapshot),
      ...(this.chain.fault ? [problem(CHAIN, this.chain.fault, this.chain.fault === UNFINISHED_MERGE)] : []),
    ];
  }

  journalProblems(): Problem[] {
    const message =
      'is damaged or from a newer assay, so that decision cannot be undone. Delete it, or upgrade.';
    return this.journal.unreadable().map((path) => problem(path, message));
  }

  /** Refuses if the files are no longer as the plan expects them. */
  async checkFiles(plan: Plan): Promise<void> {
    await checkPlan(this, plan).catch((error) => {
      throw explainConflict(error, plan.role);
    });
  }

  /** Refuses as `commit` would, and writes nothing. */
  async check(plan: Plan, actor: Actor): Promise<void> {
    await this.loadForGuards(actor);
    await this.checkFiles(plan);
    await assertAllowed(this, plan, actor);
  }

  async commit(plan: Plan, actor: Actor, onProgress?: OnProgress): Promise<JournalHeader> {
    if (this.options.isReadOnly) throw new Error('This workspace was opened only for reading.');
    await this.loadForGuards(actor);
    try {
      const header = await commit(this, plan, actor, onProgress);
      this.recoveryFault = null;
      return header;
    } catch (error) {
      throw explainConflict(error, plan.role);
    } finally {
      const paths = plan.steps.map(({ path }) => path);
      // A skill carries the alerts on its further files.
      const skills = paths.flatMap((path) => skillFileAt(this.snapshot, path)?.skill.path ?? []);
      await this.refresh([...paths, ...skills], true);
      // Any document may be one that an instruction file now points to.
      const isNew = (path: string) =>
        !placeAt(this.layout, path) &&
        (placeFor(this.snapshot, path) || (path.endsWith('.md') && !path.startsWith('.')));
      // Only discovery finds what keeps a file from loading, and so only it can tell that this is mended.
      const hadFaults = (path: string) => this.layout.discovery.files.get(path)?.loadFaults;
      if (this.loaded.has('library') && paths.some((path) => isNew(path) || hadFaults(path)))
        await this.discover();
    }
  }

  /** Loads everything for an agent's plan, as an agent reads files itself and is judged by all that it affects. */
  private async loadForGuards({ isAgent }: Actor): Promise<void> {
    const areas = (['settings', 'pool', 'library', 'constraints'] as const).filter(
      (area) => !this.loaded.has(area),
    );
    if (isAgent && areas.length > 0) await this.load(areas);
  }

  private findLayout(): Layout {
    const machine = machineAt(this.root);
    const personalFolder =
      machine.mainRoot === this.root ? this.stateFolder : stateFolderOf(machine.mainRoot);
    return layoutOf(machine, this.stateFolder, personalFolder);
  }

  /** A store's places can depend on which folders exist. */
  private updatePlaces(): void {
    const layout = this.findLayout();
    if (!isDeepStrictEqual(foldersOf(layout, ALL_AREAS), foldersOf(this.layout, ALL_AREAS)))
      this.snapshot = { ...this.snapshot, layout: { ...this.layout, places: layout.places } };
  }

  /** Queues reads, so that a slow one cannot overwrite a later one. */
  private enqueue(read: () => Promise<void>): Promise<void> {
    const turn = this.reads.then(read);
    this.reads = turn.catch(() => {});
    return turn;
  }

  private async readIn(listing: FolderListing, gone: readonly string[], options: ReadOptions): Promise<void> {
    const parsed = await this.reader.read(this.snapshot, listing, gone, options);
    await this.findScopesOf(
      [...parsed].flatMap(([path, { lessons, documents }]) => (lessons || documents ? path : [])),
    );
    this.snapshot = updateGrounded(this.snapshot, parsed);
  }
}
