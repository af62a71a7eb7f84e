// Asks the user's own agent, behind the screen.

import { throttled } from '../../lib/base/job.ts';
import { firstFew } from '../../lib/text/words.ts';
import { isSkill } from '../../model/lessons/lesson.ts';
import { ask, describeOutcome, type Outcome } from '../../operations/proposals/asking.ts';
import {
  consentTo,
  type Request,
  readersOn,
  type Task,
  taskFor,
  whyNothingToAsk,
} from '../../operations/proposals/task.ts';
import { QUESTIONS, TOPICS } from '../../rules/proposals/questions.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import type { Reader } from '../../workspace/project/reader-process.ts';
import type { Action } from '../effects/action.ts';
import { withQuietProgress } from '../effects/background.ts';
import { callerOf } from '../effects/caller.ts';
import { askFirst } from '../effects/changes.ts';
import { publishOutside } from '../effects/publication.ts';
import { selectedRow, targetsOf } from '../lists/selectors.ts';
import { type App, clearPicks, notify, reportError } from '../state/app.ts';
import { chooseAmong, openMenu } from '../state/ask.ts';
import type { State } from '../state/state.ts';
import { placeOfTab } from '../tabs/all.ts';

/** Says what has arrived, and lets the Pool open on it. */
function showOutcome({ ui }: App, task: Task, outcome: Outcome): void {
  const { proposals, lessons, dropped, failure } = outcome;
  const { views, screen } = ui.getState();
  const hasNews = proposals.length + lessons.length > 0;
  const { index, tab } = placeOfTab(lessons.length > 0 ? 'pool/suggestions' : 'pool/proposals');
  const way = hasNews ? ` Press 1 for the Pool's ${tab.label} tab.` : '';
  const summary = describeOutcome(task, outcome) + way;
  ui.setState({
    ...(hasNews && screen !== 'pool' && { views: { ...views, pool: { ...views.pool, tab: index } } }),
    notice: {
      tone: failure ? 'refused' : 'info',
      text: failure ? `${failure}${outcome.answered > 0 ? ` ${summary}` : ''}` : summary,
      cautions: firstFew(dropped, 2, ({ id, cause }) => `Dropped ${id}: ${cause}`),
    },
  });
}

function start(app: App, task: Task): void {
  const stop = new AbortController();
  app.running.asking = stop;
  app.ui.setState({ isAsking: true });
  clearPicks(app);
  const inTurn = (file: () => Promise<void>) =>
    new Promise<void>((resolve, reject) => {
      void app.enqueue(() =>
        file()
          .then(() => publishOutside(app))
          .then(resolve, reject),
      );
    });
  withQuietProgress(app, (onProgress) =>
    ask(app.workspace, task, { onProgress, signal: stop.signal, inTurn }),
  )
    .finally(() => app.ui.setState({ isAsking: false }))
    .then(
      (outcome) => showOutcome(app, task, outcome),
      (error) => reportError(app, error),
    );
}

async function askReader(app: App, reader: Reader, request: Request): Promise<void> {
  const onProgress = throttled((progress) => app.ui.setState({ progress }));
  const task = await taskFor(callerOf(app), reader, request, { onProgress }).finally(() =>
    app.ui.setState({ progress: null }),
  );
  if (task.batches.length === 0) return notify(app, 'info', whyNothingToAsk(task));
  await askFirst(app, consentTo(app.workspace, task), async () => start(app, task), {
    title: `Ask ${reader.label}?`,
  });
}

const chooseReader = (app: App, then: (reader: Reader) => unknown) =>
  chooseAmong(
    app,
    'Ask which agent?',
    readersOn(app.workspace).map((reader) => ({ label: reader.label, run: () => then(reader) })),
  );

/** The reader that was agreed to last, or else the one that the user picks. */
function withReader(app: App, then: (reader: Reader) => unknown): unknown {
  const [first] = readersOn(app.workspace);
  return first?.isAgreed ? then(first) : chooseReader(app, then);
}

function offerQuestions(app: App, reader: Reader): void {
  const hasSkills = app.ui.getState().snapshot.lessons.some(isSkill);
  const options = TOPICS.map((topic) => ({
    label: QUESTIONS[topic].label,
    hint: topic === 'truth' && hasSkills ? 'for a skill, press @ on it' : undefined,
    run: () => askReader(app, reader, { topic }),
  }));
  const another = {
    label: 'Ask another agent…',
    run: () => chooseReader(app, (other) => offerQuestions(app, other)),
  };
  openMenu(app, `Ask ${reader.label}`, readersOn(app.workspace).length > 1 ? [...options, another] : options);
}

function chosenItems(state: State): Knowledge[] {
  const row = selectedRow(state);
  return state.picked.size === 0 && row?.kind === 'section'
    ? row.items
    : targetsOf(state).filter(isKnowledge);
}

const whyNotNow = ({ isAsking }: State) => (isAsking ? 'Your agent is still reading. Esc stops it.' : null);

export const ASK_KEYS: Action[] = [
  {
    id: 'ask',
    keys: ['@'],
    label: ({ screen, snapshot }) =>
      screen === 'overview' && snapshot.lessons.length > 0 ? 'ask your agent' : undefined,
    isMinor: true,
    description: 'Ask your own agent what is false, repeated, or worth keeping from your messages',
    screens: ['overview', 'pool'],
    blocked: whyNotNow,
    run: (app) => withReader(app, (reader) => offerQuestions(app, reader)),
  },
  {
    id: 'ask',
    keys: ['@'],
    label: 'ask',
    isMinor: true,
    description: 'Ask your own agent whether this rule, section or file is still true',
    screens: ['library'],
    blocked: (state) =>
      whyNotNow(state) ?? (chosenItems(state).length > 0 ? null : 'Select a rule, a section or a file.'),
    run(app, state) {
      const items = chosenItems(state);
      // One text that a person points at is asked about, whatever was found before.
      return withReader(app, (reader) =>
        askReader(app, reader, { topic: 'truth', items, isAgain: items.length === 1 }),
      );
    },
  },
];
