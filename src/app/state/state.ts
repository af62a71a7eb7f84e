// The app's zustand state: plain data, replaced and never mutated.

import type { Problem } from '../../lib/base/errors.ts';
import type { Progress } from '../../lib/base/job.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { Delivery } from '../../model/lessons/delivery.ts';
import type { Phase } from '../../model/vocabulary.ts';
import type { Breach } from '../../operations/constraints/breaches.ts';
import type { LoadedContext } from '../../operations/context/loaded.ts';
import type { FormerRule } from '../../operations/grounding/former-rules.ts';
import type { Slimming } from '../../operations/outline/slimming.ts';
import type { Preview } from '../../operations/preview.ts';
import type { PullRequest } from '../../operations/team/pull-request.ts';
import type { SuggestedDraft } from '../../rules/constraints/suggested-drafts.ts';
import type { DecisionTotals } from '../../rules/details/outcome.ts';
import type { Trial } from '../../rules/detectors/trial.ts';
import type { WorkSources } from '../../rules/flywheel/cascade.ts';
import type { KillSwitch } from '../../rules/flywheel/loop.ts';
import type { SortName } from '../../rules/lists/priority.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { type Decision, type History, historyOf } from '../../rules/upkeep/undo.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import type { RunningLoop } from '../../workspace/project/loop-status.ts';
import type { Dialog } from './dialog.ts';
import type { FilterId, ScreenId, TabId } from './ids.ts';
import type { Need, Todo } from './rows.ts';

export interface Notice {
  tone: 'done' | 'info' | 'refused';
  text: string;
  /** Warnings, shown below the text. */
  cautions?: string[];
  /** The decision completed the review of its list. */
  isFinish?: boolean;
}

/** One screen's tab, search, filter and order. */
export interface View {
  tab: number;
  query: string;
  /** A row must have all of these. */
  filter: readonly FilterId[];
  /** Only the Library is sorted by file. */
  sort: SortName | 'file';
  /** The ids of the files and headings that are folded. */
  folded: ReadonlySet<string>;
}

export interface State {
  snapshot: Snapshot;
  /** Computed in the background, so in a big store it can lag the snapshot. */
  analysis: Analysis | null;
  history: History;
  /** Read only while the Log is in view. */
  teamDecisions: readonly Decision[];
  problems: Problem[];
  /** Ids that were there on the last visit, or at the start of a first one. */
  seen: ReadonlySet<string>;
  /** The ids of the todos that earlier visits showed. Null if none was recorded. */
  seenTodos: ReadonlySet<string> | null;
  /** The rules among `seen` that others have removed. */
  removals: readonly FormerRule[];
  /** Null on a first visit. */
  lastVisitAt: number | null;
  /** The totals of each decision in this session, by its id. */
  decisionTotals: ReadonlyMap<string, DecisionTotals>;
  /** Counted while the Overview is in view. */
  needs: readonly Need[] | null;
  /** The snapshot and analysis that `needs` was computed from. They can lag the state, so todos are drawn from these. */
  counted: Pick<State, 'snapshot' | 'analysis'>;
  /** What accepting the selected todo would do. */
  preview: (Preview & { todo: Todo }) | null;
  /** The same for the todo after it, so that its lines are ready before the key. */
  nextPreview: State['preview'];
  /** Worked out while the summary is in view. A string says why there is none. */
  pullRequest: PullRequest | string | null;
  /** The host that the Overview and the Context screen show. Null until one is chosen. */
  host: string | null;
  /** What each host loads. Read while one of those screens is in view. */
  loaded: readonly LoadedContext[];
  /** What could load later. Planned while the Overview is in view. */
  slimming: Slimming | null;
  /** Tried while the Overview or the Constraints screen is in view. Some may have been decided since. */
  suggestedDrafts: readonly SuggestedDraft[] | null;
  breaches: readonly Breach[];
  hasReadConversations: boolean;
  hasGitFailed: boolean;
  isOutlineByCost: boolean;
  hasMouse: boolean;
  isLoaded: boolean;
  progress: Progress | null;
  /** A job is running in the background, and Esc would stop it. */
  isWorking: boolean;
  /** A reader is at work. Decisions go on meanwhile. */
  isAsking: boolean;
  /** How many lessons wait in notes. Counted only while Pending is empty. */
  offer: { lessons: number; notes: string[] } | null;
  now: number;
  /** The Context screen's request. A null budget means the config's. */
  context: { task: string; phase: Phase; budget: number | null };
  deliveries: readonly Delivery[];
  /** The trial of the check in view, identified by `key`. With neither result nor progress, it was stopped. */
  trial: { key: string; progress?: Progress; result?: Trial & { check: Check } } | null;
  /** Possible work, found when the Flywheel screen opens. */
  prospects: WorkSources | null;
  loop: { running: RunningLoop | null; switches: KillSwitch[] };
  /** The figure whose items the Flywheel screen lists. */
  figure: string;
  screen: ScreenId;
  views: Record<ScreenId, View>;
  /** By tab. The cursor follows `id`, and falls back to `index` if that row is gone. */
  cursors: Partial<Record<TabId, { id: string; index: number }>>;
  picked: ReadonlySet<string>;
  lastRejected: Knowledge | null;
  /** The ids of items whose groups of copies are expanded. */
  expanded: ReadonlySet<string>;
  /** The id of the item whose secrets are shown. */
  revealed: string | null;
  isZoomed: boolean;
  scroll: number;
  dialog: Dialog | null;
  notice: Notice | null;
}

const FRESH_VIEW: View = { tab: 0, query: '', filter: [], sort: 'priority', folded: new Set() };

export const initialState = (snapshot: Snapshot, now: number): State => ({
  snapshot,
  analysis: null,
  history: historyOf([]),
  teamDecisions: [],
  problems: [],
  seen: new Set(),
  seenTodos: null,
  removals: [],
  lastVisitAt: null,
  decisionTotals: new Map(),
  needs: null,
  counted: { snapshot, analysis: null },
  preview: null,
  nextPreview: null,
  pullRequest: null,
  host: null,
  loaded: [],
  slimming: null,
  suggestedDrafts: null,
  breaches: [],
  hasReadConversations: false,
  hasGitFailed: false,
  isOutlineByCost: false,
  hasMouse: process.env.ASSAY_MOUSE !== '0',
  isLoaded: false,
  progress: { label: 'Reading', done: 0, total: 0 },
  isWorking: false,
  isAsking: false,
  offer: null,
  now,
  context: { task: '', phase: 'startup', budget: null },
  deliveries: [],
  trial: null,
  prospects: null,
  loop: { running: null, switches: [] },
  figure: 'funnel live',
  screen: 'pool',
  views: {
    pool: FRESH_VIEW,
    overview: FRESH_VIEW,
    library: { ...FRESH_VIEW, sort: 'file' },
    constraints: FRESH_VIEW,
    context: FRESH_VIEW,
    flywheel: FRESH_VIEW,
    log: FRESH_VIEW,
  },
  cursors: {},
  picked: new Set(),
  lastRejected: null,
  expanded: new Set(),
  revealed: null,
  isZoomed: false,
  scroll: 0,
  dialog: null,
  notice: null,
});
