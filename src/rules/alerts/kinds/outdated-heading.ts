// A dead path or command in a heading. The first rule under it carries the alert.

import { utf8 } from '../../../lib/formats/encoding.ts';
import { framesOf, parseTree } from '../../../lib/markdown/tree.ts';
import type { Occurrence } from '../../../model/grounding/codebase.ts';
import { isRule } from '../../../model/lessons/lesson.ts';
import { lessonsAt } from '../../../snapshot/indexes.ts';
import type { Knowledge, Snapshot } from '../../../snapshot/snapshot.ts';
import { nodeOnLine } from '../../../stores/markdown/anchors.ts';
import { containerTextAt } from '../../../stores/store.ts';
import { firstLineOf } from '../../grounding/items.ts';
import type { AlertKind } from '../kind.ts';
import { deadInOuterText } from '../occurrences.ts';

const MAY_NAME_CODE = /`|\w[./]\w/;

function occurrencesIn(item: Knowledge, snapshot: Snapshot): Occurrence[] {
  if (item.kind !== 'lesson' || !isRule(item) || !snapshot.codebase?.names) return [];
  if (!item.headings?.some((heading) => MAY_NAME_CODE.test(heading))) return [];
  const rules = lessonsAt(snapshot, item.path);
  const previous = rules[rules.findIndex(({ id }) => id === item.id) - 1];
  if (previous?.headings?.join() === item.headings.join()) return [];
  const node = nodeOnLine(parseTree(containerTextAt(snapshot, item.path)), firstLineOf(item));
  return (node ? framesOf(node) : []).flatMap(({ kind, text, lines }) => {
    if (kind !== 'heading' || !lines || (previous && firstLineOf(previous) > lines.start)) return [];
    // One bare word, as in "api/", is a title more often than a path.
    const isPlain = (words: string) => /\w[./: ]\w/.test(words) || text.includes(`\`${words}`);
    return deadInOuterText(snapshot, { ...item, file: utf8(text), lines: [lines.start + 1, lines.end] })
      .filter((found) => isPlain(found.text))
      .map((found) => ({ ...found, isOfFile: true }));
  });
}

export const OUTDATED_HEADING: AlertKind = { name: 'outdated-heading', occurrencesIn };
