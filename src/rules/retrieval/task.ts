import { lazy } from '../../lib/base/memo.ts';
import { GENERIC_WORDS } from '../scoring/cues.ts';
import { isStopWordOf, type Language, languageOf } from '../search/languages.ts';
import { STOP_WORDS, termsOf, tokensOf, wordSet } from '../search/terms.ts';

export const MAX_TASK_LENGTH = 20_000;

/** Words that only steer a conversation. */
const chatter = lazy(
  () =>
    new Set([
      ...termsOf(`ok okay yes yeah yep yup sure nope thanks thank thx ty cheers please sorry hi hello hey bye morning good great nice cool
    fine perfect awesome excellent right correct exactly sounds looks lgtm done go ahead continue proceed carry keep going next
    wait stop hold try works worked hmm oh well got makes sense mind nevermind today tomorrow lot
    danke bitte weiter merci oui gracias vale obrigado grazie`),
      // Already terms. Tokenizing other scripts would need a slow pattern.
      ...wordSet('спасибо хорошо продолжаи 谢谢 好的 继续'),
    ]),
);

/** Words that any task might use. A small store's frequencies cannot show that they are common. */
const everyday = lazy(
  () =>
    new Set([
      ...chatter(),
      ...termsOf([...GENERIC_WORDS].join(' ')),
      ...termsOf(`want like show tell find give let see seem know set put call start create build implement fix update remove
    new old first last two one many file line page app feature support explain something anything`),
    ]),
);

export const isEveryday = (term: string): boolean => everyday().has(term) || /^\d+$/.test(term);

/** Hosts report a finished background task to the agent as a prompt, which opens with a label that says so. */
const NOTIFICATION = /^\s*(?:<[\w-]+[-_]notification>|\[SYSTEM NOTIFICATION\b)/;

/** Returns a task's words without foreign stop words. If its language is unclear, all of `spoken` apply. */
export function wordsOfTask(task: string, spoken: Iterable<Language> = []): string[] {
  const words = tokensOf(task.slice(0, MAX_TASK_LENGTH));
  const language = languageOf(task);
  const isEnglish = words.some((word) => STOP_WORDS.has(word.toLowerCase()));
  const languages = language ? [language] : isEnglish ? [] : [...spoken];
  return words.filter((word) => !languages.some((each) => isStopWordOf(each, word)));
}

/** Whether a prompt is only small talk or a notification. */
export const isChatter = (task: string): boolean =>
  NOTIFICATION.test(task) ||
  wordsOfTask(task).every((word) => termsOf(word).every((term) => chatter().has(term)));

/** Whether a prompt is a search of one or two words. */
export const isQuery = (task: string): boolean =>
  task.length < 80 && tokensOf(task).length <= 2 && !isChatter(task);
