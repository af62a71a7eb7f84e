// A version of a dependency or runtime that the manifest contradicts.

import intersects from 'semver/ranges/intersects.js';
import minVersion from 'semver/ranges/min-version.js';
import validRange from 'semver/ranges/valid.js';
import { memoize } from '../../../lib/base/memo.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt } from '../../../model/grounding/git-history.ts';
import type { Lesson } from '../../../model/lessons/lesson.ts';
import { manifestFormatOf } from '../../../model/manifests/formats.ts';
import { lessonsAt } from '../../../snapshot/indexes.ts';
import type { Knowledge, Snapshot } from '../../../snapshot/snapshot.ts';
import { type Dependency, dependenciesFor, spellingOf } from '../../grounding/dependencies.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import type { Excerpt } from '../../grounding/excerpt.ts';
import { excuseFor } from '../../grounding/excuses.ts';
import { changesOfKey } from '../../grounding/manifests.ts';
import type { Mention } from '../../grounding/mentions.ts';
import { linesIn } from '../../grounding/text-lines.ts';
import { wordSet } from '../../search/terms.ts';
import type { AlertKind } from '../kind.ts';
import { inInstructions, NO_LONGER_TRUE } from '../occurrences.ts';

/** A name and its version, as in "React 18", "`zod` >= 3.22" and "| Go | 1.21+ |". */
const STATED =
  /(?<![\w./@-])(?<name>[A-Za-z@][\w./@-]*?(?: (?:CSS|Native|Router|Query|Toolkit))?)(?<gap>@|[*`_]*(?: ?[:|(=-]| is)?[*`_ ]+[(`*]*(?:[Vv]ersion:?[* ]+)?)(?<sign>>= ?|≥ ?|[\^~]|v)?(?<version>\d{1,4}(?:\.\d+){0,2})(?<open>(?:\.x)?\+| or (?:later|newer|higher|above))?(?![\w%/–-](?<!\.x)|\.\d|,\d)/dg;
/** These set a version in time, or among others, and do not say which one the project has. */
const RELATIVE_BEFORE =
  /\b(?:since|from|before|after|until|in|of|(?<!(?:built|based|are|is|runs?|still) )on|(?<!(?:pinned|locked) )to|than|vs|versus|unlike|pre|if|when|for|under|below|support\w*|upgrad\w+|migrat\w+|older|newer|against|compatib\w+)\b(?:\W+\w+){0,1}\W*$/i;
const RELATIVE_AFTER =
  /^\W*(?:(?:and|or|to|through|,|→|->) *v?\d|(?:and|or) (?:below|earlier|older|lower)|introduc|add(?:ed|s)|changed|breaks|broke|has|syntax|features?|style|compat|support|migration|upgrade)/i;
const RUNTIMES = ['node', 'go', 'python', 'rust', 'ruby', 'php', 'dart'];

interface Statement extends Mention {
  name: string;
  version: string;
  /** `floor` is "18 or later", and `constraint` the same in a manifest's syntax. */
  form: 'exact' | 'floor' | 'constraint';
  versionOffset: number;
  /** The number could be a count, so it is a version only if the manifest once had it. */
  mayBeCount: boolean;
}

const namesManifest = (text: string): boolean => (text.match(/[\w.-]+/g) ?? []).some(manifestFormatOf);

function statementsIn({ text, headings }: Excerpt): Statement[] {
  // A row's last heading is the head of its table.
  const tableHead = headings?.at(-1) ?? '';
  return linesIn(text).flatMap(({ text: source, offset, line, isCode }) =>
    [...source.matchAll(STATED)].flatMap(({ 0: words, index, groups, indices }): Statement | [] => {
      const { name = '', gap = '', sign = '', version = '', open } = groups ?? {};
      const [before, after] = [source.slice(0, index), source.slice(index + words.length)];
      const form = open ? 'floor' : /[>≥]/.test(sign) ? 'constraint' : 'exact';
      // A bare number after a plain word is as likely a count, as in "next 3 steps".
      const looksLikeVersion =
        version.includes('.') ||
        sign !== '' ||
        gap === '@' ||
        (/^\*\*:|:\*\*/.test(gap) && /^ *(?:$|\()/.test(after)) ||
        (/[A-Z]/.test(name) && !/[:(=-]/.test(gap));
      const isBare = !version.includes('.') && sign === '' && gap !== '@' && !open;
      const isVersion = looksLikeVersion || (gap === ' ' && !/^ \p{L}/u.test(after));
      const mayBeCount =
        !looksLikeVersion ||
        (isBare && (/^ [a-z]+s\b/.test(after) || (gap.includes('|') && !/versi/i.test(tableHead))));
      // As in "use `match` (Python 3.10+)", which dates a feature. A line about the manifest gives the project's.
      const isAside = open !== undefined && /\([^)]*$/.test(before) && !namesManifest(before);
      if (
        isCode ||
        !isVersion ||
        !validRange(version) ||
        isAside ||
        RELATIVE_BEFORE.test(before) ||
        RELATIVE_AFTER.test(after)
      )
        return [];
      const versionOffset = offset + (indices?.groups?.version?.[0] ?? 0);
      return {
        kind: 'name',
        setting: 'prose',
        text: words,
        path: name,
        offset: offset + index,
        line,
        name,
        version,
        form,
        versionOffset,
        mayBeCount,
      };
    }),
  );
}

function isBorneOutBy({ version, form }: Statement, name: string, range = ''): boolean {
  if (!validRange(range)) return true;
  if (form === 'exact') return intersects(version, range);
  const lowest = minVersion(range);
  if (!lowest || !intersects(`>=${version}`, range)) return false;
  // "Go 1.21+" is wrong if 1.21 cannot build the project. A pin, as in `.nvmrc`, sets no such floor.
  if (RUNTIMES.includes(name)) return /^\d/.test(range) || intersects(version, range);
  return form === 'floor' || intersects(`^${version}`, range);
}

/** The change after which the manifest no longer bore the statement out. */
const breakOf = (codebase: Codebase, statement: Statement, { path, name }: Dependency) =>
  changesOfKey(codebase, path, 'versions', name).find(
    ({ before, after }) =>
      before &&
      validRange(before) &&
      isBorneOutBy(statement, name, before) &&
      !isBorneOutBy(statement, name, after),
  );

/** A client library is often named after its server or standard, whose versions are others. */
const NAMESAKE =
  /^(?:redis|valkey|postgres\w*|mysql|\w+db|sqlite\d?|elasticsearch|neo4j|kafka|docker|kubernetes|uuid|graphql|https?|oauth\d?|jwt|openapi|swagger|mcp|openai|anthropic|ollama|stripe|protobuf|grpc|yaml|toml|json|git|websockets?|markdown|ffmpeg)$/;
/** Without history, a version further off than this is more likely that of something else. */
const MAX_MAJORS_APART = 2;

/** The dependencies that a statement can mean. */
function dependenciesMeantBy(codebase: Codebase, folder: string, statement: Statement): Dependency[] {
  const all = dependenciesFor(codebase, folder);
  const spelling = spellingOf(statement.name);
  const byName = all.filter(({ name }) => spellingOf(name) === spelling);
  const byShortName = RUNTIMES.includes(spelling)
    ? []
    : all.filter(({ spellings }) => spellings.includes(spelling));
  // "SDK 0.7.1" means `swift-sdk` only if that once had this very version.
  const byLastWord = () =>
    all.filter(
      (each) =>
        statement.version.includes('.') &&
        each.name.toLowerCase().split(/[/-]/).at(-1) === spelling &&
        breakOf(codebase, statement, each)?.before?.includes(statement.version),
    );
  return [byName, byShortName].find(({ length }) => length > 0) ?? byLastWord();
}

function isPlainlyAbout({ name, range }: Dependency, statement: Statement): boolean {
  const distance = Math.abs((minVersion(range)?.major ?? 0) - Number.parseInt(statement.version, 10));
  return (
    RUNTIMES.includes(name) || (!NAMESAKE.test(spellingOf(statement.name)) && distance <= MAX_MAJORS_APART)
  );
}

const NEUTRAL_WORDS =
  wordSet(`a and as for in is on our the with required app application backend codebase frontend
  framework library project runtime server service site`);

/** Whether the rest of its line, or of its cell, only names other things. Any other word, or a link, may be true of the old version alone. */
function saysNoMore(text: string, { offset, text: words }: Statement): boolean {
  const [rest = ''] = text.slice(offset + words.length).split(/[\n|]/, 1);
  const plainWords = rest.match(/(?<![\p{L}\w.@/-])(?!v\d)[\p{Ll}\p{Lo}]+/gu) ?? [];
  return !/^(?:\]| [A-Z]| ?\(LTS)/.test(rest) && plainWords.every((word) => NEUTRAL_WORDS.has(word));
}

function check(codebase: Codebase, excerpt: Excerpt, statement: Statement): Occurrence | null {
  const { text, offset, version, versionOffset } = statement;
  const named = dependenciesMeantBy(codebase, excerpt.folder ?? '', statement);
  const first = named.find(({ isOwn }) => isOwn);
  if (
    !first ||
    named.some(({ name, range }) => isBorneOutBy(statement, name, range)) ||
    excuseFor(excerpt, statement)
  )
    return null;
  const change = breakOf(codebase, statement, first);
  const wasRight = change && !excerpt.isWrittenAfter(offset, change.age);
  if (
    !wasRight &&
    (excerpt.isPortable || statement.mayBeCount || !(change || isPlainlyAbout(first, statement)))
  )
    return null;
  const commit = change && commitAt(codebase.history, change.age);
  const lowest = new Set(
    named.map(({ range }) =>
      minVersion(range)?.version.split('.').slice(0, version.split('.').length).join('.'),
    ),
  );
  const at = versionOffset - offset;
  // In a sentence that was never right, it may be another thing's version.
  const isSure = wasRight && saysNoMore(excerpt.text, statement);
  return {
    text,
    offset,
    line: excerpt.lineOf(statement.line),
    path: first.name,
    evidence: `${statement.name} ${version}${statement.form === 'exact' ? '' : '+'}: ${first.path} has ${first.name} ${first.range}${commit === undefined ? '' : `, changed${describeWhen(commit)}`}`,
    correction:
      isSure && lowest.size === 1
        ? text.slice(0, at) + [...lowest][0] + text.slice(at + version.length)
        : undefined,
    causes: commit === undefined ? [] : [commit?.hash ?? null],
  };
}

const contradictedIn = inInstructions((codebase, excerpt) =>
  statementsIn(excerpt).flatMap((statement) => check(codebase, excerpt, statement) ?? []),
);

const shapeOf = memoize(({ body, headings }: Lesson) => `${headings} ${body.replace(/\d[\d.]*/g, '')}`);

/** Whether another rule of its section differs only in the version. Such a list does not say which one the project has. */
function isInListOfVersions(snapshot: Snapshot, item: Knowledge): boolean {
  return (
    item.kind === 'lesson' &&
    lessonsAt(snapshot, item.path).some(
      (other) => shapeOf(other) === shapeOf(item) && other.body !== item.body,
    )
  );
}

export const WRONG_VERSION: AlertKind = {
  name: 'wrong-version',
  occurrencesIn: (item, snapshot) =>
    contradictedIn(item, snapshot).filter(() => !isInListOfVersions(snapshot, item)),
  overview: NO_LONGER_TRUE,
};
