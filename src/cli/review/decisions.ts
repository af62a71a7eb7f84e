import { Refusal } from '../../lib/base/errors.ts';
import { visible } from '../../lib/text/safe-text.ts';
import { capitalize } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import type { Intent, Verb } from '../../model/lessons/intent.ts';
import { parseReason } from '../../model/lessons/reason.ts';
import { subjectOf } from '../../model/plan/plan.ts';
import { type Flag, flagsToConfirm, needsVouching } from '../../rules/flags/flags.ts';
import {
  editableText,
  editorFileName,
  isUnchanged,
  planDecision,
  whyNot,
} from '../../rules/review/decision.ts';
import { planShare } from '../../rules/review/team-copy.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { editText } from '../../workspace/system/editor.ts';
import { readInput } from '../../workspace/system/input.ts';
import { ask, canAsk } from '../shared/interaction.ts';
import {
  carryOut,
  type Invocation,
  isInteractive,
  load,
  loadAnalysis,
  surroundingsOf,
  unchanged,
} from '../shared/invocation.ts';
import { type Among, findItems } from '../shared/item-lookup.ts';
import type { Report } from '../shared/output.ts';

const apply = (invocation: Invocation, intent: Intent, items: readonly Item[]) =>
  carryOut(invocation, planDecision(invocation.workspace.snapshot, intent, items, invocation.actor));

const listed = (flags: readonly Flag[]) =>
  flags.map(({ name, evidence }) => `\n  ${name}: ${evidence}`).join('');

/** A flagged item is left out of a bulk approval. Alone, it takes a confirmation. */
async function screenFlags(
  invocation: Invocation,
  verb: Verb,
  items: readonly Item[],
): Promise<{ passed: Item[]; left: Item[] }> {
  const vouches = items.some(
    (item) => needsVouching(verb, item) && !whyNot(invocation.workspace.snapshot, verb, item, 'command'),
  );
  // A promotion by command vouches for nothing, so no confirmation can stand in for the approval.
  const confirms = items.length === 1 && verb !== 'promote';
  if (!vouches || (confirms && invocation.options.yes)) return { passed: [...items], left: [] };
  const analysis = await loadAnalysis(invocation);
  const flagsIn = (item: Item) => flagsToConfirm(verb, item, surroundingsOf(invocation, analysis));
  const left = items.filter((item) => flagsIn(item).length > 0);
  const [first] = left;
  if (first && left.length === items.length) {
    const cause = `${first.id} is flagged:${listed(flagsIn(first))}`;
    if (confirms && canAsk() && (await ask(`${visible(cause)}\n${capitalize(verb)} it anyway?`)))
      return { passed: left, left: [] };
    throw new Refusal(`${cause}\nRead it, then ${verb === 'keep' ? 'keep' : 'approve'} it alone with --yes.`);
  }
  return { passed: items.filter((item) => !left.includes(item)), left };
}

export const decide =
  (among: Among, verb: Exclude<Verb, 'edit'>) =>
  async (
    invocation: Invocation,
    names: string[],
    { note, reason = '' }: { note?: string; reason?: string },
  ): Promise<Report> => {
    const { passed, left } = await screenFlags(
      invocation,
      verb,
      await findItems(invocation, among, names, verb === 'restore'),
    );
    const report = await apply(
      invocation,
      verb === 'reject' ? { verb, reason: parseReason(reason) } : { verb, note },
      passed,
    );
    return {
      ...report,
      json: () => ({ ...report.json(), skipped: left.map(subjectOf) }),
      warnings: left.map(({ id }) => `${id} is flagged, so it was left out. Decide on it alone.`),
    };
  };

export const edit =
  (among: Among) =>
  async (invocation: Invocation, name: string, { file }: { file?: string }) => {
    const [item] = (await findItems(invocation, among, [name])) as [Exclude<Item, { kind: 'constraint' }>];
    const reason = whyNot(invocation.workspace.snapshot, 'edit', item, 'command');
    if (reason) throw new Refusal(`${item.id} ${reason}`);
    const save = async (text: string) =>
      isUnchanged(item, text)
        ? unchanged('edit', 'The text is as it was.')
        : apply(invocation, { verb: 'edit', text }, [item]);
    if (file !== undefined) return save(await readInput(file));
    if (!isInteractive(invocation))
      throw new Refusal(
        'There is no terminal for an editor. Give the new text with --file FILE, or --file - for standard input.',
      );

    return editText(
      invocation.workspace.stateFolder,
      editorFileName(item),
      editableText(item),
      (work) => work(),
      save,
    );
  };

export async function shareLesson(invocation: Invocation, name: string): Promise<Report> {
  await load(invocation, 'pool', 'library');
  const { snapshot } = invocation.workspace;
  return carryOut(
    invocation,
    planShare(
      snapshot,
      resolveId(snapshot.lessons, name, '`assay library list` shows the ids.'),
      invocation.actor,
    ),
  );
}
