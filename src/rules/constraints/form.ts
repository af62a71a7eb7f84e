// The form in which a check is edited, on screen or through options.

import { toList } from '../../lib/formats/lenient-fields.ts';
import { assayOnlyRecord, type Check, parseCheck } from '../../model/constraints/check.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { detectorFaults, faultsForAo, globMistakes, PLACEHOLDER, runsAlways } from '../detectors/detector.ts';
import type { DetectorField } from '../detectors/detector-kinds.ts';
import { DETECTOR_KINDS, detectorKindOf, kindNamed } from '../detectors/detector-kinds.ts';
import { hasWildcards } from '../detectors/glob.ts';
import { languageNamed } from '../detectors/languages.ts';

export interface CheckForm extends Record<DetectorField['key'], string> {
  title: string;
  /** The name of a detector kind. */
  kind: string;
  /** These four are values of `SYNTAX`, `LINES`, `PARTS` and `STAGES`. */
  syntax: string;
  lines: string;
  parts: string;
  stages: string;
  /** Says what a suggested regular expression matches. The user cannot edit it, and it is cleared when the pattern changes. */
  inWords: string;
  exclude: string;
  globs: string;
  languages: string;
  issueTypes: string;
  message: string;
}

export const SYNTAX = { exact: 'exact text', regex: 'regular expression' };
export const LINES = { all: 'whole files', added: 'added lines only' };
export const PARTS = { all: 'any text', code: 'whole names in code' };
export const STAGES = { all: 'edits and commits', edits: "agents' edits only" };

export const BLANK_FORM: CheckForm = {
  title: '',
  kind: 'forbid',
  pattern: '',
  syntax: SYNTAX.exact,
  lines: LINES.all,
  parts: PARTS.all,
  stages: STAGES.all,
  inWords: '',
  allow: '',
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
  hint?: string;
  /** Set for a select field. */
  choices?: string[];
  isList?: boolean;
}

const SEARCH_FIELDS: FormField[] = [
  { key: 'syntax', label: 'As', choices: Object.values(SYNTAX) },
  { key: 'lines', label: 'Search', choices: Object.values(LINES) },
];

const SCOPE_FIELDS: FormField[] = [
  { key: 'globs', label: 'In paths', hint: 'globs, as in src/*.py, lib/*; * crosses folders' },
  { key: 'exclude', label: 'Except', hint: 'globs, as in *.test.ts, docs/*' },
  { key: 'languages', label: 'Languages', hint: 'any, or such as python, rust' },
  { key: 'issueTypes', label: 'Task types', hint: 'any, or such as bug, feature' },
];

const FIELDS_OF_KIND: Record<string, FormField[]> = {
  forbid: [{ key: 'parts', label: 'Match', choices: Object.values(PARTS) }],
  protect: [{ key: 'stages', label: 'Stop', choices: Object.values(STAGES) }],
};

export function fieldsOf(form: CheckForm): FormField[] {
  const { name, fields, inText, isForShell } = kindNamed(form.kind);
  return [
    { key: 'title', label: 'Title', hint: 'what the rule is' },
    { key: 'kind', label: 'Kind', choices: DETECTOR_KINDS.map(({ name }) => name) },
    ...fields,
    ...(inText ? SEARCH_FIELDS : []),
    ...(FIELDS_OF_KIND[name] ?? []),
    ...(isForShell ? [] : SCOPE_FIELDS),
    { key: 'message', label: 'Message', hint: 'what to do instead' },
  ];
}

/** The form without the values that its kind has no field for. */
const inUse = (form: CheckForm): CheckForm => ({
  ...BLANK_FORM,
  ...Object.fromEntries(fieldsOf(form).map(({ key }) => [key, form[key]])),
});

export function formOf(constraint: Constraint): CheckForm {
  const { title, detector, appliesTo } = constraint;
  const { pattern = '', companion = '', exclude = '', command = '', message = '' } = detector ?? {};
  const { name: kind } = detectorKindOf(detector) ?? DETECTOR_KINDS[0];
  const scope = runsAlways(constraint) ? null : appliesTo;
  const joined = (list: readonly string[] = []) => list.join(', ');
  return {
    title,
    kind,
    // A placeholder's message only says that it is one.
    ...(pattern.includes(PLACEHOLDER) ? { pattern: '', message: '' } : { pattern, message }),
    syntax: detector?.regex ? SYNTAX.regex : SYNTAX.exact,
    lines: detector?.added_only ? LINES.added : LINES.all,
    parts: detector?.in_code ? PARTS.code : PARTS.all,
    stages: detector?.edits_only ? STAGES.edits : STAGES.all,
    inWords: detector?.in_words ?? '',
    allow: kind === 'pair' ? '' : exclude,
    companion,
    command,
    exclude: (kind === 'pair' && exclude) || joined(scope?.except),
    globs: joined(scope?.path_globs),
    languages: joined(scope?.languages),
    issueTypes: joined(appliesTo?.issue_types),
  };
}

const withoutBlanks = (fields: Record<string, string | string[] | boolean>) =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value === true || (value && value.length > 0)),
  );

/** Splits a list of globs at the commas outside braces and brackets. */
export const globsIn = (text: string): string[] => toList(text.split(/,(?![^{[]*[}\]])/));

/** Converts a form to a check, in the format that `ao` enforces too unless that would change its meaning. */
export function checkOf(given: CheckForm): Check {
  const form = inUse(given);
  const { name, stored, fields, command } = kindNamed(form.kind);
  const { allow = '', ...filled } = Object.fromEntries(
    fields.map(({ key, isExact }) => [key, isExact ? form[key] : form[key].trim()]),
  );
  const exclusions = globsIn(form.exclude);
  // `ao` knows one exclusion, and only for a pair.
  const exclude = name === 'pair' && exclusions.length === 1 ? exclusions.splice(0).join() : allow;
  const scope = withoutBlanks({
    path_globs: globsIn(form.globs),
    languages: toList(form.languages.toLowerCase()).map(languageNamed),
    except: exclusions,
  });
  const search = withoutBlanks({
    regex: form.syntax === SYNTAX.regex,
    added_only: form.lines === LINES.added,
    in_words: form.syntax === SYNTAX.regex && given.inWords,
    in_code: form.parts === PARTS.code,
    edits_only: form.stages === STAGES.edits,
  });
  const record = {
    applies_to: withoutBlanks({
      scope: 'files',
      ...scope,
      issue_types: toList(form.issueTypes.toLowerCase()),
    }),
    detector: withoutBlanks({ ...stored, ...filled, exclude, ...search, message: form.message.trim() }),
  };
  const shared = parseCheck(record);
  const assayOnly = [
    Object.keys(search).length > 0,
    exclusions.length > 0,
    command !== undefined && Object.keys(scope).length > 0,
    hasWildcards(filled.companion ?? ''),
    faultsForAo(shared).length > 0,
  ];
  return assayOnly.includes(true) ? parseCheck(assayOnlyRecord(record)) : shared;
}

export const withFields = (form: CheckForm, fields: Partial<CheckForm>): CheckForm => ({
  ...form,
  ...(fields.pattern !== undefined && { inWords: '' }),
  ...fields,
});

export function formFaults(form: CheckForm): string[] {
  const check = checkOf(form);
  return [
    ...(form.title.trim() === '' ? ['it has no title'] : []),
    ...detectorFaults(check),
    ...globMistakes(check),
  ];
}
