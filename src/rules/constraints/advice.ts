// Suggests a constraint's form from a lesson: its detector, title and message.

import { isForbidding } from '../../lib/markdown/rules.ts';
import { titleOf, withoutLeadingHeading } from '../../lib/markdown/title.ts';
import { excerpt } from '../../lib/text/words.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { detectorKindOf } from '../detectors/detector-kinds.ts';
import { scopeTest } from '../detectors/enforcement.ts';
import { hasMatch } from '../detectors/patterns.ts';
import { extractLessons } from '../notes/extraction.ts';
import { BLANK_FORM, type CheckForm, checkOf, globsIn, PARTS } from './form.ts';
import { type RuleText, type SuggestedCheck, sentencesIn, suggestionIn } from './suggestion.ts';

const MAX_MESSAGE_LENGTH = 300;

const toProse = (text: string) =>
  sentencesIn(withoutLeadingHeading(text))
    .join(' ')
    .replace(/\*\*(.+?)\*\*/g, '$1');

/** Returns a test for whether a text mentions the form's pattern or command. */
function mentionTest(form: CheckForm): (text: string) => boolean {
  const { detector } = checkOf(form);
  if (!detector || detectorKindOf(detector)?.fault(detector)) return () => false;
  // Prose has only the name from a call, glob or regular expression, so use the longest word.
  const [name] =
    (detector.command || detector.pattern)
      .replace(/\\./g, ' ')
      .match(/[\w@./-]{3,}/g)
      ?.sort((a, b) => b.length - a.length) ?? [];
  return (text) =>
    (detector.pattern !== '' && hasMatch(text, detector)) || (name !== undefined && text.includes(name));
}

/** Returns the lesson that the form is about if the text contains several, or else the whole text. */
export function relevantPart(item: RuleText, form: CheckForm): RuleText {
  const parts = extractLessons(item.body, 'one');
  const part = parts.length > 1 ? parts.map(({ text }) => text).find(mentionTest(form)) : undefined;
  return part ? { title: titleOf(part), body: part } : item;
}

/** Returns a title and message. The message is a short lesson in full, or the sentence with the pattern. */
export function wordingFor(item: RuleText, form: CheckForm): Pick<CheckForm, 'title' | 'message'> {
  const { title, body } = relevantPart(item, form);
  const whole = toProse(body);
  const isOneThought =
    whole.length <= MAX_MESSAGE_LENGTH && !/\n\s*(?:[-*#]|\d+\. )/.test(withoutLeadingHeading(body).trim());
  const sentence = isOneThought ? whole : sentencesIn(withoutLeadingHeading(body)).find(mentionTest(form));
  // Without a heading such as "Never do", a rule under it would say the opposite.
  const heading = isForbidding(item.headings) && item.headings?.at(-1);
  const lead = heading ? `${heading.replace(/^\P{L}+|:$/gu, '')}: ` : '';
  return {
    title: excerpt(lead + title, 160),
    message: excerpt(lead + (toProse(sentence ?? '') || title), MAX_MESSAGE_LENGTH),
  };
}

/** A rule that is about more than its check gives it the title and the message of one sentence. */
export function wordedForm(item: RuleText, found: SuggestedCheck | null): CheckForm {
  const form = { ...BLANK_FORM, ...found?.form };
  const sentences = found?.sentences ?? [];
  const isLater =
    isRule({ kind: 'lesson', ...item }) && sentences.length > 0 && sentences[0] !== sentencesIn(item.body)[0];
  const body = sentences.join(' ');
  return { ...form, ...wordingFor(isLater ? { title: titleOf(body), body } : item, form) };
}

/** `files` are the project's, where they are known. */
export const suggestForm = (item: RuleText, files: readonly string[] = []): CheckForm =>
  wordedForm(item, suggestionIn(item, files));

/** Excludes the rule's file, and others with such a rule, from the scope: a rule quotes what it forbids. */
export function excludeRuleFiles(form: CheckForm, item: Knowledge, { lessons }: Snapshot): CheckForm {
  if (form.kind !== 'forbid' || form.parts === PARTS.code || !isRule(item)) return form;
  const mentions = mentionTest(form);
  const quoting = lessons.filter((each) => each.scope === 'team' && isRule(each) && mentions(each.body));
  const paths = [...new Set([item, ...quoting].map(({ path }) => path))].filter(scopeTest(checkOf(form)));
  return { ...form, exclude: [...globsIn(form.exclude), ...paths].join(', ') };
}
