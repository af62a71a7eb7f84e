// Answers a host's hook with context, and records the delivery.

import { isAbsolute, posix } from 'node:path';
import { contextAnswer, type HookEvent, type Moment, startFolderOf } from '../../hosts/events.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import { isWithin, slashed } from '../../lib/base/paths.ts';
import { plural } from '../../lib/text/words.ts';
import { deliveredTo, idInKey } from '../../model/lessons/delivery.ts';
import { CITATIONS, CONFIG } from '../../model/paths.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { prepareStart } from '../../rules/context/preparation.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { searchDocumentOf } from '../../rules/retrieval/passages.ts';
import { scopeOf } from '../../rules/retrieval/scope.ts';
import { withLessons } from '../../snapshot/indexes.ts';
import type { Area } from '../../snapshot/own-places.ts';
import { saveScopes } from '../../workspace/cache/scopes.ts';
import { readDeliveries } from '../../workspace/deliveries.ts';
import { findRootFrom, now } from '../../workspace/system/environment.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { type ContextQuery, hookRequest, INTRODUCTION, queryAt } from './moments.ts';
import { deliveryWrites } from './records.ts';

/** Hooks serve no pool entries. Rejected ones are read only to keep their texts out. */
const AREAS: readonly Area[] = ['settings', 'library', 'constraints', 'knowledge', 'rejected'];

interface Answer {
  text: string;
  /** Writes to run after the text is sent. Each may fail independently. */
  records: (() => void)[];
  warning?: string;
}

const NOTHING: Answer = { text: '', records: [] };

/** Returns what was already delivered to the agent, to its parent, and before a fork. */
function deliveredAt(
  moment: Moment,
  stateFolder: string,
  host: InstallableHost,
  { session_id: session, agent_id }: HookEvent,
) {
  const past = moment.kind === 'start' ? moment.past : null;
  if (past === 'forked') {
    // The event does not name the conversation that was forked. Nearly always it is the latest.
    const all = readDeliveries(stateFolder);
    const latest = all.findLast((each) => (each.host ?? 'claude') === host.name && each.session !== session);
    const inherited = deliveredTo(all, latest?.session ?? '');
    return { held: inherited, inherited, ofParent: [] };
  }
  const deliveries = past === 'none' || past === 'lost' ? [] : readDeliveries(stateFolder, session);
  return {
    held: deliveredTo(deliveries, session, agent_id || undefined),
    ofParent: moment.kind === 'subagent' ? deliveredTo(deliveries, session).keys : [],
  };
}

/** In ms since process start. Work that misses its deadline is left to the next run. */
const DEADLINES = { reading: 3000, preparing: 5000, grounding: 6000 };

/** Returns what was indexed before the deadlines, and how many files or lessons were not. */
async function loadInTime(workspace: Workspace, query: ContextQuery) {
  await workspace.load(AREAS);
  const prepare = query.files ? scopeOf : query.task ? searchDocumentOf : prepareStart;
  const late = new Set<string>();
  for (const lesson of workspace.snapshot.lessons) {
    if (performance.now() < DEADLINES.preparing) prepare(lesson);
    else late.add(lesson.id);
  }
  await workspace.checkAgainstCode({ onlyDead: true, deadline: DEADLINES.grounding });
  const { snapshot, reader } = workspace;
  const gone = new Set(late.size > 0 ? snapshot.lessons.filter(({ id }) => late.has(id)) : []);
  return { snapshot: withLessons(snapshot, gone, []), left: reader.unread + gone.size };
}

/** Lets the hook after a later tool call tell, without reading the store, that no lesson is about its file. */
function rememberScopes({ root, snapshot, reader, folders }: Workspace): void {
  // Another tool's file is read once it has a review, also if it is missing now.
  const reviewed = Object.keys(snapshot.marks.reviews).map((key) => key.replace(/#[^#/]*$/, ''));
  // Nothing personal is served, and the log of citations grows with each delivery.
  const paths = [...new Set([...reader.stamps.keys(), ...folders, ...reviewed])].filter(
    (path) => !isAbsolute(path) && !isWithin(posix.dirname(CITATIONS), path),
  );
  const sources = [...snapshot.lessons, ...snapshot.documents].filter(({ scope }) => scope === 'team');
  const scopes = sources.map(scopeOf).filter(({ paths, globs }) => paths.length + globs.length > 0);
  saveScopes(root, paths, scopes, performance.timeOrigin);
}

export async function deliver(host: InstallableHost, event: HookEvent): Promise<Answer> {
  const moment = host.hooks?.momentOf(event);
  if (!host.hooks || !moment) return NOTHING;
  const started = startFolderOf(host.hooks, event);
  const machine = machineAt(findRootFrom(started));
  const query = queryAt(moment, machine.root, slashed(event.cwd || started));
  if (!query) return NOTHING;
  const workspace = new Workspace(machine.root, {
    onlyServes: true,
    isReadOnly: true,
    skipsEstimates: true,
    deadline: DEADLINES.reading,
  });
  const { snapshot, left } = await loadInTime(workspace, query);
  const { stateFolder } = workspace;
  const saveIndex = () => {
    workspace.index.save();
    if (query.files && left === 0) rememberScopes(workspace);
  };
  const { held, inherited, ofParent } = deliveredAt(moment, stateFolder, host, event);
  const loaded = () =>
    moment.kind === 'subagent' && !moment.hasInstructions
      ? ''
      : host.load(machine, machine.follow(started)).text();
  const request: ContextRequest = {
    ...hookRequest(snapshot, host, query, loaded, held.tokens),
    given: new Set(held.keys),
    carried: new Set(ofParent.map(idInKey)),
  };
  // A resumed conversation already has its starting context.
  if ((query.isStart && held.tokens > 0) || (moment.kind === 'start' && moment.isSilent)) request.budget = 0;
  const time = now();
  const { selected, text: lessons } = assemble(snapshot, request, time);
  const isFresh = moment.kind === 'start' && moment.past !== 'resumed';
  const warning =
    left > 0
      ? `${plural(left, 'lesson')} could not be indexed in time, and ${left === 1 ? 'was' : 'were'} left out. The next prompt goes on from here.`
      : snapshot.faults.get(CONFIG)?.map((fault) => `${CONFIG} ${fault}`)[0];
  // An empty delivery is recorded only to mark which earlier ones still count.
  if (lessons === '' && !(isFresh && moment.past !== 'none'))
    return { text: '', records: [saveIndex], warning };
  const text = lessons && INTRODUCTION + lessons;
  const occasion = {
    session: event.session_id,
    agent: event.agent_id || undefined,
    host: host.name,
    event: event.hook_event_name,
    is_fresh: isFresh,
    inherited,
  };
  const isPlain = text === '' || host.hooks.plainEvents.includes(event.hook_event_name);
  return {
    text: isPlain ? text : contextAnswer(event.hook_event_name, text),
    records: [...deliveryWrites(workspace, occasion, query, { selected, text }, time), saveIndex],
    warning,
  };
}
