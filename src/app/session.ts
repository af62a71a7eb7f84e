import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createStore } from 'zustand/vanilla';
import { Refusal } from '../lib/base/errors.ts';
import { throttled } from '../lib/base/job.ts';
import type { ChainEvent } from '../model/lessons/chain.ts';
import type { Step } from '../model/plan/plan.ts';
import { uncommittedAmong } from '../operations/upkeep/uncommitted.ts';
import { chainKeysOf } from '../rules/details/facts.ts';
import { ALL_AREAS } from '../snapshot/own-places.ts';
import { type Item, itemsOf } from '../snapshot/snapshot.ts';
import { now } from '../workspace/system/environment.ts';
import { suspendProcess } from '../workspace/system/processes.ts';
import { runJob } from '../workspace/system/slices.ts';
import { lastVisit } from '../workspace/system/state-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { watchChecks } from './constraints/trial.ts';
import { watchSuggestedDrafts } from './constraints/watch.ts';
import { watchLoaded } from './context/watch.ts';
import { watchConversations } from './conversations/watch.ts';
import { countNotes } from './curation/preview.ts';
import { createAnalyzer } from './effects/analyzer.ts';
import { createIdleness } from './effects/background.ts';
import { publish, publishOutside, watchLog } from './effects/publication.ts';
import { warmUp } from './effects/warm-up.ts';
import { watchWork } from './flywheel/work-queue.ts';
import { watchCheckout } from './grounding/watch.ts';
import { chooseOption, handleKey, handlePaste } from './keys/dispatch.ts';
import { handleMouse, type MouseTarget } from './keys/mouse.ts';
import { keepInSync } from './learn/records.ts';
import { openingTab, showTab } from './lists/navigation.ts';
import { sessionTotalsOf } from './lists/progress.ts';
import { watchSlimming } from './outline/watch.ts';
import { watchBreaches } from './overview/breaches.ts';
import { itemsSeenIn, todosSeenIn } from './overview/needs.ts';
import { watchPreview } from './overview/preview.ts';
import { watchRemovals } from './overview/removals.ts';
import { watchPullRequest } from './overview/summary.ts';
import { watchOverview } from './overview/watch.ts';
import { type App, type Effect, reportError, type Terminal } from './state/app.ts';
import { initialState } from './state/state.ts';

const PROGRESS_MS = 200;
const CLOCK_MS = 60_000;
const KEYS_WHILE_TOO_SMALL: Record<string, string> = { q: 'ctrl-c', 'ctrl-c': 'ctrl-c', 'ctrl-z': 'ctrl-z' };

export type Session = ReturnType<typeof createSession>;

