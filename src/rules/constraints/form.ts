// A check as a person fills it in, on screen or with options.

import { toList } from '../../lib/formats/lenient-fields.ts';
import type { Check, Constraint } from '../../model/constraints/constraint.ts';
import { checkIn } from '../../model/constraints/constraint.ts';
import type { CHECK_KINDS } from '../../model/vocabulary.ts';
import { detectorFaults, globSlips, PLACEHOLDER } from './detector.ts';

export interface CheckForm {
  title: string;
  kind: (typeof CHECK_KINDS)[number];
  pattern: string;
  companion: string;
  exclude: string;
  command: string;
  globs: string;
  languages: string;
  issueTypes: string;
  message: string;
}

export const BLANK_FORM: CheckForm = {
  title: '',
  kind: 'forbid',
  pattern: '',
  companion: '',
  exclude: '',
  command: '',
  globs: '',
  languages: '',
  issueTypes: '',
  message: '',
};

export const FIELD_LABELS: Record<keyof CheckForm, string> = {
  title: 'Title',
  kind: 'Kind',
  pattern: 'Text',
  companion: 'Companion',
  exclude: 'Except',
  command: 'Command',
  globs: 'In paths',
  languages: 'Languages',
  issueTypes: 'Task types',
  message: 'Message',
};

export const FIELD_HINTS: Record<keyof CheckForm, string> = {
  title: 'what the rule is',
  kind: '',
  pattern: 'exact text, not a regular expression',
  companion: '{dir}/{basename}.test{ext}',
  exclude: 'a glob, or nothing',
  command: 'go, pytest, npm or make, run without a shell',
  globs: 'globs such as src/*.py, with commas between; * crosses folders',
  languages: 'any, or such as python, typescript',
  issueTypes: 'any, or such as bug, feature',
  message: 'what to do instead',
};

export function fieldsOf({ kind }: CheckForm): (keyof CheckForm)[] {
  if (kind === 'command') return ['title', 'kind', 'command', 'issueTypes', 'message'];
  return [
    'title',
    'kind',
    'pattern',
    ...(kind === 'pair' ? (['exclude', 'companion'] as const) : []),
    'globs',
    'languages',
    'issueTypes',
    'message',
  ];
}

export function kindOf({ detector }: Check): CheckForm['kind'] {
  if (detector?.kind === 'paired_files') return 'pair';
  if (detector?.kind === 'restricted_command') return 'command';
  return detector?.kind === 'content_pattern' && detector.mode !== 'must_not_contain' ? 'require' : 'forbid';
}

export function formOf(constraint: Constraint): CheckForm {
  const { title, detector, appliesTo } = constraint;
  const { pattern = '', companion = '', exclude = '', command = '', message = '' } = detector ?? {};
  const [globs = '', languages = '', issueTypes = ''] = [
    appliesTo?.path_globs,
    appliesTo?.languages,
    appliesTo?.issue_types,
  ].map((list) => list?.join(', '));
  return {
    title,
    kind: kindOf(constraint),
    // A placeholder's message only says that it is one.
    ...(pattern.includes(PLACEHOLDER) ? { pattern: '', message: '' } : { pattern, message }),
    companion,
    exclude,
    command,
    globs,
    languages,
    issueTypes,
  };
}

const withoutBlanks = (fields: Record<string, string | string[]>) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value.length > 0));

export function checkOf({
  kind,
  pattern,
  companion,
  exclude,
  command,
  message,
  globs,
  languages,
  issueTypes,
}: CheckForm): Check {
  const detectors = {
    forbid: { kind: 'content_pattern', mode: 'must_not_contain', pattern },
    require: { kind: 'content_pattern', mode: 'must_contain', pattern },
    pair: {
      kind: 'paired_files',
      pattern: pattern.trim(),
      exclude: exclude.trim(),
      companion: companion.trim(),
    },
    command: { kind: 'restricted_command', command: command.trim() },
  };
  // A comma within braces or brackets belongs to its glob.
  const files = kind !== 'command' && {
    path_globs: toList(globs.split(/,(?![^{[]*[}\]])/)),
    languages: toList(languages.toLowerCase()),
  };
  return checkIn({
    applies_to: withoutBlanks({ scope: 'files', ...files, issue_types: toList(issueTypes.toLowerCase()) }),
    detector: withoutBlanks({ ...detectors[kind], message: message.trim() }),
  });
}

export function formFaults(form: CheckForm): string[] {
  const check = checkOf(form);
  return [
    ...(form.title.trim() === '' ? ['it has no title'] : []),
    ...detectorFaults(check),
    ...globSlips(check),
  ];
}
