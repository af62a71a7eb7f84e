import type { Actor } from '../../model/plan/plan.ts';
import type { Caller } from '../../operations/caller.ts';
import type { ReviewContext } from '../../rules/alerts/kind.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import type { Area } from '../../snapshot/own-places.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { CodebaseOptions } from '../../workspace/grounding/codebase.ts';
import type { WorkspaceOptions } from '../../workspace/load/reader.ts';
import { actorFor } from '../../workspace/system/actor.ts';
import { findRoot } from '../../workspace/system/environment.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { withProgress } from './interaction.ts';
import { warn } from './output.ts';

export interface GlobalOptions {
  root?: string;
  json?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  trustCommands?: boolean;
}

/** One run of a command. It reads only what its operation asks for. */
export class Invocation implements Caller {
  readonly options: GlobalOptions;
  readonly workspace: Workspace;
  readonly actor: Actor;
  /** Set once Paperclip has failed, so that one command waits for it only once. */
  isOffline = false;

  constructor(options: GlobalOptions, mode?: WorkspaceOptions) {
    this.options = options;
    this.workspace = new Workspace(findRoot(options.root), mode);
    this.actor = actorFor('command', this.workspace.root);
  }

  get snapshot(): Snapshot {
    return this.workspace.snapshot;
  }

  get isInteractive(): boolean {
    return Boolean(process.stdin.isTTY && process.stdout.isTTY && !this.options.json);
  }

  /** Loads the settings and these areas, after finishing any interrupted change. */
  async read(...areas: Area[]): Promise<Snapshot> {
    const recovered = this.options.dryRun ? null : await this.workspace.recover();
    if (recovered) warn(recovered);
    await withProgress(({ onProgress }) =>
      this.workspace.load(['settings', ...areas], (done, total) =>
        onProgress?.({ label: 'Reading', done, total }),
      ),
    );
    return this.snapshot;
  }

  async checkAgainstCode(options: CodebaseOptions = {}): Promise<Snapshot> {
    const { codebase } = this.snapshot;
    if (!codebase || (options.isThorough && !codebase.names))
      await withProgress((progress) => this.workspace.checkAgainstCode({ ...progress, ...options }));
    return this.snapshot;
  }

  async readConversations(): Promise<Snapshot> {
    const { readConversations } = await import('../../operations/conversations/reading.ts');
    // Conversations are replayed against these.
    await this.read('constraints');
    await withProgress((progress) => readConversations(this.workspace, this.actor, progress));
    return this.snapshot;
  }

  async analyze(): Promise<Analysis> {
    await this.read('pool', 'library', 'citations', 'constraints');
    const { analyzeWorkspace } = await import('../../operations/relations/analysis.ts');
    return withProgress((progress) => analyzeWorkspace(this.workspace, undefined, progress));
  }

  async analysisForQuestion(): Promise<Analysis | null> {
    return this.options.yes && !this.actor.isAgent ? null : this.analyze();
  }

  reviewContext(analysis: Analysis | null = null): ReviewContext {
    return { snapshot: this.snapshot, analysis, now: this.actor.now };
  }

  /** Syncs with Paperclip, if configured, and warns of any failure. */
  async sync(): Promise<void> {
    if (this.options.dryRun || this.isOffline) return;
    const { syncLearn, syncWarnings } = await import('../../operations/learn/sync.ts');
    const result = await syncLearn(this.workspace, this.actor);
    this.isOffline = result?.failure !== undefined;
    syncWarnings(result).forEach(warn);
  }
}
