// Writes a self-contained task for an agent: judge the cases that word counts cannot, and propose changes.

import { Refusal } from '../../lib/base/errors.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { count } from '../../lib/text/words.ts';
import { isUnscored } from '../../model/lessons/lesson.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { escapeImports } from '../../stores/project/escaping.ts';
import { preferencesOf, rejectionRisk } from '../scoring/preferences.ts';
import {
  type Case,
  hasSharedProof,
  openTest,
  quoted,
  statementsIn,
  truthCases,
  wasDeclined,
} from './cases.ts';
import { EXACTNESS, MATERIAL, QUESTIONS } from './questions.ts';

export const BRIEF_BUDGET = 8000;

const OPENING = `# Review what coding agents are told in this repository

Propose a change where one is clearly needed. A person accepts or declines each. Change no file yourself.

${MATERIAL}
`;

const BY_COMMAND = `Run one command for each proposal, from the repository's root. Put texts in single quotes, and write an apostrophe inside them as '\\''.

    assay propose merge ID ID --text 'the one text that replaces them' --why 'one sentence'
    assay propose edit ID --text 'the whole new text' --why 'one sentence'
    assay propose reject ID --reason REASON --why 'one sentence'`;

const BY_TOOL =
  'Call the tool `propose` once for each proposal: a merge or an edit with the whole new text, or a rejection with its reason.';

const GUIDANCE = `REASON is wrong, outdated, duplicate, vague or not_lesson. Name the file and line that show it. ${EXACTNESS} When in doubt, leave it. End with one line that counts your proposals.`;

/** The most valuable first. Each gets its share of the budget, and then whatever is left. */
const SECTIONS = {
  dead: {
    title: 'Which of these name what is gone?',
    share: 0.25,
    guidance: 'Git shows that these have aged. Edit one if its advice still holds, or else reject it.',
  },
  pairs: { ...QUESTIONS.overlaps, share: 0.25 },
  truth: { ...QUESTIONS.truth, share: 0.4 },
  junk: {
    title: 'Which of these teach nothing?',
    share: 0.1,
    guidance: 'Reject a status report, a platitude or a fragment.',
  },
};

type SectionName = keyof typeof SECTIONS;

const LIKELY_JUNK = 0.6;

/** `isRead` tells the texts that a reader has found true, and whose files have not changed since. */
function casesIn(
  snapshot: Snapshot,
  pairs: Case[],
  isRead: (items: readonly Knowledge[]) => boolean,
): Record<SectionName, Case[]> {
  const isOpen = openTest(snapshot);
  const open = (items: readonly Knowledge[]) =>
    items.filter((item) => isOpen(item) && !wasDeclined(snapshot, 'reject', [item]));
  const all = open([...snapshot.lessons, ...snapshot.entries]);
  const risk = (item: Knowledge) => rejectionRisk(item, preferencesOf(snapshot));
  const junk = all.filter(
    (item) => !isUnscored(item) && !isVouchedFor(item) && !hasSharedProof(item) && risk(item) >= LIKELY_JUNK,
  );
  const statements = open(statementsIn(snapshot)).filter(
    (item) => !hasSharedProof(item) && !junk.includes(item) && !isRead([item]),
  );
  return {
    dead: truthCases(snapshot, all.filter(hasSharedProof)),
    pairs,
    truth: truthCases(snapshot, statements),
    junk: junk.sort((a, b) => risk(b) - risk(a)).map((item) => ({ items: [item], remark: '' })),
  };
}

interface Brief {
  text: string;
  tokens: number;
  cases: { section: SectionName; ids: string[] }[];
  /** The number of cases that did not fit. */
  left: number;
}

export function reviewBrief(
  snapshot: Snapshot,
  { pairs, isRead }: { pairs: Case[]; isRead(items: readonly Knowledge[]): boolean },
  budget: number,
  answersBy: 'command' | 'tool',
): Brief {
  const all = casesIn(snapshot, pairs, isRead);
  const head = `${OPENING}\n## How to answer\n\n${answersBy === 'tool' ? BY_TOOL : BY_COMMAND}\n\n${GUIDANCE}\n`;
  const room = budget - estimateTokens(head);
  if (room < 100)
    throw new Refusal(`A brief needs a budget of at least ${count(budget - room + 100)} tokens.`);
  const chosen = new Map<Case, string>();
  const shown = new Set<string>();
  let used = 0;
  function take(name: SectionName, limit: number): void {
    const { title, guidance } = SECTIONS[name];
    let heading = all[name].some((each) => chosen.has(each)) ? '' : `\n## ${title}\n\n${guidance}\n`;
    for (const each of all[name].filter((waiting) => !chosen.has(waiting))) {
      const texts = each.items.map((item) =>
        shown.has(item.id) ? `${visibleLine(item.id)} (quoted in another case)\n` : quoted(item),
      );
      const text =
        heading + escapeImports(`\n### Case\n${texts.join('')}${each.remark && `${each.remark}\n`}`);
      const tokens = estimateTokens(text) + 1;
      // One that could never fit must not keep out those after it.
      if (tokens > room) continue;
      if (used + tokens > limit) return;
      [used, heading] = [used + tokens, ''];
      chosen.set(each, text);
      for (const { id } of each.items) shown.add(id);
    }
  }
  const names = Object.keys(SECTIONS) as SectionName[];
  for (const name of names) take(name, used + room * SECTIONS[name].share);
  for (const name of names) take(name, room);

  const cases = names.flatMap((section) =>
    all[section].filter((each) => chosen.has(each)).map((each) => ({ section, each })),
  );
  const total = Object.values(all).flat().length;
  const text =
    total > 0
      ? head + cases.map(({ each }) => chosen.get(each)).join('')
      : 'No lesson or rule here needs a reader. Do nothing.\n';
  return {
    text,
    tokens: estimateTokens(text),
    cases: cases.map(({ section, each }) => ({ section, ids: each.items.map(({ id }) => id) })),
    left: total - cases.length,
  };
}
