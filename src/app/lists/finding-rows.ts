import { derived } from '../../lib/base/memo.ts';
import { joinParts, plural } from '../../lib/text/words.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import { isStanding, mergedFindings, outputsOf } from '../../rules/constraints/findings.ts';
import { facts } from '../../rules/details/fact.ts';
import { unreviewedFindings } from '../../rules/review/document-review.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Remark } from '../state/state.ts';

/** The row has room for one output. The detail lists them all. */
function furthestOf(outputs: ReturnType<typeof outputsOf>): string {
  const last = outputs.at(-1);
  if (!last) return 'not compiled';
  return last.status ?? (last.kind === 'finding' ? '' : 'advice');
}

export const findingRows = derived((snapshot: Snapshot): Remark[] =>
  mergedFindings(snapshot).map((finding) => {
    const { id, title, status, fields, aliases, rows } = finding;
    const outputs = outputsOf(snapshot, finding).map(({ kind, path, status: state }) => ({
      label: kind,
      text: joinParts([withinAgentsFolder(path), state]),
    }));
    const isUnreviewed = unreviewedFindings(snapshot).includes(finding);
    const about = facts({
      status: joinParts([status, isUnreviewed && 'no person has reviewed it']),
      pattern: fields.pattern !== title && fields.pattern,
      ask: fields.detection_question,
      do: fields.checklist_item,
      merged: aliases.join(', '),
      registry: rows.length > 0 && plural(rows.length, 'row'),
      compiled: outputs.length === 0 && (isStanding(finding) ? 'not yet; c compiles' : 'into nothing'),
    });
    return {
      kind: 'remark',
      id,
      title,
      aside: isStanding(finding)
        ? joinParts([isUnreviewed && 'unreviewed', furthestOf(outputsOf(snapshot, finding))])
        : status,
      body: '',
      facts: [...about, ...outputs],
    };
  }),
);
