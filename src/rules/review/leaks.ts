// Keeps secrets, and personal text that nobody chose to share, out of files that git would commit.

import { posix } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import { addTo } from '../../lib/base/groups.ts';
import { lazy, memoize } from '../../lib/base/memo.ts';
import { isDistinctive } from '../../lib/secrets/value-shapes.ts';
import { phraseFinder, phrasesOf, plainWords } from '../../lib/text/phrases.ts';
import { maskSecrets, secretsIn } from '../../lib/text/secrets.ts';
import { bareTextOf } from '../../model/lessons/essence.ts';
import { wholeTextOf } from '../../model/lessons/lesson.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import type { Actor, Plan, Step } from '../../model/plan/plan.ts';
import { knowledgeNamed } from '../../snapshot/indexes.ts';
import { type Snapshot, type Source, sourcesOf } from '../../snapshot/snapshot.ts';
import { textsOf } from '../../snapshot/step-texts.ts';
import { clearedSecretsIn, hasUnclearedSecret } from '../alerts/alerts.ts';
import { secretsOf } from '../alerts/kinds/secret.ts';
import { GENERIC_WORDS } from '../scoring/cues.ts';
import { STOP_WORDS } from '../search/terms.ts';

/** False for paths outside the repository, git's own files and ignored files. */
type IsCommittable = (path: string) => boolean;

interface Written {
  step: Step;
  text: string;
}

/** The team's texts that git has or would commit anyway. Only called after a match. */
function sharedTextsIn(snapshot: Snapshot, isCommittable: IsCommittable): string[] {
  const shared = sourcesOf(snapshot).filter(({ scope, path }) => scope === 'team' && isCommittable(path));
  return [
    ...shared.flatMap(({ id, title, body }) => [id, title, body]),
    ...snapshot.registry.map(({ text }) => text),
  ];
}

function assertNoSecret(snapshot: Snapshot, written: readonly Written[], former: readonly string[]): void {
  const secrets = written.flatMap(({ step, text }) => secretsIn(text).map((secret) => ({ step, secret })));
  if (secrets.length === 0) return;
  const known = new Set([...former.flatMap(secretsIn), ...clearedSecretsIn(snapshot)]);
  // When texts are joined, an id or hash can end up next to the word "token".
  const knownText = lazy(() =>
    [...former, ...sharedTextsIn(snapshot, () => true).map(maskSecrets)].join('\n'),
  );
  const isKnown = (secret: string) =>
    known.has(secret) || (isDistinctive(secret) && knownText().includes(secret));
  const added = secrets.find(({ secret }) => !isKnown(secret));
  if (added)
    throw new Refusal(
      `Nothing was changed, as ${added.step.path} would hold a secret, and git would commit it. Name the secret's variable instead, or take it out with \`assay redact ID\`. If it is not a secret, write it into the file yourself, or say so with \`assay no-secret ID\`.`,
    );
}

/** Refuses a new file whose name contains a secret. Names are derived from titles, in a form that detection misses. */
function assertNamedAfterNoSecret(snapshot: Snapshot, plan: Plan, steps: readonly Step[]): void {
  const names = plan.subjects
    .flatMap(({ id }) => knowledgeNamed(snapshot, id) ?? [])
    .filter((item) => hasUnclearedSecret(snapshot, item))
    .flatMap(secretsOf)
    .filter(isDistinctive)
    .map(plainWords);
  const hasSecretName = (path: string) =>
    names.some((name) => plainWords(posix.basename(path)).includes(name));
  if (
    names.length > 0 &&
    steps.some((step) => step.kind === 'file' && !step.before && hasSecretName(step.path))
  )
    throw new Refusal(
      'Nothing was changed, as a file would be named after a secret. Take that out with `assay redact ID` first.',
    );
}

