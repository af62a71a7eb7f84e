// Promotes an entry or a lesson into an instruction file, as one rule.

import { geminiCli } from '../../hosts/gemini/host.ts';
import { withLinksMoved } from '../../lib/markdown/links.ts';
import { firstBlockKind } from '../../lib/markdown/parse.ts';
import { keepingCodeBlocks, withBoldHeadings } from '../../lib/markdown/ranges.ts';
import { leadingHeading, withoutLeadingHeading } from '../../lib/markdown/title.ts';
import { quote } from '../../lib/text/words.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import { isRule, isSkill, wholeTextOf } from '../../model/lessons/lesson.ts';
import { type Actor, normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, replaceEntry } from '../../stores/agents/entry-files.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { hasUnclearedSecret } from '../alerts/alerts.ts';
import { refusalFor, whyNot } from './decision.ts';
import { instructionFileNamed, ruleAddition } from './insertion.ts';
import { withdrawLesson } from './library.ts';

/** A plain bullet such as "- Commit: after the tests pass" is advice, and no field. */
const isField = (line: string): boolean => !/^\s*[-*]\s+\w+:\s+[^\s,]+\s+\S/.test(line);

/** The text without its title, fields and standard headings. Code blocks are left unchanged. */
const bodyOnly = (text: string): string =>
  keepingCodeBlocks(text, (prose) => {
    const body = withoutLeadingHeading(prose);
    return (essenceOf(body, isField) || body).trim();
  });

/** The item as a rule's text: its title in bold, unless that is just its first sentence, then its body. */
function ruleTextOf(item: Knowledge): string {
  const whole = item.kind === 'lesson' ? wholeTextOf(item) : item.body;
  const text = bodyOnly(whole);
  const plain = (words: string) => words.replace(/[*`]|…$/g, '').replace(/\s+/g, ' ');
  if (plain(text).startsWith(plain(item.title)) || leadingHeading(whole) === null)
    return withBoldHeadings(text);
  const title = `**${item.title}${/[.!?:]$/.test(item.title) ? '' : '.'}**`;
  const separator = firstBlockKind(text) === 'paragraph' ? ' ' : '\n\n';
  return withBoldHeadings(text ? title + separator + text : title);
}

export function whyNotInstruct(snapshot: Snapshot, item: Knowledge, via: Actor['via']): string | null {
  if (isRule(item)) return 'is in an instruction file already.';
  if (isSkill(item)) return `is a ${item.type}, which agents load only when they need it.`;
  if (hasUnclearedSecret(snapshot, item))
    return 'holds a secret, which every agent would be sent. Edit it first.';
  if (item.kind === 'entry') return whyNot(snapshot, 'promote', item, via);
  return item.body.trim() === '' ? 'has no text. Edit it, or reject it.' : null;
}

/** The file that an item's relative links start from. For an entry, that is the note that it came from. */
const linkBaseOf = (item: Knowledge): string =>
  item.kind === 'entry' ? detailsOf(item).candidate.source?.transcript_path || item.path : item.path;

function removalSteps(snapshot: Snapshot, item: Knowledge, path: string, actor: Actor): Step[] {
  // Its constraints stay, as the advice still applies.
  if (item.kind === 'lesson')
    return withdrawLesson(snapshot, item, actor, { code: 'superseded', detail: `by a rule in ${path}` });
  const move = { from_status: item.status, to_status: 'archived', artifact_path: path };
  return [...replaceEntry(item, null), chainStep(actor, 'promote', item.id, move)];
}

/** Moves an item into an instruction file, so that no agent gets it twice. A person's new rule is marked as kept. */
export function planInstruction(
  snapshot: Snapshot,
  item: Knowledge,
  file: string,
  heading: string,
  actor: Actor,
  exists: (path: string) => boolean,
): Plan & { rule: string } {
  const reason = whyNotInstruct(snapshot, item, actor.via);
  if (reason) throw refusalFor(item, reason, actor);
  const path = instructionFileNamed(snapshot, file);
  const readers = snapshot.layout.discovery.files.get(path)?.readers ?? [];
  const mayReachGemini = path.endsWith('GEMINI.md') || readers.some(({ tool }) => tool === geminiCli.label);
  const source = withLinksMoved(ruleTextOf(item), linkBaseOf(item), path, exists);
  const { write, marks, rule } = ruleAddition(
    snapshot,
    path,
    heading,
    escapeProse(source, { mayReachGemini }),
    actor,
  );
  return {
    role: 'decision',
    action: 'instruct',
    isChosen: true,
    summary: `Promoted ${quote(item.title)} into ${[path, heading].filter(Boolean).join(' › ')}`,
    subjects: [subjectOf(item)],
    rule,
    steps: normalizeSteps([write, ...marks, ...removalSteps(snapshot, item, path, actor)]),
  };
}
