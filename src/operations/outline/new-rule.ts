// Writes a new rule into an instruction file.

import { Refusal } from '../../lib/base/errors.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { LIST_MARKER } from '../../lib/markdown/parse.ts';
import { withBoldHeadings } from '../../lib/markdown/ranges.ts';
import { quote } from '../../lib/text/words.ts';
import { textHashOf } from '../../model/lessons/lesson.ts';
import { normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
import { describeAlert, isHolding, ownAlertsOf } from '../../rules/alerts/alerts.ts';
import { areCopies } from '../../rules/relations/copies.ts';
import { flaggedRefusal } from '../../rules/review/authority.ts';
import { instructionFileNamed, ruleAddition } from '../../rules/review/insertion.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { containerAt } from '../../stores/store.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny, changeOf } from '../change.ts';
import { askAlways } from '../questions.ts';
import { fromRoot } from '../review/item-lookup.ts';

export function addRule(caller: Caller, typed: string, file: string, heading: string): Change {
  const { snapshot, actor, workspace } = caller;
  const words = withUnixLines(typed).trim();
  // One bullet is the rule's own. Of several lines, each bullet is part of the text.
  const text = words.includes('\n') ? words : words.replace(LIST_MARKER, '');
  if (text === '')
    throw new Refusal('There is no text to add. Give the rule as an argument, or on standard input.');
  const path = instructionFileNamed(snapshot, fromRoot(workspace.root, file));
  const { write, marks } = ruleAddition(snapshot, path, heading, escapeProse(withBoldHeadings(text)), actor);
  const after = formatOf(write).write(containerAt(snapshot, path)?.file.text ?? null, write.changes) ?? '';
  const known = new Set(lessonsAt(snapshot, path).map(({ id }) => id));
  const rules = parseFile(snapshot.layout, path, utf8(after), placeFor(snapshot, path)).lessons ?? [];
  const added = rules.findLast(({ id }) => !known.has(id));
  const plan: Plan = {
    role: 'decision',
    action: 'instruct',
    isChosen: true,
    summary: `Added ${quote(text)} to ${[path, heading].filter(Boolean).join(' › ')}`,
    subjects: added ? [subjectOf(added)] : [],
    steps: normalizeSteps([write, ...marks]),
  };
  if (
    added &&
    rules.some(
      (other) => other !== added && textHashOf(other) === textHashOf(added) && areCopies(other, added),
    )
  )
    return changeIfAny(caller, { ...plan, steps: [] }, `${path} says that already.`);
  const flags = added ? ownAlertsOf(added).filter(isHolding) : [];
  if (added && actor.isAgent && flags.length > 0) throw flaggedRefusal(added, flags, actor);
  const lines = flags.map(describeAlert);
  return changeOf(caller, plan, { questions: askAlways('flags', lines) });
}
