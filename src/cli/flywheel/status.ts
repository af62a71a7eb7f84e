import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, score } from '../../lib/text/words.ts';
import { subjectOf } from '../../model/plan/plan.ts';
import { conversationFigures } from '../../rules/flywheel/conversation-figures.ts';
import { funnelLine, weeklyLine } from '../../rules/flywheel/figures.ts';
import { type Flywheel, flywheelOf } from '../../rules/flywheel/metrics.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport, table, tallyLines } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

const MAX_LISTED = 5;

export async function flywheelStatus(invocation: Invocation): Promise<Report> {
  await invocation.read('pool', 'library', 'citations', 'constraints');
  const snapshot = await invocation.readConversations();
  const fromConversations = conversationFigures(snapshot).map(
    ({ name, value }) => [name, Number(value.replaceAll(',', ''))] as const,
  );
  const wheel = flywheelOf(snapshot, invocation.actor.now);
  const { status, verdict, delta, mostUsed, neverUsed } = wheel;
  const [sigma, rho] = status === 'no data' ? [null, null] : [wheel.sigma, wheel.rho];
  const counts = (groups: Flywheel['funnel']) =>
    Object.fromEntries(Object.entries(groups).map(([name, items]) => [name, items.length]));
  const groups = {
    tiers: counts(wheel.tiers),
    maturity: counts(wheel.maturity),
    backlog: counts(wheel.backlog),
  };
  const weekly = Object.entries(wheel.weekly).map(([name, week]) => [name, week.counts] as const);
  const json = {
    status,
    verdict,
    sigma,
    rho,
    delta,
    funnel: counts(wheel.funnel),
    ...groups,
    weekly: Object.fromEntries(weekly),
    most_used: mostUsed.map(({ lesson: { id, title }, citations }) => ({ id, title, citations })),
    never_used: neverUsed.map(subjectOf),
    conversations:
      snapshot.conversations &&
      Object.fromEntries(fromConversations.map(([name, number]) => [name.replaceAll(' ', '_'), number])),
  };
  const section = (name: string, lines: string[]) =>
    lines.length > 0 ? ['', name, ...lines.slice(0, MAX_LISTED).map((line) => visibleLine(`  ${line}`))] : [];
  const lines = [
    verdict,
    ...(sigma === null
      ? []
      : [`σ ${score(wheel.sigma)} surfaced × ρ ${score(wheel.rho)} used, against δ ${score(delta)}`]),
    '',
    funnelLine(wheel),
    ...tallyLines(groups),
    ...section('Your conversations', table(fromConversations.map(([name, number]) => [name, count(number)]))),
    ...section('The last 12 weeks', table(weekly.map(([name, week]) => [name, weeklyLine(week)]))),
    ...section(
      'Most used',
      mostUsed.map(({ lesson, citations }) => `${citations}× ${lesson.title}`),
    ),
    ...section(
      `Never used (${count(neverUsed.length)})`,
      neverUsed.map(({ title }) => title),
    ),
  ];
  return listReport(invocation, json, lines, '');
}
