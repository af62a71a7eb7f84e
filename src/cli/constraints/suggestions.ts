import { formatTime } from '../../lib/base/time.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { indented, plural } from '../../lib/text/words.ts';
import type { Break } from '../../model/conversations/digest.ts';
import { placeOf } from '../../model/lessons/lesson.ts';
import {
  activateSuggested,
  dismissSuggested,
  findSuggestedDrafts,
  suggestedDraftFor,
} from '../../operations/constraints/suggestions.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import { waitingDrafts } from '../../rules/constraints/breaks.ts';
import type { SuggestedDraft } from '../../rules/constraints/suggested-drafts.ts';
import type { Located } from '../../rules/conversations/families.ts';
import { describeDetector, describeScope } from '../../rules/detectors/detector.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import { replayLines, replayOf } from '../../rules/detectors/replay.ts';
import { hitsOf, trialLines } from '../../rules/detectors/trial.ts';
import { commitAndReport } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import type { Report } from '../shared/output.ts';

export const breakJson = ({ digest, line, at, text }: Located<Break>) => ({
  file: digest.path,
  line,
  at: formatTime(at),
  text,
});

async function draftsOf(invocation: Invocation): Promise<SuggestedDraft[]> {
  await invocation.read('library', 'constraints');
  return withProgress((progress) => findSuggestedDrafts(invocation.workspace, progress));
}

const summaryOf = ({ check }: SuggestedDraft): string =>
  `${describeDetector(check.detector)} ${describeScope(check)}`;

export async function suggest(invocation: Invocation): Promise<Report> {
  const found = await draftsOf(invocation);
  const snapshot = await invocation.readConversations();
  const drafts = waitingDrafts(found, snapshot);
  return {
    json: () => ({
      drafts: drafts.map((draft) => {
        const { source, form, check, trial } = draft;
        const breaks = replayOf(snapshot.conversations, check)?.breaks ?? [];
        return {
          source: source.id,
          path: source.path,
          line: source.lines?.[0] ?? null,
          rule: form.message,
          kind: form.kind,
          summary: summaryOf(draft),
          hits: hitsOf(trial).length,
          blocked: typeof trial.history === 'string' || isForAgentsOnly(check) ? [] : trial.history.blocked,
          broken: breaks.length,
          breaks: breaks.map(breakJson),
        };
      }),
    }),
    text: () =>
      [
        ...drafts.flatMap((draft) => [
          `${draft.id}  ${placeOf(draft.source)}`,
          ...indented([
            draft.form.message,
            summaryOf(draft),
            ...trialLines(draft.check, draft.trial, 0),
            ...replayLines(replayOf(snapshot.conversations, draft.check), 0, invocation.actor.now),
          ]),
          '',
        ]),
        drafts.length > 0
          ? `${plural(drafts.length, 'suggested draft')}. \`assay constraint accept ID\` activates one, \`draft ID\` saves it as a draft, and \`dismiss ID\` turns it down.`
          : 'No rule suggests a check that could be activated as it stands. `assay constraint draft RULE --help` shows how to write one.',
      ].map(visibleLine),
  };
}

async function named(invocation: Invocation, names: string[]): Promise<SuggestedDraft[]> {
  const drafts = await draftsOf(invocation);
  const items = await findItems(invocation, 'library', names);
  return items.map((item) => suggestedDraftFor(drafts, item));
}

export const accept = async (invocation: Invocation, names: string[]): Promise<Report> =>
  commitAndReport(invocation, activateSuggested(invocation, await named(invocation, names)));

export const dismiss = async (invocation: Invocation, names: string[]): Promise<Report> =>
  commitAndReport(invocation, dismissSuggested(invocation, await named(invocation, names)));
