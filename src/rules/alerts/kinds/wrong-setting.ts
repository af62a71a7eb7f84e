// A style that the formatter's or linter's config contradicts. The wordings are English.

import { posix } from 'node:path';
import { countsOf } from '../../../lib/base/groups.ts';
import { lazy, memoize, memoizeRecent } from '../../../lib/base/memo.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt } from '../../../model/grounding/git-history.ts';
import { manifestFormatOf, type StyleLanguage } from '../../../model/manifests/formats.ts';
import { assignmentsIn, type StyleSetting } from '../../../model/manifests/style-settings.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import type { Excerpt } from '../../grounding/excerpt.ts';
import { excuseFor, FORBIDDEN } from '../../grounding/excuses.ts';
import { changesOfKey, isBelow, manifestsFor } from '../../grounding/manifests.ts';
import type { Mention } from '../../grounding/mentions.ts';
import { linesIn, standsAlone } from '../../grounding/text-lines.ts';
import { isNegated } from '../../relations/claims.ts';
import { termsOf } from '../../search/terms.ts';
import type { AlertKind } from '../kind.ts';
import { inInstructions, NO_LONGER_TRUE } from '../occurrences.ts';

/** Each setting, how a config's value is put in words, and the wordings that state one. A wording's group is its value. */
const SETTINGS: Record<StyleSetting, { describe(value: string): string; stated?: RegExp }> = {
  quotes: { describe: (value) => `${value} quotes`, stated: /\b(single|double)[ -]quotes\b/dgi },
  semicolons: { describe: (value) => `semicolons ${value}`, stated: /\bsemi-?colons\b/dgi },
  trailingCommas: { describe: (value) => `trailing commas ${value}`, stated: /\btrailing commas?\b/dgi },
  indent: {
    describe: (value) => `indentation by ${value}`,
    stated:
      /(?<=\bindent\w*\b.{0,20})\b(tabs|spaces)\b|\b(tab|space)s?(?= (?:for )?indent)|(?<=\b\d[ -])(space)s?\b(?=\W*$|[,;)])|(?<=\buse )(tabs)(?=\W*$|[,;)])/dgi,
  },
  indentWidth: {
    describe: (value) => `an indent of ${value}`,
    stated:
      /(?<=\bindent\w*\b.{0,20})\b(\d)(?=[ -]spaces?\b)|\b(\d)(?=[ -]spaces?(?: (?:for )?indent|\W*$|[,;)]))/dgi,
  },
  lineWidth: {
    describe: (value) => `a line width of ${value}`,
    stated:
      /(?<=\b(?:line|print|column)[ -](?:length|width|limit)\b[^\d.,;]{0,16})\b(\d{2,3})\b|\b(\d{2,3})(?=[ -](?:char|col)\w*[ -](?:per |max(?:imum)? )?(?:line|width))|(?<=\b(?:lines|wrap)\b[^\d.,;]{0,20})\b(\d{2,3})(?=[ -](?:char|col))/dgi,
  },
  strict: {
    describe: (value) => `strict mode ${value}`,
    stated: /(?<=\btypescript\b.{0,8})\bstrict mode\b|\bstrict(?= typescript\b)/dgi,
  },
};

/** The words and the extensions by which each language is known. */
const LANGUAGES: Record<StyleLanguage, [words: RegExp, files: RegExp]> = {
  javascript: [
    /\b(?:javascript|typescript|js|ts|tsx|react|prettier|eslint|biome|frontend)\b/i,
    /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  ],
  python: [/\b(?:python|py|ruff|black|flake8|pylint|pep ?8)\b/i, /\.py$/],
  rust: [/\b(?:rust|rustfmt)\b/i, /\.rs$/],
  go: [/\bGo\b|\bgofmt\b|\bgolangci/, /\.go$/],
  swift: [/\bswift/i, /\.swift$/],
  c: [/\bC\+\+|\bclang/, /\.[ch](?:pp|c|xx)?$/],
};
const OTHER_CODE = /\.(?:java|kt|rb|php|cs|dart|exs?|scala|lua|sol)$/;
/** What has a style of its own, which these configs may not govern. */
const OTHER_SUBJECT =
  /\b(?:ya?ml|json\w*|toml|markdown|md|html|s?css|jsx|xml|sql|csv|shell|bash|makefiles?|commits?|subject|docstrings?|comments?|prose|docs|documentation|writing|output|attributes?|paths?|escap\w+|inside|within|java|kotlin|ruby|php|dart|solidity)\b/i;