/** Creates one run of the app. Keys and outside changes share one queue, so they are handled in order. */
export function createSession(workspace: Workspace) {
  const ui = createStore(() => initialState(workspace.snapshot, now()));
  // React draws from a copy that follows once per event loop turn, so a key's many updates cost one frame.
  const drawn = createStore(ui.getState);
  ui.subscribe(() => setImmediate(() => drawn.setState(ui.getState(), true)));
  const terminal: Terminal = {
    listRows: 10,
    detailRows: 10,
    isTooSmall: false,
    linesSeen: 0,
    lend: (run) => run(),
    copy: () => {},
    exit: () => {},
  };
  const parts = {
    ui,
    workspace,
    terminal,
    enqueue,
    answers: {},
    running: {},
    surprise: null,
    pressedAt: 0,
    unsent: '',
  };
  const { noteKey, giveWayTo, untilIdle } = createIdleness();
  const app: App = Object.assign(parts, {
    analyzer: createAnalyzer(parts, untilIdle),
    overview: { recount: () => overview.recount() },
  });
  const warming = new AbortController();
  const overview: ReturnType<typeof watchOverview> = watchOverview(app, untilIdle);
  const cleanups = [
    app.analyzer.stop,
    overview.stop,
    watchLoaded(app),
    watchSlimming(app, untilQuiet),
    watchRemovals(app),
    watchBreaches(app, untilQuiet),
    watchPreview(app),
    watchPullRequest(app),
    watchLog(app),
    () => warming.abort(),
    () => app.running.asking?.abort(new Refusal('Stopped.')),
  ];
  let isStopped = false;
  let queued = 0;
  let markLoaded = () => {};
  let queue = new Promise<void>((resolve) => {
    markLoaded = resolve;
  });

  function enqueue(effect: Effect): Promise<void> {
    queued++;
    queue = queue
      .then(async () => {
        if (!isStopped) await effect();
      })
      .catch((error) => reportError(app, error))
      // An effect counts until its result is drawn, as the next key may be for a menu that it has opened.
      .finally(() => setImmediate(() => queued--));
    return queue;
  }

  /** For work that starts again after each decision, and that no key waits for: it lets the decision finish first. */
  async function untilQuiet(): Promise<void> {
    do {
      await queue;
      await nextTurn();
      await untilIdle();
    } while (queued > 0);
  }

  async function load(): Promise<void> {
    const recovered = await workspace.recover();
    const draw = throttled((progress) => ui.setState({ progress }), PROGRESS_MS);
    await workspace.load(ALL_AREAS, (done, total) => {
      if (isStopped) throw new Refusal('Stopped.');
      draw({ label: 'Reading', done, total });
    });
    const visit = lastVisit.read(workspace.stateFolder);
    ui.setState({
      seen: new Set(visit?.seen ?? itemsOf(workspace.snapshot).map(({ id }) => id)),
      seenTodos: visit?.todos ? new Set(visit.todos) : null,
      lastVisitAt: visit?.at ?? null,
    });

    await publish(app);
    showTab(app, openingTab(ui.getState()));
    await overview.ready();
    ui.setState({
      isLoaded: true,
      progress: null,
      notice: recovered ? { tone: 'info', text: recovered } : null,
    });
    app.surprise = { until: performance.now(), text: 'That key was pressed before the list had loaded.' };
    markLoaded();
  }

  async function follow(): Promise<void> {
    const { watchWorkspace } = await import('../workspace/load/watcher.ts');
    if (isStopped) return;
    const clock = setInterval(() => ui.setState({ now: now() }), CLOCK_MS);
    const { stop: stopWatching } = watchWorkspace(workspace, (update) =>
      update().then(() => enqueue(() => publishOutside(app)), terminal.exit),
    );
    const stopOffering = ui.subscribe(
      ({ snapshot }, before) => snapshot !== before.snapshot && void countNotes(app),
    );
    cleanups.push(watchChecks(app), keepInSync(app), watchWork(app), stopWatching, stopOffering, () =>
      clearInterval(clock),
    );
    // What git proves wrong is the top of the Overview, so nothing else runs until it is drawn.
    const checkout = watchCheckout(app);
    cleanups.push(checkout.stop);
    giveWayTo(checkout.firstCheck.then(() => enqueue(overview.ready)).then(() => nextTurn()));
    await untilIdle();
    if (isStopped) return;
    cleanups.push(watchConversations(app, untilIdle), watchSuggestedDrafts(app, untilQuiet));
    await countNotes(app);
    await runJob(warmUp(ui.getState()), { signal: warming.signal, untilIdle });
    await untilIdle();
    workspace.index.save();
  }

  return {
    ui,
    drawn,
    terminal,
    name: basename(workspace.root),

    start: (): Promise<void> =>
      load()
        .then(follow)
        .catch((error) => (isStopped ? undefined : terminal.exit(error))),

    /** Resolves when everything queued so far is done. Null once that is drawn too. */
    pending: (): Promise<void> | null => (queued > 0 ? queue : null),

    /** `pressedAt` is a `performance.now()` time. */
    async press(typed: string, pressedAt = performance.now()): Promise<void> {
      const key = terminal.isTooSmall ? KEYS_WHILE_TOO_SMALL[typed] : typed;
      if (!key) return;
      if (!ui.getState().isLoaded && (key === 'ctrl-c' || (key === 'q' && queued === 0))) terminal.exit();
      noteKey();
      return enqueue(async () => {
        if (key === 'ctrl-z') return terminal.lend(suspendProcess);
        await overview.ready();
        app.pressedAt = pressedAt;
        if (ui.getState().notice && pressedAt > (app.surprise?.until ?? 0)) ui.setState({ notice: null });
        return handleKey(app, key);
      });
    },

    /** Chooses an option of the open menu, unless a key in the same input, such as Esc, has closed it. */
    choose(index: number): void {
      const { answers } = app;
      queueMicrotask(() =>
        enqueue(
          () => ui.getState().dialog?.kind === 'menu' && app.answers === answers && chooseOption(app, index),
        ),
      );
    },

    async paste(text: string): Promise<void> {
      if (!terminal.isTooSmall) await enqueue(() => handlePaste(app, text));
    },

    point(pointing: MouseTarget): void {
      if (terminal.isTooSmall || !ui.getState().isLoaded) return;
      const pressedAt = performance.now();
      noteKey();
      void enqueue(() => {
        app.pressedAt = pressedAt;
        ui.setState({ notice: null });
        handleMouse(app, pointing);
      });
    },

    filesToCommit: (): Promise<string[] | null> =>
      uncommittedAmong(workspace, sessionTotalsOf(ui.getState()).paths),

    eventsOf: (item: Item): ChainEvent[] => workspace.chain.eventsFor(chainKeysOf(item)),

    stepsOf(decisionId: string): Step[] {
      try {
        return workspace.journal.stepsOf(decisionId);
      } catch {
        // An undo of this decision reports the error.
        return [];
      }
    },

    async stop(): Promise<void> {
      isStopped = true;
      app.running.job?.abort(new Refusal('Stopped.'));
      for (const cleanup of cleanups) cleanup();
      if (!ui.getState().isLoaded) return;
      await queue;
      workspace.index.save();
      lastVisit.save(workspace.stateFolder, {
        at: now(),
        seen: itemsSeenIn(ui.getState()),
        todos: todosSeenIn(ui.getState()),
      });
    },
  };
}
