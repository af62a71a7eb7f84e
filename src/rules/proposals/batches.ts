// Writes the briefs that `assay ask` gives to a reader, one for each batch.

import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { excerpt } from '../../lib/text/words.ts';
import type { TypedMessage } from '../../model/conversations/messages.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { escapeImports } from '../../stores/project/escaping.ts';
import { type Case, quoted } from './cases.ts';
import { EXACTNESS, MATERIAL, QUESTIONS, type Topic } from './questions.ts';

export interface Batch {
  topic: Topic;
  brief: string;
  cases: Case[];
  messages: TypedMessage[];
}

/** Added to the names of a client's settings in the scratch copy. */
export const INERT = '.inert';

/** The tokens of material in one brief. Each statement takes a look at the code, and a message does not. */
const BATCH_TOKENS: Record<Topic, number> = { truth: 4000, overlaps: 6000, conversations: 8000 };
const RULE_LIST_TOKENS = 3000;

const CITING =
  'A quote is a few words or one line, copied exactly from that file. Each is looked up, and an answer with one that is not there is thrown away.';

const FORMS: Record<Topic, string> = {
  truth: `{"answers":[
{"id":"ID","change":"edit","text":"the whole new text","why":"what was false, in one sentence","evidence":[{"path":"src/a.ts","line":12,"quote":"const LIMIT = 20"}]},
{"id":"ID","change":"reject","why":"one sentence","evidence":[{"absent":"src/old/"}]},
{"id":"ID","change":"keep","evidence":[{"path":"package.json","line":7,"quote":"\\"test\\": \\"vitest\\""}]}
]}

Answer "keep" for a text that you found true, with one quote for each file that shows it. Leave out a text that states no fact. "absent" is a path or a name from the text that is nowhere in the code. The text's own file is no evidence. ${CITING} ${EXACTNESS}`,
  overlaps: `{"answers":[
{"id":"ID","with":["ID"],"change":"merge","text":"the one text that replaces them","why":"one sentence","evidence":[{"path":"AGENTS.md","line":12,"quote":"words of the other text"}]},
{"id":"ID","change":"reject","why":"which text says it already, or why it is wrong","evidence":[{"path":"AGENTS.md","line":30,"quote":"words of the text that stays"}]}
]}

Leave out what needs no change. ${CITING} ${EXACTNESS}`,
  conversations: `{"answers":[
{"id":"ID","change":"add","text":"the rule","why":"one sentence","evidence":[{"path":"ID","line":1,"quote":"the person's words"}]}
]}

Leave out what does not last. If a listed rule says it already, add "repeats":"that rule's id". The quote is a few words, copied exactly from the message, or the answer is thrown away.`,
};

const placeOfCode = (folder: string): string =>
  `A copy of the repository's tracked files is in ${folder ? `the folder ${folder}/` : 'the current folder'}. Read it, and change nothing. Give paths from its root. Secrets in it are masked, binary files are empty, and the settings of agent clients have "${INERT}" added to their names.`;

function briefOf(topic: Topic, folder: string, material: string): string {
  const { title, guidance } = QUESTIONS[topic];
  const opening =
    topic === 'conversations'
      ? 'You need no tool for this.'
      : `Coding agents are given the texts below, unread. A person will accept or decline each change that you propose. ${placeOfCode(folder)}`;
  return `# ${title}\n\n${opening}\n\n${guidance}\n\n${MATERIAL}\n\n## How to answer\n\nEnd with one JSON object of this form, and nothing after it:\n\n${FORMS[topic]}\n\n${escapeImports(material)}`;
}

/** Splits `all` into runs of at most `tokens`. One that is longer has a run of its own. */
function inRuns<T>(all: readonly T[], textOf: (each: T) => string, tokens: number): T[][] {
  const runs: T[][] = [];
  let room = 0;
  for (const each of all) {
    const size = estimateTokens(textOf(each));
    if (size > room) {
      runs.push([]);
      room = tokens;
    }
    runs.at(-1)?.push(each);
    room -= size;
  }
  return runs;
}

const textOfCase = ({ items, remark }: Case, above?: Case): string =>
  `${items.length > 1 ? '### Group\n' : ''}${items.map((item, at) => quoted(item, items[at - 1] ?? above?.items[0])).join('')}${remark && `${remark}\n`}\n`;

const lineOfCase = ({ items: [item] }: Case): number => (item?.kind === 'lesson' && item.lines?.[0]) || 0;

/** The first cases that fit the budget. `folder` is where the reader finds the code. */
export function batchesOfCases(topic: Topic, all: readonly Case[], budget: number, folder: string): Batch[] {
  const [chosen = []] = inRuns(all, textOfCase, budget);
  // Neighbours explain each other, so statements are read in the order of their file.
  const paths = [...new Set(chosen.map(({ items }) => items[0]?.path))];
  const rankOf = ({ items }: Case) => paths.indexOf(items[0]?.path);
  const ordered =
    topic === 'truth'
      ? chosen.toSorted((a, b) => rankOf(a) - rankOf(b) || lineOfCase(a) - lineOfCase(b))
      : chosen;
  return inRuns(ordered, textOfCase, BATCH_TOKENS[topic]).map((cases) => ({
    topic,
    brief: briefOf(
      topic,
      folder,
      `## The texts, each after its id\n\n${cases.map((each, at) => textOfCase(each, topic === 'truth' ? cases[at - 1] : undefined)).join('')}`,
    ),
    cases,
    messages: [],
  }));
}

const textOfMessage = ({ id, reply, text }: TypedMessage): string =>
  `${id}\n${reply && `The agent had ended with:\n> ${visibleLine(reply)}\nThe person:\n`}${visible(text).replace(/^/gm, '> ')}\n\n`;

export function batchesOfMessages(
  all: readonly TypedMessage[],
  rules: readonly Knowledge[],
  budget: number,
): Batch[] {
  const [chosen = []] = inRuns(all, textOfMessage, budget);
  const lineOf = ({ id, body }: Knowledge) => `> ${visibleLine(`${id}: ${excerpt(body, 140)}`)}\n`;
  const [listed = []] = inRuns(rules, lineOf, RULE_LIST_TOKENS);
  const known =
    listed.length > 0 ? `## Rules that agents get already\n\n${listed.map(lineOf).join('')}\n` : '';
  const ordered = chosen.toSorted((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
  return inRuns(ordered, textOfMessage, BATCH_TOKENS.conversations).map((messages) => ({
    topic: 'conversations',
    brief: briefOf(
      'conversations',
      '',
      `${known}## The messages, each after its id\n\n${messages.map(textOfMessage).join('')}`,
    ),
    cases: [],
    messages,
  }));
}
