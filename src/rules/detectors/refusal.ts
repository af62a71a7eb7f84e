// What an agent is told when the hook refuses its edit or its command.

import { groupsOf } from '../../lib/base/groups.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt, firstFew, indented } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Violation } from './enforcement.ts';

const MAX_REPORTED = 5;

const WORDING = {
  edit: ['Nothing was written.', 'Make the edit in a way that follows the rule.'],
  command: ['No part of it was run.', 'Do this in a way that follows the rule.'],
};

export const violationLocation = ({ path, line }: Violation): string =>
  [path, line].filter((part) => part !== null).join(':');

/** `sourceOf` returns a constraint's source path. */
export function formatRefusal(
  what: keyof typeof WORDING,
  violations: readonly Violation<Constraint>[],
  sourceOf: (constraint: Constraint) => string,
): string {
  const lines = [...groupsOf(violations, ({ check }) => check.id).values()]
    .slice(0, MAX_REPORTED)
    .flatMap((group) => {
      const [{ check, message }] = group as [Violation<Constraint>];
      return [
        `- ${excerpt(message, 600)} (the constraint ${check.id}${sourceOf(check) && `, from ${sourceOf(check)}`})`,
        ...indented(
          firstFew(group, MAX_REPORTED, (each) => `${violationLocation(each)}  ${each.text}`.trim()),
        ),
      ];
    });
  const [outcome, advice] = WORDING[what];
  return [
    `assay refused this ${what}, as it breaks a rule of this repository. ${outcome}`,
    ...lines,
    `${advice} If it needs an exception, ask the user.`,
  ]
    .map((line) => visibleLine(maskSecrets(line)))
    .join('\n');
}
