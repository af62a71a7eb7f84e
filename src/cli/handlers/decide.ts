import { posix } from 'node:path';
import { Refusal } from '../../model/errors.ts';
import type { Item } from '../../model/snapshot.ts';
import { editableText, isUnchanged, planDecision, whyNot } from '../../review/decide.ts';
import { type Intent, parseReason, type Verb } from '../../review/intent.ts';
import { editText } from '../../workspace/editor.ts';
import { readInput } from '../../workspace/input.ts';
import { type Context, carryOut, isInteractive } from '../context.ts';
import { type Among, findItems } from '../find.ts';
import type { Report } from '../output.ts';

const apply = (context: Context, intent: Intent, items: readonly Item[]) =>
  carryOut(context, planDecision(context.workspace.snapshot, intent, items, context.actor));

export const decide =
  (among: Among, verb: Exclude<Verb, 'edit'>) =>
  async (context: Context, names: string[], { note, reason = '' }: { note?: string; reason?: string }) => {
    const items = await findItems(context, among, names, verb === 'restore');
    return apply(context, verb === 'reject' ? { verb, reason: parseReason(reason) } : { verb, note }, items);
  };

const UNCHANGED: Report = {
  json: () => ({ id: null, action: 'edit', steps: [] }),
  text: () => ['The text is as it was.'],
};

export const edit =
  (among: Among) =>
  async (context: Context, name: string, { file }: { file?: string }) => {
    const [item] = (await findItems(context, among, [name])) as [Exclude<Item, { kind: 'constraint' }>];
    const reason = whyNot(context.workspace.snapshot, 'edit', item, 'command');
    if (reason) throw new Refusal(`${item.id} ${reason}`);
    const save = async (text: string) =>
      isUnchanged(item, text) ? UNCHANGED : apply(context, { verb: 'edit', text }, [item]);
    if (file !== undefined) return save(await readInput(file));
    if (!isInteractive(context))
      throw new Refusal(
        'There is no terminal for an editor. Give the new text with --file FILE, or --file - for standard input.',
      );
    const draftName = item.kind === 'entry' ? `${item.id}.md` : posix.basename(item.path);
    return editText(context.workspace.stateFolder, draftName, editableText(item), (work) => work(), save);
  };
