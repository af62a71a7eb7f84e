// The five dimensions of a text, each with the evidence for its value. Mechanical: no model, nothing fitted.

import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import { type Dimension, perDimension, type Rubric } from '../../model/lessons/score.ts';
import { CUES } from './cues.ts';
import { type Details, detailsIn } from './details.ts';
import { flawOf } from './form.ts';

interface Judgement {
  value: number;
  evidence: string;
  /** What would raise it. */
  hint: string;
}

export type Assessment = Record<Dimension, Judgement>;

/** What is known about a text besides its words. */
export interface Circumstances {
  testsPassed?: boolean | null;
  closest?: { title: string; similarity: number } | null;
}

const READ_CHARACTERS = 6000;
/** A text that is no lesson keeps this fraction of each dimension. */
const FLAWED = 0.55;
/** The value for a text in a language that the cues do not cover: high enough that its language alone never discards it. */
const UNREAD = 0.65;
export const NEAR_COPY = 0.6;

/** A reason for a dimension's value: what it adds, its evidence if present, and the hint if not. */
type Part = [points: number, evidence: string | false | undefined, hint?: string];

function sum(base: number, none: string, parts: Part[]): Judgement {
  const present = parts.filter(([, evidence]) => evidence);
  return {
    value: present.reduce((value, [points]) => value + points, base),
    evidence: present.map(([, evidence]) => evidence).join(', ') || none,
    hint: parts.find(([points, evidence, hint]) => hint && points > 0 === !evidence)?.[2] ?? '',
  };
}

const quoted = (words: string | undefined) => words && `"${excerpt(words, 28)}"`;
const first = (pattern: RegExp, text: string) => {
  const match = pattern.exec(text);
  return match?.[1] ?? match?.[0];
};
const distinct = (pattern: RegExp, text: string) => [...new Set(text.toLowerCase().match(pattern))];

function specificity({ named, particular }: Details): Judgement {
  const points = [0, 0.25, 0.38, 0.46][named.length] ?? 0.5;
  const names = named.slice(0, 3).map((name) => excerpt(name.replaceAll('`', ''), 30));
  return {
    value: 0.2 + Math.min(0.35, 0.05 * particular) + points,
    evidence: names.join(', ') || (particular >= 6 ? 'particular, but names nothing' : 'generalities'),
    hint: named.length < 3 ? 'name the file, command, version or value' : '',
  };
}

function actionability(text: string, instruction: string | undefined): Judgement {
  return sum(0.2, 'nothing to do', [
    [0.55, quoted(instruction), 'say what to do, as an instruction'],
    [0.3, !instruction && CUES.behaviour.test(text) && 'says what to expect'],
    [0.2, CUES.steps.test(text) && 'a command or steps', 'give the command or the steps'],
    [0.15, CUES.alternative.test(text) && 'names the alternative', 'say what it replaces'],
  ]);
}

function novelty(text: string, details: Details, { closest }: Circumstances): Judgement {
  const [turn, another] = distinct(CUES.surprise, text);
  const copied = closest && closest.similarity >= NEAR_COPY ? closest : null;
  return sum(0.5, 'nothing surprising', [
    [
      -0.2 - 0.75 * ((copied?.similarity ?? NEAR_COPY) - NEAR_COPY),
      copied ? `close to ${quoted(copied.title)}` : false,
      'say how it differs',
    ],
    [-0.25, details.commonplace >= 0.45 && 'common knowledge', 'say what is special about this project'],
    [0.2, quoted(turn), 'say what one would wrongly expect'],
    [0.1, quoted(another)],
  ]);
}

function context(text: string): Judgement {
  const found = sum(0.25, 'no when, where or why', [
    [0.45, CUES.why.test(text) && 'why', 'say why: what goes wrong otherwise'],
    [0.2, CUES.when.test(text) && 'when', 'say when it applies'],
    [0.1, CUES.where.test(text) && 'where', 'say where it applies'],
  ]);
  return found.value > 0.25 ? { ...found, evidence: `says ${found.evidence}` } : found;
}

function confidence(text: string, { testsPassed }: Circumstances): Judgement {
  const hedges = distinct(CUES.hedge, text).slice(0, 2);
  return sum(0.5, 'no evidence cited', [
    [
      -0.2 * hedges.length,
      hedges.length > 0 && `hedged: ${hedges.map(quoted).join(', ')}`,
      'check it, and drop the hedge',
    ],
    [0.15, quoted(first(CUES.observed, text)), 'say what was observed'],
    [0.15, quoted(first(CUES.measured, text)), 'give a measurement'],
    [0.2, testsPassed === true && 'tests passed'],
    [-0.2, testsPassed === false && 'tests failed'],
  ]);
}

/** Some tools store text with its line breaks still escaped. */
const unescaped = (text: string) =>
  text.includes('\n') || text.split('\\n').length < 4 ? text : text.replaceAll('\\n', '\n');

const instructionIn = (text: string) =>
  [CUES.order, CUES.otherOrder, CUES.obligation, CUES.remedy].map((cue) => first(cue, text)).find(Boolean);

/** Whether the text has the form of a lesson, however good or bad. */
export function isLesson(source: string): boolean {
  const text = source.slice(0, READ_CHARACTERS);
  const flaw = flawOf(text, detailsIn(text), instructionIn(text) !== undefined);
  // "Never deploy on Fridays" scores badly, but it is advice all the same.
  return (
    flaw === null || ((flaw === 'a fragment' || flaw === 'a platitude') && instructionIn(text) !== undefined)
  );
}

export function assess(body: string, circumstances: Circumstances = {}): Assessment {
  const whole = essenceOf(
    maskSecrets(unescaped(body.slice(0, 2 * READ_CHARACTERS).replaceAll('\u00a0', ' '))),
  );
  // Cut at a paragraph or a word, so that our own cut is not taken for the author's.
  const text =
    whole.length > READ_CHARACTERS
      ? `${whole
          .slice(0, READ_CHARACTERS)
          .replace(/```(?![\s\S]*```)[\s\S]*$/, '')
          .replaceAll('```', '`')}.`
      : whole;
  const details = detailsIn(text);
  const instruction = instructionIn(text);
  const judgements: Assessment = {
    specificity: specificity(details),
    actionability: actionability(text, instruction),
    novelty: novelty(text, details, circumstances),
    context: context(text),
    confidence: confidence(text, circumstances),
  };
  if (!details.isEnglish) {
    for (const dimension of ['actionability', 'context'] as const) {
      if (judgements[dimension].value < UNREAD)
        judgements[dimension] = { value: UNREAD, evidence: 'not English, so not judged', hint: '' };
    }
  }
  const flaw = flawOf(text, details, instruction !== undefined);
  return perDimension((dimension) => {
    const { value, evidence, hint } = judgements[dimension];
    const bounded = Math.max(0, Math.min(1, value)) * (flaw ? FLAWED : 1);
    const explained = flaw
      ? { evidence: `${flaw}; ${evidence}`, hint: 'state a rule that holds beyond one session' }
      : { evidence, hint };
    return { value: Math.round(bounded * 100) / 100, ...explained };
  });
}

export const rubricOf = (assessment: Assessment): Rubric =>
  perDimension((dimension) => assessment[dimension].value);
