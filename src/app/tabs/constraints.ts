import { memoize } from '../../lib/base/memo.ts';
import { count, joinParts, plural } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import type { ConstraintStatus } from '../../model/vocabulary.ts';
import { waitingDrafts } from '../../rules/constraints/breaks.ts';
import { isLiveFinding, mergedFindings, outputsOf } from '../../rules/constraints/findings.ts';
import type { SuggestedDraft } from '../../rules/constraints/suggested-drafts.ts';
import { facts } from '../../rules/details/fact.ts';
import { unreviewedFindings } from '../../rules/review/document-review.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { InfoRow } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { type Screen, sortedItems } from './tab.ts';

/** Labels a finding's last output. The row has room for one; the detail lists all. */
function outputLabel(outputs: ReturnType<typeof outputsOf>): string {
  const last = outputs.at(-1);
  if (!last) return 'not compiled';
  return last.status ?? (last.kind === 'finding' ? '' : 'advice');
}

export const findingRows = memoize((snapshot: Snapshot): InfoRow[] =>
  mergedFindings(snapshot).map((finding) => {
    const { id, title, status, fields, aliases, rows } = finding;
    const outputs = outputsOf(snapshot, finding);
    const outputFacts = outputs.map(({ kind, path, status }) => ({
      label: kind,
      text: joinParts([withinAgentsFolder(path), status]),
    }));
    const isUnreviewed = unreviewedFindings(snapshot).includes(finding);
    const about = facts({
      status: joinParts([status, isUnreviewed && 'no person has reviewed it']),
      pattern: fields.pattern !== title && fields.pattern,
      ask: fields.detection_question,
      do: fields.checklist_item,
      merged: aliases.join(', '),
      reported: rows.length > 0 && plural(rows.length, 'time'),
      next:
        outputs.length === 0 &&
        isLiveFinding(finding) &&
        'c in Constraints compiles it: into advice for plans and reviews, and a draft check if it has one',
    });
    return {
      kind: 'remark',
      id,
      title,
      aside: isLiveFinding(finding)
        ? joinParts([isUnreviewed && 'unreviewed', outputLabel(outputs)])
        : status,
      body: '',
      facts: [...about, ...outputFacts],
    };
  }),
);

const constraintsThatAre = (status: ConstraintStatus) =>
  sortedItems(
    'constraints',
    ({ constraints }) => constraints,
    (constraint) => constraint.status === status,
  );

const NONE: SuggestedDraft[] = [];

export const suggestedRows = ({ suggestedDrafts, snapshot }: State): SuggestedDraft[] =>
  suggestedDrafts ? waitingDrafts(suggestedDrafts, snapshot) : NONE;

function whyNoDrafts(state: State): string {
  const { length } = suggestedRows(state);
  return length > 0
    ? `No drafts are saved, but your rules suggest ${count(length)}. h leads to that tab.`
    : 'A constraint is a rule that a check enforces: an agent that breaks it is stopped. To draft one, select a rule in the Library and press C.';
}

export const CONSTRAINTS_SCREEN: Screen<Constraint | SuggestedDraft | InfoRow> = {
  id: 'constraints',
  key: '3',
  label: 'Constraints',
  opensOnRows: true,
  tally: (state) => state.snapshot.constraints.length + suggestedRows(state).length,
  tabs: [
    {
      id: 'constraints/draft',
      label: 'Draft',
      rows: constraintsThatAre('draft'),
      whenEmpty: whyNoDrafts,
      fillers: (state) => (suggestedRows(state).length > 0 ? [] : ['library']),
    },
    {
      id: 'constraints/active',
      label: 'Active',
      rows: constraintsThatAre('active'),
      whenEmpty: 'Nothing is enforced. Activate a draft with a.',
    },
    {
      id: 'constraints/retired',
      label: 'Retired',
      isArchive: true,
      rows: constraintsThatAre('retired'),
      whenEmpty: 'Nothing is retired. x retires a constraint, and keeps it here.',
    },
    {
      id: 'constraints/findings',
      label: 'Findings',
      isOptional: true,
      rows: ({ snapshot }) => findingRows(snapshot),
      whenEmpty: 'No findings in .agents/findings. `assay findings add` records one.',
    },
    {
      id: 'constraints/suggested',
      label: 'Suggested',
      isOptional: true,
      rows: suggestedRows,
      whenEmpty: 'The rules suggest nothing more. C on a rule in the Library drafts a constraint from it.',
    },
  ],
};
