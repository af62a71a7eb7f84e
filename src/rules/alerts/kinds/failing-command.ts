// A command that a text prescribes, and that has failed in several of the user's conversations.

import { plural } from '../../../lib/text/words.ts';
import type { Occurrence } from '../../../model/grounding/codebase.ts';
import { failingFormOf } from '../../conversations/advice.ts';
import { recurringFailuresOf } from '../../conversations/failures.ts';
import { conversationsAmong } from '../../conversations/families.ts';
import { prescriptionsIn } from '../../conversations/prescriptions.ts';
import { conversationsFor } from '../../conversations/records.ts';
import { suggestionKeyOf } from '../../conversations/suggestions.ts';
import { excerptOf } from '../../grounding/items.ts';
import { manifestsOf } from '../../grounding/manifests.ts';
import type { AlertKind } from '../kind.ts';

export const FAILING_COMMAND: AlertKind = {
  name: 'failing-command',
  occurrencesIn(item, { conversations, codebase }) {
    if (!conversations || !codebase) return [];
    return prescriptionsIn(item, recurringFailuresOf(conversations)).flatMap(
      ({ group, mention, failures, correction }): Occurrence | [] => {
        const { change } = group;
        const [failed, last] = [conversationsAmong(failures), failures.at(-1)];
        // Where a program only needs its full path, the fault is this machine's and not the text's.
        if (failed < 2 || (last?.cause === 'program' && !correction && change?.to.includes('/'))) return [];
        // Where some package has the task, the text may mean that one.
        const task = last?.subject ?? '';
        const dropsLiveTask =
          !correction?.split(' ').includes(task) &&
          manifestsOf(codebase).some(({ tasks }) => tasks?.has(task));
        const worked = change
          ? `; \`${change.working}\` worked next in ${plural(change.conversations, 'conversation')}`
          : '';
        return {
          text: mention.text,
          offset: mention.offset,
          line: excerptOf(codebase, item).lineOf(mention.line),
          path: group.id,
          evidence: `\`${last && failingFormOf(last)}\` failed in ${failed} of ${plural(conversationsFor(item, conversations, failures).length, 'conversation')} (${last?.error})${worked}`,
          correction: dropsLiveTask ? undefined : correction,
          causes: [],
          suggestionKey: suggestionKeyOf(group.id),
        };
      },
    );
  },
  overview: { words: ['rule makes a command fail', 'rules make commands fail'] },
};
