// A check as a person fills it in, on screen or with options.

import { toList } from '../../lib/formats/lenient-fields.ts';
import { type Check, type Constraint, checkIn } from '../../model/constraints/constraint.ts';
import { detectorFaults, globSlips, PLACEHOLDER } from './detector.ts';
import { DETECTOR_KINDS, type DetectorField, detectorKindOf, kindNamed } from './detector-kinds.ts';

export interface CheckForm extends Record<DetectorField['key'], string> {
  title: string;
  /** The name of a detector kind. */
  kind: string;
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

export interface FormField {
  key: keyof CheckForm;
  label: string;
  hint: string;
}

const FILE_FIELDS: FormField[] = [
  { key: 'globs', label: 'In paths', hint: 'globs, as in src/*.py, lib/*; * crosses folders' },
  { key: 'languages', label: 'Languages', hint: 'any, or such as python, typescript' },
];

export function fieldsOf(form: CheckForm): FormField[] {
  const { fields, command } = kindNamed(form.kind);
  return [
    { key: 'title', label: 'Title', hint: 'what the rule is' },
    { key: 'kind', label: 'Kind', hint: '' },
    ...fields,
    ...(command ? [] : FILE_FIELDS),
    { key: 'issueTypes', label: 'Task types', hint: 'any, or such as bug, feature' },
    { key: 'message', label: 'Message', hint: 'what to do instead' },
  ];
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
    kind: (detectorKindOf(detector) ?? DETECTOR_KINDS[0]).name,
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

export function checkOf(form: CheckForm): Check {
  const { message, globs, languages, issueTypes } = form;
  const { stored, fields, command } = kindNamed(form.kind);
  const filled = Object.fromEntries(
    fields.map(({ key, isExact }) => [key, isExact ? form[key] : form[key].trim()]),
  );
  // A comma within braces or brackets belongs to its glob.
  const files = !command && {
    path_globs: toList(globs.split(/,(?![^{[]*[}\]])/)),
    languages: toList(languages.toLowerCase()),
  };
  return checkIn({
    applies_to: withoutBlanks({ scope: 'files', ...files, issue_types: toList(issueTypes.toLowerCase()) }),
    detector: withoutBlanks({ ...stored, ...filled, message: message.trim() }),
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
