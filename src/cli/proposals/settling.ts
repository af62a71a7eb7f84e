import { Refusal } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { excerpt, plural } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import type { Change } from '../../operations/change.ts';
import { acceptProposals, acceptReworded, declineProposals } from '../../operations/proposals/settling.ts';
import { proposalLines } from '../../rules/proposals/proposal-text.ts';
import { alertsOfProposal, proposalsByStatus, statusOf } from '../../rules/proposals/targets.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { readInput } from '../../workspace/system/input.ts';
import { commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport, table } from '../shared/listing.ts';
import { type Report, textWidth } from '../shared/output.ts';

export function proposalJson(snapshot: Snapshot, proposal: Proposal) {
  const { id, change, targets, title, body, why, by, at, path } = proposal;
  return {
    id,
    kind: change,
    ids: targets.map((target) => target.id),
    title,
    why,
    evidence: proposal.evidence.map(({ path, line, quote, absent }) =>
      absent ? { absent } : { path, line, quote },
    ),
    by,
    at: at === null ? null : formatTime(at),
    status: statusOf(snapshot, proposal),
    [change === 'reject' ? 'reason' : 'text']: body,
    flags: alertsOfProposal(proposal).map(({ name }) => name),
    path,
  };
}

export async function listProposals(invocation: Invocation, { all }: { all?: boolean }): Promise<Report> {
  const snapshot = await invocation.read('pool', 'library');
  const { waiting, lapsed, declined } = proposalsByStatus(snapshot);
  const items = (all ? [...waiting, ...lapsed, ...declined] : waiting).map((each) =>
    proposalJson(snapshot, each),
  );
  const rows = items.map(({ id, status, flags, by, title, why }) => [
    id,
    all ? status : '',
    flags.join(','),
    by,
    `${title}: ${excerpt(why, 100)}`,
  ]);
  const lapsedNote =
    !all && lapsed.length > 0 ? ` ${plural(lapsed.length, 'has', 'have')} lapsed; --all lists those.` : '';
  return listReport(
    invocation,
    { items, lapsed: lapsed.length },
    table(rows),
    `No proposal waits.${lapsedNote} \`assay ask\` has your agent make some.`,
  );
}

async function find(invocation: Invocation, names: readonly string[]): Promise<[Proposal, ...Proposal[]]> {
  const { proposals, faults } = await invocation.read('pool', 'library', 'citations', 'constraints');
  const matches = names.map((name) => {
    const unreadable = [...faults].find(([path]) => path.endsWith(`/proposals/${name}.json`));
    const whenMissing = unreadable?.flat().join(' ') ?? '`assay proposals list` shows the ids.';
    return resolveId(proposals, name, whenMissing);
  });
  return [...new Set(matches)] as [Proposal];
}

export async function showProposal(invocation: Invocation, name: string): Promise<Report> {
  const [proposal] = await find(invocation, [name]);
  const { snapshot } = invocation;
  return {
    json: () => proposalJson(snapshot, proposal),
    text: () => [
      visibleLine(`${proposal.by} proposes to ${proposal.title} (${statusOf(snapshot, proposal)})`),
      ...proposalLines(snapshot, proposal, textWidth()),
    ],
  };
}

async function settle(
  invocation: Invocation,
  proposals: readonly Proposal[],
  change: Change & { skipped?: object[] },
) {
  const items = proposals
    .filter(({ id }) => change.plan.subjects.some((subject) => subject.id === id))
    .map((each) => ({ ...proposalJson(invocation.snapshot, each), status: undefined }));
  const report = await commitAndReport(invocation, change);
  return { ...report, json: () => ({ ...report.json(), items, skipped: change.skipped ?? [] }) };
}

export async function accept(
  invocation: Invocation,
  names: string[],
  { file }: { file?: string },
): Promise<Report> {
  const proposals = await find(invocation, names);
  // A keep records which references were dead.
  await invocation.checkAgainstCode();
  if (file === undefined) return settle(invocation, proposals, acceptProposals(invocation, proposals));
  if (proposals.length > 1) throw new Refusal('--file goes with one proposal.');
  return settle(invocation, proposals, acceptReworded(invocation, proposals[0], await readInput(file)));
}

export async function decline(invocation: Invocation, names: string[]): Promise<Report> {
  const proposals = await find(invocation, names);
  return settle(invocation, proposals, declineProposals(invocation, proposals));
}
