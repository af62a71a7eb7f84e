import { Refusal } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { LIMITS, SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime } from '../../lib/base/time.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { count } from '../../lib/text/words.ts';
import { type Citation, type Proposal, parseProposal } from '../../model/lessons/proposal.ts';
import { PROPOSALS, personalProposalsPath } from '../../model/paths.ts';
import { type Actor, fileStep, type Plan, subjectOf } from '../../model/plan/plan.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { inMergingOrder } from '../review/merging.ts';
import { planOfProposal } from './settling.ts';
import { proposableText, targetFor } from './targets.ts';

export interface Suggestion {
  change: Proposal['change'];
  items: readonly Knowledge[];
  /** The new text, or for a rejection its reason. */
  body: string;
  why: string;
  evidence?: Citation[];
}

/** An id that ignores the author and the argument, so that a declined suggestion is recognised again. */
export function proposalIdOf({ change, items, body }: Omit<Suggestion, 'why'>): string {
  const targets = items.map(targetFor).map(({ key, text_hash }) => `${key} ${text_hash}`);
  const words = change === 'edit' ? body.toLowerCase().replace(/\s+/g, ' ').trim() : '';
  return `p-${shortHash([change, ...targets.sort(), words].join('\n'), 10)}`;
}

function check({ change, items, body, why }: Suggestion): void {
  if (why === '') throw new Refusal('A proposal needs its reason. Say why in a sentence, for the reviewer.');
  if (Buffer.byteLength(why) > LIMITS.noteBytes)
    throw new Refusal(`The reason is over the limit of ${count(LIMITS.noteBytes)} bytes. Shorten it.`);
  if (body === '' && change !== 'reject')
    throw new Refusal('The new text is empty. To remove a lesson, propose its rejection.');
  if (change === 'merge') return;
  const [item, other] = items;
  if (!item || other) throw new Refusal(`To ${change}, name one lesson.`);
  if (change === 'edit' && body === proposableText(item))
    throw new Refusal(`That is what ${item.id} says already.`);
}

/** Plans saving a suggestion as a proposal. The plan has no steps if it is already filed. */
export function planFiling(snapshot: Snapshot, given: Suggestion, actor: Actor) {
  const { change } = given;
  const body = withUnixLines(given.body.slice(bodyStartOf(given.body))).trim();
  const why = maskSecrets(given.why).trim();
  const items = change === 'merge' ? inMergingOrder(given.items) : given.items;
  check({ change, items, body, why });
  const id = proposalIdOf({ change, items, body });
  const scope = items.some((item) => item.scope === 'personal') ? 'personal' : 'team';
  const stored = {
    schema_version: SCHEMA_VERSION,
    kind: change,
    targets: items.map(targetFor),
    [change === 'reject' ? 'reason' : 'text']: body || 'other',
    why,
    evidence: given.evidence,
    by: actor.name,
    at: formatTime(actor.now),
  };
  const folder = scope === 'team' ? PROPOSALS : personalProposalsPath(snapshot.layout.personalFolder);
  const known = snapshot.proposals.find((each) => each.id === id);
  const proposal =
    known ?? parseProposal(`${folder}/${id}.json`, utf8(`${JSON.stringify(stored, null, 2)}\n`), scope);
  // Throws now if the proposal could not be accepted, while its author can still fix it.
  planOfProposal(snapshot, proposal, items as [Knowledge], actor);
  const summary = !known
    ? `Proposed to ${proposal.title}, as ${id}. It waits for a person.`
    : known.declined
      ? `${known.declined.reviewer || 'A person'} has declined this as ${id}, so it was not filed again.`
      : `This waits already, as ${id}.`;
  const steps = known ? [] : [fileStep(proposal.path, null, proposal.file)];
  const subjects = [subjectOf(proposal)];
  const plan: Plan = { role: 'background', action: 'propose', isChosen: true, summary, subjects, steps };
  return { proposal, plan };
}
