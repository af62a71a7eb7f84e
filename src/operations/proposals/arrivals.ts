// Files one batch of a reader's answers: proposals, lessons from messages, and what was found true.

import { Refusal } from '../../lib/base/errors.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt, plural } from '../../lib/text/words.ts';
import type { FoundLesson } from '../../model/conversations/messages.ts';
import type { Answer } from '../../model/lessons/answer.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import { type Actor, normalizeSteps, type Plan } from '../../model/plan/plan.ts';
import { lessonsOf, verdictOf } from '../../rules/proposals/answers.ts';
import type { Batch } from '../../rules/proposals/batches.ts';
import { type Case, groundsOf } from '../../rules/proposals/cases.ts';
import { planFiling, type Suggestion } from '../../rules/proposals/filing.ts';
import { itemsOfProposal } from '../../rules/proposals/targets.ts';
import { forgettingSteps, readingSteps } from '../../rules/review/readings.ts';
import { copiesInOtherFiles } from '../../rules/review/sections.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { addAnswered, answeredFileOf } from '../../workspace/conversations/messages.ts';
import type { Reader } from '../../workspace/project/reader-process.ts';
import type { TrackedFiles } from '../../workspace/project/tracked-files.ts';
import { actorFor } from '../../workspace/system/actor.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { commitChange } from '../completion.ts';
import { readConversations } from '../conversations/reading.ts';

export interface Arrivals {
  proposals: Proposal[];
  lessons: FoundLesson[];
  dropped: { id: string; cause: string }[];
  /** The ids of the texts in which nothing false was found. */
  checked: string[];
}

interface Answered {
  batch: Batch;
  answers: readonly Answer[];
  reader: Reader;
  /** Null for conversations. */
  files: TrackedFiles | null;
}

/** A command of the user's own may hold a path or a key, so the team sees only that it was one. */
const nameOf = ({ client }: Reader): string => client?.label ?? 'an agent';

const commit = (workspace: Workspace, plan: Plan, actor: Actor) =>
  commitChange(workspace, { plan, actor, questions: [], warnings: [] }, {});

/** Returns the ids of the answers that were refused. One bad answer does not cost the others. */
async function eachAnswer(
  answers: readonly Answer[],
  { dropped }: Arrivals,
  take: (answer: Answer) => unknown,
): Promise<string[]> {
  const refused: string[] = [];
  for (const answer of answers) {
    try {
      await take(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push(answer.id);
      dropped.push({ id: excerpt(answer.id, 200) || '(no id)', cause: maskSecrets(error.message) });
    }
  }
  return refused;
}

async function fileLessons(
  workspace: Workspace,
  { batch, answers, reader }: Answered,
  arrivals: Arrivals,
): Promise<void> {
  const lessons: FoundLesson[] = [];
  const refused = await eachAnswer(answers, arrivals, (answer) =>
    lessons.push(...lessonsOf(answer, batch, nameOf(reader))),
  );
  const ids = batch.messages.map(({ id }) => id);
  const asked = ids.filter((id) => !refused.includes(id));
  addAnswered(answeredFileOf(workspace.layout.personalFolder, machineAt(workspace.root)), { asked, lessons });
  // A rule that cites several messages is one suggestion.
  arrivals.lessons.push(
    ...lessons.filter(({ rule }, at) => lessons.findIndex((each) => each.rule === rule) === at),
  );
  await readConversations(workspace, { isAgent: false });
}

async function fileProposal(workspace: Workspace, suggestion: Suggestion, actor: Actor): Promise<Proposal> {
  const { plan, proposal } = planFiling(workspace.snapshot, suggestion, actor);
  if (plan.steps.length === 0) throw new Refusal(plan.summary);
  if (!itemsOfProposal(workspace.snapshot, proposal))
    throw new Refusal('its text has changed since it was sent');
  await commit(workspace, plan, actor);
  return proposal;
}

/** What a reader has said of the texts: the paths that show one true, and the ids of those it objects to. */
interface Findings {
  cited: Map<string, string[]>;
  disputed: Set<string>;
}

/** Stores which cases need no change, and forgets that of the disputed ones. Returns the former. */
async function remember(
  workspace: Workspace,
  topic: 'truth' | 'overlaps',
  { batch, files }: Answered,
  { cited, disputed }: Findings,
  actor: Actor,
): Promise<Knowledge[]> {
  const { snapshot } = workspace;
  const asked = new Set(batch.cases.flatMap(({ items }) => items.map(({ id }) => id)));
  // An answer with a mistyped id may be about any text, so silence then shows nothing.
  const isSilenceTrusted = [...disputed].every((id) => asked.has(id));
  const isDisputed = ({ items }: Case) => items.some(({ id }) => disputed.has(id));
  const clean = batch.cases.filter(
    (each) => !isDisputed(each) && (isSilenceTrusted || each.items.every(({ id }) => cited.has(id))),
  );
  const withCopies = ({ items }: Case) =>
    topic === 'truth'
      ? items.flatMap((item) => [item, ...copiesInOtherFiles(snapshot, item)]).map((item) => [item])
      : [items];
  const hashesOf = ({ items: [item] }: Case) => {
    const paths = item && topic === 'truth' ? groundsOf(item, snapshot, cited.get(item.id)) : [];
    return Object.fromEntries(
      paths.filter((path) => path !== item?.path).map((path) => [path, files?.hashOf(path) ?? '']),
    );
  };
  const steps = normalizeSteps([
    ...batch.cases
      .filter(isDisputed)
      .flatMap(withCopies)
      .flatMap((items) => forgettingSteps(snapshot, topic, items)),
    ...clean.flatMap((each) =>
      withCopies(each).flatMap((items) => readingSteps(snapshot, topic, items, hashesOf(each), actor)),
    ),
  ]);
  const summary = `Read ${plural(asked.size, 'text')}`;
  if (steps.length > 0)
    await commit(workspace, { role: 'background', action: 'propose', summary, subjects: [], steps }, actor);
  return clean.flatMap(({ items }) => items);
}

export async function fileAnswers(
  workspace: Workspace,
  answered: Answered,
  arrivals: Arrivals,
): Promise<void> {
  const { batch, answers, reader, files } = answered;
  const { topic } = batch;
  if (!files || topic === 'conversations') return fileLessons(workspace, answered, arrivals);
  // As an agent, the reader meets every guard that an agent's proposal does.
  const actor = actorFor('command', workspace.root, nameOf(reader));
  const { cited, disputed }: Findings = { cited: new Map(), disputed: new Set() };
  const refused = await eachAnswer(answers, arrivals, async (answer) => {
    const verdict = verdictOf(answer, batch, files, workspace.snapshot);
    if (verdict.change === 'keep')
      return cited.set(
        answer.id,
        verdict.evidence.flatMap(({ path }) => path || []),
      );
    for (const { id } of verdict.items) disputed.add(id);
    return arrivals.proposals.push(await fileProposal(workspace, verdict, actor));
  });
  for (const id of refused) disputed.add(id);
  const clean = await remember(workspace, topic, answered, { cited, disputed }, actor);
  if (topic === 'truth') arrivals.checked.push(...clean.map(({ id }) => id));
}
