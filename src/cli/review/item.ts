import { formatTime } from '../../lib/base/time.ts';
import { findItems, type ItemArea } from '../../operations/review/item-lookup.ts';
import { mayHavePreferences } from '../../operations/review/lists.ts';
import { alertsOf } from '../../rules/alerts/alerts.ts';
import { chainKeysOf, describeEvent, factsOf, neighbourFacts } from '../../rules/details/facts.ts';
import {
  alertLines,
  bodyLines,
  factLines,
  scorecardLines,
  sectionLines,
} from '../../rules/details/item-text.ts';
import { scorecardOf } from '../../rules/details/scorecard.ts';
import { detectorFaults } from '../../rules/detectors/detector.ts';
import { latestIn } from '../../snapshot/indexes.ts';
import { type Item, isKnowledge } from '../../snapshot/snapshot.ts';
import type { Invocation } from '../shared/invocation.ts';
import { itemJson, problemWarnings } from '../shared/listing.ts';
import { type Report, textWidth } from '../shared/output.ts';

function storedJson(item: Item): object {
  if (item.kind === 'entry') return { entry: JSON.parse(item.file.text) };
  if (item.kind === 'lesson') return { text: item.file.text };
  const { detector = null, applies_to = null } = item.ownFields ?? item.record;
  return { detector, applies_to, faults: detectorFaults(item) };
}

export const show =
  (area: ItemArea) =>
  async (
    invocation: Invocation,
    name: string,
    { reveal = false, related = false }: { reveal?: boolean; related?: boolean },
  ): Promise<Report> => {
    const { workspace } = invocation;
    const [found] = (await findItems(invocation, area, [name])) as [Item];
    if (related || mayHavePreferences(invocation)) await invocation.read('pool', 'library');
    if (found.kind !== 'entry') await invocation.readConversations();
    const item = isKnowledge(found)
      ? latestIn(await invocation.checkAgainstCode({ isThorough: true }), found)
      : found;
    workspace.chain.refresh();
    if (item.kind === 'lesson') await workspace.load(['citations']);
    const analysis = related ? await invocation.analyze() : null;
    const context = invocation.reviewContext(analysis);
    const flags = alertsOf(item, context);
    const neighbours = analysis && item.kind !== 'constraint' ? neighbourFacts(analysis, item) : [];
    const facts = factsOf(item, context);
    const events = workspace.chain.eventsFor(chainKeysOf(item));
    const scorecard = scorecardOf(workspace.snapshot, item);
    const width = textWidth();
    const identity = [
      { label: 'id', text: item.id },
      ...(item.kind === 'constraint' ? [] : [{ label: 'status', text: item.status }]),
    ];
    return {
      reveals: reveal,
      warnings: problemWarnings(workspace.problems()),
      json: () => ({
        ...itemJson(item, context),
        flag_evidence: flags,
        neighbours,
        origin:
          isKnowledge(item) && item.origin
            ? { author: item.origin.author, commit: item.origin.hash, date: formatTime(item.origin.date) }
            : null,
        body: item.body,
        rubric: scorecard?.bars ?? [],
        facts,
        history: events.map((event) => ({
          ...event,
          timestamp: event.timestamp && formatTime(event.timestamp),
        })),
        ...storedJson(item),
      }),
      text: () => [
        ...bodyLines(item, width, reveal),
        ...sectionLines('Flags', alertLines(flags, width), width),
        ...sectionLines('Closest', factLines(neighbours, width), width),
        ...(scorecard
          ? sectionLines(`Rubric ${scorecard.headline}`, scorecardLines(scorecard, width), width)
          : []),
        ...sectionLines(
          'About',
          factLines([...identity, ...facts], process.stdout.isTTY ? width : 1000, reveal),
          width,
        ),
        ...sectionLines('History', factLines(events.map(describeEvent), width), width),
      ],
    };
  };
