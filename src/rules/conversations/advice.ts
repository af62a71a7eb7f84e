// Words a recurring failure as a sentence for an agent. It quotes commands, and never what a tool printed.

import { escapeRegex } from '../../lib/base/literal.ts';
import type { Failure } from '../../model/conversations/digest.ts';
import { failedCommandOf, isOfOneOccasion } from './command-lines.ts';
import { type FailureGroup, placeOf, wrapperOf } from './failures.ts';

const code = (text: string): string => `\`${text.replaceAll('`', "'")}\``;

const PATTERN_ADVICE: Record<string, string> = {
  '[': 'Quote each argument that has brackets, as in `"app/[id]/page.tsx"` or `".[dev]"`, because zsh takes it for a pattern and stops with "no matches found".',
  '?': 'Quote each argument that has a `?`, as in `"items?page=2"`, because zsh takes it for a pattern and stops with "no matches found".',
  '*': 'Quote a `*` that is meant for the program, as in `--include="*.ts"`, and use `find` for files that may not exist, because zsh stops at a pattern that matches nothing.',
};

const DENIALS: [words: string, reason: string][] = [
  ['publickey', 'the SSH key is refused here'],
  ['externally-managed', 'this Python is managed by the system'],
  ['configured to use', 'the project uses another package manager'],
];

const absenceOf = (program: string) => (program.includes('/') ? 'does not exist' : 'is not on the PATH');

function reasonOf({ cause, subject, error }: Failure): string {
  if (cause === 'program') return `${code(subject)} ${absenceOf(subject)}`;
  if (cause === 'denied')
    return DENIALS.find(([words]) => error.includes(words))?.[1] ?? 'that file is not executable';
  if (cause !== 'word') return 'that fails here';
  const noun = subject.startsWith('-')
    ? 'option'
    : /\b(?:target|script|task|recipe|field|module|file|service|feature|package|phase)\b/i.exec(error)?.[0];
  return `the ${noun?.toLowerCase() ?? 'command'} ${code(subject)} is unknown`;
}

/** A command with an unknown option, or an unknown field in an option's list, without its other options. */
function formWithOption(words: readonly string[], subject: string): string | undefined {
  const named = words.findIndex((word) => word.split(/[=,]/).includes(subject));
  const isField = words[named]?.includes(',') && words[named - 1]?.startsWith('--');
  if (named < 0 || !(isField || subject.startsWith('-'))) return undefined;
  const before = words.slice(0, isField ? named - 1 : named);
  const isDropped = (word = '') => isOfOneOccasion(word) || /^--[\w-]+=/.test(word);
  const kept = before.filter(
    (word, at) => !isDropped(word) && !(word.startsWith('-') && isOfOneOccasion(before[at + 1] ?? '')),
  );
  return [...kept, ...(isField ? [words[named - 1]] : []), subject].join(' ');
}

/** The command up to the word that the error names. */
export function failingFormOf(failure: Failure): string {
  const { subject } = failure;
  const command = failedCommandOf(failure);
  const words = command.source.split(' ');
  const named = words.findIndex((word) => subject !== '' && word.includes(subject));
  return formWithOption(command.words, subject) ?? words.slice(0, named < 0 ? 3 : named + 1).join(' ');
}

export const describeFailure = ({ failures: [first] }: FailureGroup): string =>
  first.cause === 'pattern'
    ? `The failure of an unquoted ${code(first.subject)}`
    : `The failure of ${code(failingFormOf(first))}`;

function sentenceFor(group: FailureGroup): string {
  const { failures, change } = group;
  const failure = change?.example ?? (failures.at(-1) as Failure);
  if (failure.cause === 'pattern') return PATTERN_ADVICE[failure.subject] ?? '';
  if (!change && failure.cause === 'program')
    return `Do not count on ${code(failure.subject)}, because it ${absenceOf(failure.subject)}.`;
  if (!change) return `Do not run ${code(failingFormOf(failure))}, because ${reasonOf(failure)}.`;
  const wrapper = failure.cause === 'word' && wrapperOf(group);
  // What follows the word that the error names is often about one occasion.
  const failing =
    change.conversations > 1 || failure.subject === '' ? change.failing : failingFormOf(failure);
  return `Run ${code(change.working)}, not ${code(failing)}, because ${wrapper ? `${code(wrapper)} does not know it` : reasonOf(failure)}.`;
}

export function adviceFor(group: FailureGroup): string {
  const [folder, other] = new Set(group.failures.map((each) => placeOf(each, group.change)));
  const sentence = sentenceFor(group);
  const saysWhere =
    group.change?.working.startsWith('cd ') ||
    new RegExp(` -[\\w-]+[ =]${escapeRegex(folder ?? '')}[ \`]`).test(sentence);
  return folder && other === undefined && !saysWhere
    ? `In ${code(folder)}, ${sentence.replace(/^./, (letter) => letter.toLowerCase())}`
    : sentence;
}