const styleTerms = lazy(
  () =>
    new Set(
      termsOf(`code source project repo codebase file style convention format formatter linter string literal import
      statement function parameter argument multi multiline list object array line length width print limit max maximum
      column indent indentation size space tab quote semicolon trailing comma strict mode rule important note`),
    ),
);

/** Whether its label, its subject or its place is no code, as in "Error messages: …" and "… in user-facing copy". */
function hasOwnSubject({ source, text }: Statement): boolean {
  const [, label = '', rest = ''] = /^(?:([^:`]*):)?(.*)/.exec(source) ?? [];
  const clause = rest.split(/[,;.(]| [-–—] /).find((each) => each.includes(text)) ?? '';
  const subject = /^.*(?=\b(?:uses?|ha(?:s|ve)|must|should)\b)/.exec(clause)?.[0] ?? '';
  const place = /\bin .*/.exec(clause)?.[0] ?? '';
  return termsOf([label, subject, place].join(' ').replace(/`[^`]*`/g, '')).some(
    (term) => !/\d/.test(term) && !styleTerms().has(term),
  );
}

/** The language of three quarters of a folder's code, if there is one. */
const mainLanguageIn = memoize((codebase: Codebase) =>
  memoizeRecent((folder: string): string | null => {
    const languageOf = (path: string) =>
      Object.entries(LANGUAGES).find(([, [, files]]) => files.test(path))?.[0] ??
      (OTHER_CODE.test(path) ? 'other' : []);
    const languages = codebase
      .files()
      .filter((path) => isBelow(folder, path))
      .flatMap(languageOf);
    return (
      [...countsOf(languages, String)].find(([, files]) => files >= 0.75 * languages.length)?.[0] ?? null
    );
  }),
);

interface Statement extends Mention {
  setting: 'prose';
  style: StyleSetting;
  value: string;
  /** The whole line. */
  source: string;
}

function statementsOn(source: string): Pick<Statement, 'style' | 'value' | 'text' | 'offset'>[] {
  const quoted = assignmentsIn(source)
    .filter(({ from }) => source.slice(0, from).split('`').length % 2 === 0)
    .map(({ setting, value, from, valueAt: [, to] }) => ({
      style: setting,
      value,
      text: source.slice(from, to),
      offset: from,
    }));
  if (quoted.length > 0) return quoted;
  return Object.entries(SETTINGS).flatMap(([style, { stated }]) => {
    const found = (stated ? [...source.matchAll(stated)] : []).flatMap(({ 0: text, index, ...groups }) => {
      const before =
        source
          .slice(0, index)
          .split(/[,;.(]/)
          .at(-1) ?? '';
      const after = source.slice(index + text.length).split(/[,;.(]/, 1)[0] ?? '';
      const value = [1, 2, 3, 4]
        .map((group) => groups[group])
        .find(Boolean)
        ?.toLowerCase()
        .replace(/(?<=tab|space)$/, 's');
      const isOff =
        (isNegated(before) && !/\b(?:exceed|over|than)\s*$/.test(before)) ||
        (style !== 'lineWidth' && /\b(?:omit|instead of|over|rather than)\b/i.test(before)) ||
        /^\W*(?:are )?(?:no|none|off|never|omitted|not|disabled|optional)\b/i.test(after);
      // "Not single quotes" does not say which.
      if (value && isOff) return [];
      return { style: style as StyleSetting, value: value ?? (isOff ? 'off' : 'on'), text, offset: index };
    });
    // A label, as in "Semicolons: no semicolons", comes before what is said.
    const said = found.filter(
      ({ offset, text }) => found.length === 1 || !/^\**:/.test(source.slice(offset + text.length)),
    );
    return new Set(said.map(({ value }) => value)).size === 1 ? said.slice(-1) : [];
  });
}

function check(codebase: Codebase, excerpt: Excerpt, statement: Statement): Occurrence | null {
  const { style, value, text, offset, source } = statement;
  const folder = excerpt.folder ?? '';
  const subject = [source, ...(excerpt.headings ?? []).toReversed(), posix.basename(excerpt.path, '.md')];
  if (
    subject
      .slice(0, 2)
      .some((words) => OTHER_SUBJECT.test(words.replace(/[\w.]+\.(?:json|toml|ya?ml)\b/g, '')))
  )
    return null;
  const namesLanguage = Object.values(LANGUAGES).some(([words]) => words.test(source));
  if (!namesLanguage && hasOwnSubject(statement)) return null;
  const [language = mainLanguageIn(codebase)(folder)] = subject.flatMap((words) =>
    Object.entries(LANGUAGES).flatMap(([name, [pattern]]) => (pattern.test(words) ? name : [])),
  );
  const { related, own } = manifestsFor(codebase, folder);
  const configs = related.filter(
    ({ path, settings }) =>
      settings?.has(style) && (manifestFormatOf(path)?.language ?? language) === language,
  );
  const allows = (values = '') => values.split(',').includes(value);
  const config = configs.find((each) => own.includes(each));
  // A line that gives the config's number too only compares them.
  const numbers: string[] = source.match(/\d+/g) ?? [];
  if (
    !config ||
    numbers.includes(config.settings?.get(style) ?? '') ||
    configs.some(({ settings }) => allows(settings?.get(style)))
  )
    return null;
  // "No semicolons" and "no line over 80" are styles, though they read as forbidding.
  const excuse = excuseFor(excerpt, statement);
  if (excuse && !((value === 'off' || style === 'lineWidth') && excuse === FORBIDDEN)) return null;
  const change = changesOfKey(codebase, config.path, 'settings', style)[0];
  const wasRight = change && allows(change.before) && !excerpt.isWrittenAfter(offset, change.age);
  if (excerpt.isPortable && !wasRight) return null;
  const actual = config.settings?.get(style) ?? '';
  const commit = change && commitAt(codebase.history, change.age);
  const { describe } = SETTINGS[style];
  const isOneNumber =
    /^\d+$/.test(actual) && configs.every(({ settings }) => settings?.get(style) === actual);
  return {
    text,
    offset,
    line: excerpt.lineOf(statement.line),
    path: style,
    evidence: `it says ${describe(value)}, and ${config.path} has ${describe(actual.replaceAll(',', ' or '))}${commit === undefined ? '' : `, set${describeWhen(commit)}`}`,
    correction:
      isOneNumber && (wasRight || standsAlone(excerpt.text, statement))
        ? text.replace(/\d+$/, actual)
        : undefined,
    causes: commit === undefined ? [] : [commit?.hash ?? null],
  };
}

const MAY_STATE_STYLE = /quote|semi|comma\b|commas|indent|tab|space|line|col|width|strict/i;

export const WRONG_SETTING: AlertKind = {
  name: 'wrong-setting',
  occurrencesIn: inInstructions((codebase, excerpt) =>
    (MAY_STATE_STYLE.test(excerpt.text) ? linesIn(excerpt.text) : []).flatMap(
      ({ text: source, offset, line, isCode }) =>
        (isCode ? [] : statementsOn(source)).flatMap((found) => {
          const statement: Statement = {
            ...found,
            kind: 'name',
            setting: 'prose',
            path: found.style,
            offset: offset + found.offset,
            line,
            source,
          };
          return check(codebase, excerpt, statement) ?? [];
        }),
    ),
  ),
  overview: NO_LONGER_TRUE,
};
