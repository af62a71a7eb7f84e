import { Refusal } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { wrap } from '../../lib/text/cells.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { plural } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { whyNotRead } from '../../operations/conversations/reading.ts';
import {
  acceptSuggestions,
  constrainSuggestion,
  dismissSuggestions,
  instructSuggestion,
} from '../../operations/conversations/settling.ts';
import { adviceFor } from '../../rules/conversations/advice.ts';
import {
  followUpsOf,
  type Suggestion,
  suggestionsOf,
  waitingSuggestionsOf,
} from '../../rules/conversations/suggestions.ts';
import {
  describeApproved,
  describeExchange,
  exchangeFacts,
  inConversations,
  nearestTo,
  suggestionFacts,
} from '../../rules/details/conversation-facts.ts';
import { factLines, scorecardLines, sectionLines } from '../../rules/details/item-text.ts';
import { scorecardOf } from '../../rules/details/scorecard.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { causesOf, previewOf } from '../../rules/review/suggestions.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { readInput } from '../../workspace/system/input.ts';
import { commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport, table } from '../shared/listing.ts';
import { type Report, textWidth } from '../shared/output.ts';

function suggestionJson(suggestion: Suggestion, snapshot: Snapshot, analysis: Analysis | null) {
  const { id, type, title, conversations, evidence } = suggestion;
  const { score, tier } = previewOf(suggestion, snapshot.config);
  return {
    id,
    kind: type,
    text: title,
    conversations,
    score,
    tier,
    corrects: causesOf(snapshot, suggestion).map(({ item }) => item.id),
    nearest: nearestTo(suggestion, snapshot, analysis)?.id ?? null,
    evidence: evidence.map((found) => ({
      file: found.digest.path,
      line: found.line,
      at: formatTime(found.at),
      deleted: found.digest.isGone,
      ...Object.fromEntries(exchangeFacts(found).map(({ label, text }) => [label, text])),
    })),
  };
}

async function readSuggestions(invocation: Invocation): Promise<Suggestion[]> {
  await invocation.read('pool', 'library', 'constraints');
  const refusal = invocation.actor.isAgent && whyNotRead(invocation.snapshot, invocation.actor);
  if (refusal) throw new Refusal(refusal);
  await invocation.readConversations();
  // That finds the rules which prescribe a failing command.
  if (suggestionsOf(invocation.snapshot).length > 0) await invocation.checkAgainstCode();
  return suggestionsOf(invocation.snapshot);
}

export async function listSuggestions(invocation: Invocation): Promise<Report> {
  const suggestions = await readSuggestions(invocation);
  const analysis = suggestions.length > 0 && invocation.options.json ? await invocation.analyze() : null;
  const { snapshot, actor } = invocation;
  const { all = [], caveats: notes = [] } = snapshot.conversations ?? {};
  const whyNot = whyNotRead(snapshot, actor);
  const rest = waitingSuggestionsOf(snapshot).length - suggestions.length;
  const caveats = whyNot
    ? [whyNot]
    : [
        ...notes,
        ...(rest > 0 ? [`${plural(rest, 'more follows', 'more follow')} as you settle these.`] : []),
      ];
  const followUps = followUpsOf(snapshot);
  const json = {
    count: all.length,
    suggestions: suggestions.map((each) => suggestionJson(each, snapshot, analysis)),
    approved: followUps.map(({ group, at, since, back }) => ({
      id: group.id,
      text: adviceFor(group),
      at: formatTime(at),
      since,
      came_back: back,
    })),
    caveats,
  };
  const summary =
    all.length > 0
      ? `${plural(suggestions.length, 'suggestion')} from ${inConversations(all.length)}${suggestions.length > 0 ? ' · `assay conversations show ID` has the evidence' : ''}`
      : 'No conversation of Claude Code, Codex or Gemini CLI was found for this repository.';
  const lines = [
    ...table(suggestions.map(({ id, conversations, title }) => [id, `${conversations}×`, title])),
    ...followUps.map((each) => visibleLine(describeApproved(each))),
    ...(whyNot ? [] : [summary]),
    ...caveats.map(visibleLine),
  ];
  return listReport(invocation, json, lines, '');
}

async function find(
  invocation: Invocation,
  names: readonly string[],
): Promise<[Suggestion, ...Suggestion[]]> {
  const suggestions = await readSuggestions(invocation);
  const whenMissing =
    whyNotRead(invocation.snapshot, invocation.actor) ?? '`assay conversations` shows the ids.';
  return [...new Set(names.map((name) => resolveId(suggestions, name, whenMissing)))] as [Suggestion];
}

export async function showSuggestion(invocation: Invocation, name: string): Promise<Report> {
  const [suggestion] = await find(invocation, [name]);
  const analysis = await invocation.analyze();
  const { snapshot } = invocation;
  const scorecard = scorecardOf(snapshot, previewOf(suggestion, snapshot.config));
  const width = textWidth();
  return {
    json: () => ({ ...suggestionJson(suggestion, snapshot, analysis), rubric: scorecard?.bars ?? [] }),
    text: () => [
      ...wrap(visibleLine(suggestion.title), width),
      ...factLines(suggestionFacts(suggestion, snapshot, analysis), width),
      ...(scorecard
        ? sectionLines(`Rubric ${scorecard.headline}`, scorecardLines(scorecard, width), width)
        : []),
      ...suggestion.evidence.flatMap((found) => [
        '',
        visibleLine(`${found.digest.path}:${found.line} · ${describeExchange(found, invocation.actor.now)}`),
        ...factLines(exchangeFacts(found), width),
      ]),
    ],
  };
}

export async function accept(
  invocation: Invocation,
  names: string[],
  { file, into, heading = '' }: { file?: string; into?: string; heading?: string },
): Promise<Report> {
  if (heading && !into) throw new Refusal('--heading goes with --into.');
  const suggestions = await find(invocation, names);
  if ((file ?? into) !== undefined && suggestions.length > 1)
    throw new Refusal('--file and --into go with one suggestion.');
  const text = file === undefined ? undefined : await readInput(file);
  return commitAndReport(
    invocation,
    into
      ? instructSuggestion(invocation, suggestions[0], into, heading, text)
      : acceptSuggestions(invocation, suggestions, text),
  );
}

export async function draft(invocation: Invocation, name: string): Promise<Report> {
  const [suggestion] = await find(invocation, [name]);
  return commitAndReport(invocation, constrainSuggestion(invocation, suggestion, null));
}

export const dismiss = async (invocation: Invocation, names: string[]): Promise<Report> =>
  commitAndReport(invocation, dismissSuggestions(invocation, await find(invocation, names)));
