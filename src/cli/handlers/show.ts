import { detectorFaults } from '../../constraints/detector.ts';
import type { Item } from '../../model/snapshot.ts';
import { formatTime } from '../../model/time.ts';
import { chainKeysOf, describeEvent, factsOf } from '../../review/facts.ts';
import { scorecardOf } from '../../review/scorecard.ts';
import { bodyLines, factLines, scorecardLines, sectionLines } from '../../text/item-text.ts';
import type { Context } from '../context.ts';
import { type Among, findItems } from '../find.ts';
import { itemJson } from '../listing.ts';
import type { Report } from '../output.ts';

function storedJson(item: Item): object {
  if (item.kind === 'entry') return { entry: JSON.parse(item.file.text) };
  if (item.kind === 'lesson') return { text: item.file.text };
  return {
    detector: item.record.detector ?? null,
    applies_to: item.record.applies_to ?? null,
    faults: detectorFaults(item),
  };
}

export const show =
  (among: Among) =>
  async (context: Context, name: string): Promise<Report> => {
    const { workspace, actor } = context;
    const [item] = (await findItems(context, among, [name])) as [Item];
    workspace.chain.refresh();
    const facts = factsOf(workspace.snapshot, item, actor.now);
    const events = workspace.chain.eventsFor(chainKeysOf(item));
    const scorecard = item.kind === 'constraint' ? null : scorecardOf(workspace.snapshot, item);
    const width = Math.min(100, process.stdout.columns || 100);
    const identity = [
      { label: 'id', text: item.id },
      ...(item.kind === 'constraint' ? [] : [{ label: 'status', text: item.status }]),
    ];
    return {
      json: () => ({
        ...itemJson(item),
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
        ...bodyLines(item, width),
        ...(scorecard
          ? sectionLines(`Rubric ${scorecard.headline}`, scorecardLines(scorecard, width), width)
          : []),
        ...sectionLines(
          'About',
          factLines([...identity, ...facts], process.stdout.isTTY ? width : 1000),
          width,
        ),
        ...sectionLines('History', factLines(events.map(describeEvent), width), width),
      ],
    };
  };
