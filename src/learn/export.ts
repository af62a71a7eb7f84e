// The section of AGENTS.md or CLAUDE.md that lists learn records.

import * as z from 'zod';
import type { AgentFile } from '../context/export.ts';
import { sectionSteps } from '../context/export.ts';
import { qualityFaultOf, withdrawalOf } from '../context/gates.ts';
import { defused } from '../context/render.ts';
import type { Lesson } from '../model/lesson.ts';
import { SCHEMA_VERSION } from '../model/limits.ts';
import { byId } from '../model/order.ts';
import type { RecordsStep } from '../model/plan.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Confidence } from '../model/stores/learn.ts';
import { CONFIDENCES, recordOf } from '../model/stores/learn.ts';
import { visibleLine } from '../text/visible.ts';
import { excerpt } from '../text/words.ts';
import { learnLessons, meetsFloor } from './records.ts';

export const LEARN_SECTION = 'learnings';

const MOST_EXPORTED = 50;
const HEADINGS: Record<string, string> = {
  pattern: 'Patterns',
  'anti-pattern': 'Anti-patterns',
  process: 'Process',
  tool: 'Tools',
  domain: 'Domain',
};

export const learnExportSchema = z.object({
  schema_version: z.literal(SCHEMA_VERSION),
  floor: z.enum(CONFIDENCES),
});

export const mostCertainFirst = (a: Lesson, b: Lesson): number => {
  const [ours, theirs] = [recordOf(a), recordOf(b)];
  return (
    CONFIDENCES.indexOf(theirs.confidence) - CONFIDENCES.indexOf(ours.confidence) ||
    (theirs.confidence_score ?? 0) - (ours.confidence_score ?? 0) ||
    (b.date ?? 0) - (a.date ?? 0) ||
    byId(a, b)
  );
};

export function learnExportSteps(
  snapshot: Snapshot,
  file: AgentFile,
  floor: Confidence,
  now: number,
): RecordsStep[] {
  const lessons = learnLessons(snapshot)
    .filter(
      (lesson) =>
        meetsFloor(lesson, floor) &&
        !withdrawalOf(lesson, snapshot, now) &&
        !qualityFaultOf(lesson, snapshot, now),
    )
    .sort(mostCertainFirst)
    .slice(0, MOST_EXPORTED);
  const groups = [...Object.values(HEADINGS), 'Other'].flatMap((heading) => {
    const bullets = lessons
      .map(recordOf)
      .filter(({ type }) => (HEADINGS[type] ?? 'Other') === heading)
      .map(({ key, insight, confidence }) =>
        defused(visibleLine(`- **${excerpt(key, 80)}**: ${excerpt(insight, 1000)} (${confidence})`)),
      );
    return bullets.length > 0 ? `### ${heading}\n\n${bullets.join('\n')}\n` : [];
  });
  return sectionSteps(
    file,
    LEARN_SECTION,
    { floor },
    `## Project Learnings\n\n${groups.join('\n') || 'There are none yet.\n'}`,
  );
}