const phrasesOfSource = memoize((source: Source) =>
  phrasesOf(bareTextOf(source.kind === 'lesson' ? wholeTextOf(source) : source.body)).filter((phrase) =>
    // Anybody could write "always run the tests".
    phrase.split(' ').some((word) => !STOP_WORDS.has(word) && !GENERIC_WORDS.has(word)),
  ),
);

const isInStore = (path: string) => path.startsWith(`${AGENTS_FOLDER}/`);

/** What was rejected from a team's file outside `.agents/` is not personal, even if git ignores that folder. */
const wasShared = (source: Source): boolean =>
  source.kind === 'entry' && source.original !== null && !isInStore(source.original.path);

/** Whether the step copies within `.agents/` or into its export, which is allowed even if git ignores that folder. */
const staysWithin = (source: Source, step: Step): boolean =>
  source.scope === 'team' &&
  ((isInStore(source.path) && isInStore(step.path)) ||
    (step.kind === 'records' && step.format === 'marked-section'));

/** The refusal names the phrase's position instead of quoting it, as an agent may be reading. */
function personalRefusal({ path }: Step, text: string, phrase: string): Refusal {
  const position = (plainWords(text).split(phrase, 1)[0] ?? '').split(' ').length;
  return new Refusal(
    `Nothing was changed, as ${path} would repeat a personal file, from word ${position} of the text on, and git would commit that. A person can share it: in the app, with \`assay library share ID\`, or by giving the text itself. An agent must use words of its own.`,
  );
}

function assertNothingPersonal(
  snapshot: Snapshot,
  written: readonly Written[],
  former: readonly string[],
  isCommittable: IsCommittable,
): void {
  if (written.length === 0) return;
  const owners = new Map<string, Source[]>();
  for (const source of sourcesOf(snapshot))
    if (source.scope === 'personal' || (!isCommittable(source.path) && !wasShared(source)))
      for (const phrase of phrasesOfSource(source)) addTo(owners, phrase, source);
  if (owners.size === 0) return;
  const shared = lazy(() =>
    [...former, ...sharedTextsIn(snapshot, isCommittable)].map(plainWords).join('\n'),
  );
  const phrasesIn = phraseFinder(owners.keys());
  for (const { step, text } of written)
    for (const phrase of phrasesIn(text))
      if (owners.get(phrase)?.some((source) => !staysWithin(source, step)) && !shared().includes(phrase))
        throw personalRefusal(step, text, phrase);
}

/** The distinct texts that the steps write, except those in `former`. */
function newTextsIn(steps: readonly Step[], former: readonly string[]): Written[] {
  const seen = new Set(former);
  const written: Written[] = [];
  for (const step of steps)
    for (const text of textsOf(step, 'after')) {
      if (!seen.has(text)) written.push({ step, text });
      seen.add(text);
    }
  return written;
}

const isDerived = (step: Step) => step.kind === 'records' && step.isDerived === true;

/** Refuses a plan that leaks. Text already in a committable file may move to another, and an undo may restore any text. */
export function assertNoLeak(
  snapshot: Snapshot,
  plan: Plan,
  actor: Actor,
  isCommittable: IsCommittable,
): void {
  const steps = plan.steps.filter(({ path }) => isCommittable(path));
  const decided = steps.filter((step) => !isDerived(step));
  const former = [...steps.flatMap((step) => textsOf(step, 'before')), ...(plan.sources ?? [])];
  const written = newTextsIn(steps, former);
  const isUndo = plan.role === 'undo';
  if (!isUndo) {
    assertNoSecret(snapshot, written, former);
    assertNamedAfterNoSecret(snapshot, plan, decided);
  }
  // A person's choice covers their decision, but not derived steps such as a refreshed export.
  const chosen = new Set(isUndo || (plan.isChosen && !actor.isAgent) ? decided : []);
  assertNothingPersonal(
    snapshot,
    written.filter(({ step }) => !chosen.has(step)),
    [...former, ...written.filter(({ step }) => chosen.has(step)).map(({ text }) => text)],
    isCommittable,
  );
}
