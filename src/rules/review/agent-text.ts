// Keeps an agent's text from importing or hiding anything in an instruction file.

import { Refusal } from '../../lib/base/errors.ts';
import { RULES_STORE } from '../../model/lessons/lesson.ts';
import { ACTIONS } from '../../model/plan/actions.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import { placeFor } from '../../snapshot/layout.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { textsOf } from '../../snapshot/step-texts.ts';
import { isServedByUs } from '../../stores/lookup.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { ANY_IMPORT, importedNames } from '../../stores/project/imports.ts';
import { containerTextAt } from '../../stores/store.ts';

/** Escapes text for the item's file. Only files that hosts load by themselves need that. */
export const escapeFor = (item: Knowledge, words: string): string =>
  item.kind === 'lesson' && !isServedByUs(item) && /\.mdc?$|^[^.]*$|rules$/i.test(item.path)
    ? escapeProse(words, { former: item.file.text })
    : words;

/** Refuses a new `@file` import unless a person typed it. This catches any writer that forgets to escape. */
export function assertImportsNothing(snapshot: Snapshot, plan: Plan, actor: Actor): void {
  const isTyped = !actor.isAgent && plan.isChosen && (plan.action === 'edit' || plan.action === 'merge');
  if (isTyped || ACTIONS[plan.action].keepsImports) return;
  for (const step of plan.steps) {
    if (placeFor(snapshot, step.path)?.store?.name !== RULES_STORE) continue;
    const namesIn = (side: 'before' | 'after') =>
      textsOf(step, side).flatMap((text) => importedNames(text, ANY_IMPORT));
    const present = containerTextAt(snapshot, step.path);
    const known = new Set([
      ...namesIn('before'),
      ...importedNames(present, ANY_IMPORT),
      ...(plan.imports ?? []),
    ]);
    const added = namesIn('after').find((name) => !known.has(name));
    if (added)
      throw new Refusal(
        `Nothing was changed, as ${step.path} would make agents load @${added}. Put that in backticks, or take it out.`,
      );
  }
}
