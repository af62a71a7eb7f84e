// Reads a check out of a lesson's wording. It only fills in a form, which a person then tries.

import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { CheckForm } from './form.ts';
import { BLANK_FORM } from './form.ts';

const FORBIDDING =
  /\b(?:never|do not|don['’]t|must not|avoid|stop|no more|instead of|rather than)\b((?:(?!\b(?:without|unless|before|after|when|until|forget|skip|omit|remove|drop|edit|modify|change|touch|delete|commit)\b)[^`]){0,40})`([^`]+)`(.{0,12})/gi;
const REQUIRING =
  /\b(?:must|always|should)\s+(?:\w+\s+)?(?:contain|include|start with|begin with|have|set|pass|declare|import|call|use|add)\b[^`]{0,30}`([^`]+)`/i;
const RUNNING =
  /\b(?:always|must|before)\b.*?`((?:go|pytest|npm|make)\b[^`]*)`|`((?:go|pytest|npm|make)\b[^`]*)`.*\b(?:must pass|before)\b/i;
const PLACE =
  /\b(?:in|under|inside|within|from|every|each|all)\s+(?:the\s+|files?\s+(?:in|under|matching)\s+)?`?((?:[\w.*@-]+\/)+[\w.*@-]*|\*\.\w+)/gi;

function globsIn(sentence: string): string {
  const places = [...sentence.matchAll(PLACE)].map(([, place = '']) =>
    place
      .replace(/\.$/, '')
      .replace(/^\.\//, '')
      .replace(/\*\*\/?\*?/g, '*'),
  );
  return [
    ...new Set(places.map((place) => (/[*.][^/]*$/.test(place) ? place : place.replace(/\/?$/, '/*')))),
  ].join(', ');
}

/** A call is found whatever its arguments. */
const asPattern = (code: string): string => code.replace(/\((?:\.\.\.|…)?\)$/, '(');

function suggestIn(sentence: string): Partial<CheckForm> | null {
  // A scope cannot say "everywhere but".
  if (/\b(?:except|outside|other than|only in)\b/i.test(sentence)) return null;
  const globs = globsIn(sentence);
  const [forbidden] = [...sentence.matchAll(FORBIDDING)].filter(
    ([, lead = '', , after = '']) =>
      !/\b(?:in|under|inside)\s*$/i.test(lead) && !/^\s*(?:without|unless)\b/i.test(after),
  );
  if (forbidden?.[2]) return { kind: 'forbid', pattern: asPattern(forbidden[2]), globs };
  const [, always, mustPass] = RUNNING.exec(sentence) ?? [];
  // A check runs on every commit, so only a command that checks is suggested.
  if (/test|lint|check|vet|build|verify/.test(always ?? mustPass ?? ''))
    return { kind: 'command', command: always ?? mustPass };
  const required = REQUIRING.exec(sentence)?.[1];
  // Without a place, every file in the repository would have to hold it.
  return required && globs ? { kind: 'require', pattern: asPattern(required), globs } : null;
}

export function suggestForm({ title, body }: Pick<Knowledge, 'title' | 'body'>): CheckForm {
  const text = maskSecrets(essenceOf(body.slice(0, 20_000))).replace(/```[\s\S]*?```/g, '\n\n');
  const sentences = text.split(/(?<=[.!?])\s+(?=[A-Z`])|\n(?=\s*(?:\n|[-*#]))/).map((sentence) =>
    sentence
      .replace(/\s+/g, ' ')
      .replace(/(?<=^| )[\w.]+\(\)(?=[ ,.]|$)(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)/g, '`$&`')
      .trim(),
  );
  const form = { ...BLANK_FORM, title: excerpt(title, 160) };
  for (const sentence of sentences.filter(({ length }) => length < 1000)) {
    const suggested = suggestIn(sentence);
    if (suggested) return { ...form, ...suggested, message: excerpt(sentence.replace(/^[-*#]+ /, ''), 200) };
  }
  return form;
}
