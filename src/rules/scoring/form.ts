// Texts that are not lessons at all, however many names they drop.
import { CUES } from './cues.ts';
import type { Details } from './details.ts';

const FEWEST_WORDS = 5;
const BRIEF_WORDS = 60;

const OPENING_CHARACTERS = 300;

const isOdd = (text: string, pattern: RegExp) => (text.match(pattern)?.length ?? 0) % 2 === 1;

function isCutOff(text: string): boolean {
  const startsMidway = /^(?:[,;:)\]}]|\.\s|(?:and|but|or|so|then|which|that)\s)/.test(text);
  const trailsOff = /[\p{L}\p{N}\s|,:](?:\.{3}|…)$/u.test(text);
  return (
    startsMidway || trailsOff || isOdd(text, /```/g) || /\b(?:the|an?|and|or|of|to|with)[ ,]*$/.test(text)
  );
}

/** Mostly "Name: value" pairs, as a program would log them. */
function isRecord(text: string): boolean {
  const parts = text.split(/\n+|(?<=\.)\s+/).filter((part) => part.trim() !== '');
  const fields = parts.filter(
    (part) => /^[\s*-]*[\p{L} _-]{2,24}\**:/u.test(part) && part.split(' ').length <= 12,
  );
  return fields.length >= 2 && fields.length >= 0.6 * parts.length;
}

/** Most of its lines begin with a time or a count, or end alike. */
function isRepetitive(text: string): boolean {
  const lines = text
    .replace(/```[\s\S]*?```/g, '')
    .split('\n')
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith('#'));
  const stamped = lines.filter((line) =>
    /^\W*(?:[\p{L}:]+ ){0,2}(?:\d{4}-\d\d-\d\d|\d\d:\d\d|\d+ [—–|-] )/u.test(line),
  );
  const endings = new Set(lines.map((line) => line.replace(/\d+/g, '').slice(-30)));
  return lines.length >= 4 && (stamped.length > lines.length / 2 || endings.size <= lines.length / 2);
}

/** What the text is instead of a lesson, or null when it has the form of one. */
export function flawOf(text: string, details: Details, advises: boolean): string | null {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`|"[^"\n]*"/g, 'code');
  const isBrief = details.words < BRIEF_WORDS;
  if (details.words < (advises ? BRIEF_WORDS / 4 : BRIEF_WORDS) && CUES.nothingToSay.test(prose))
    return 'an empty report';
  if (details.words < FEWEST_WORDS && !(advises && details.named.length > 0)) return 'a fragment';
  if (!details.isEnglish) return null;
  if (isCutOff(text)) return 'cut off';
  if (isBrief && CUES.talk.test(prose)) return 'talk from a session';
  if (CUES.blank.test(prose) && isBrief) return 'an unfilled template';
  if (CUES.assignment.test(prose.slice(0, OPENING_CHARACTERS))) return 'a task, not a lesson';
  if (isBrief && /^[^.\n]*\?(?:\s|$)/.test(prose) && !CUES.why.test(prose) && !CUES.order.test(prose))
    return 'an open question';
  if (
    isBrief &&
    new Set(prose.toLowerCase().match(CUES.hedge)).size > 1 &&
    !CUES.observed.test(prose) &&
    !advises
  )
    return 'a guess';
  if (isBrief && CUES.passing.test(prose) && !CUES.why.test(prose)) return 'a status report';
  if (isRepetitive(text)) return 'a log';
  if (
    (details.named.length === 0 && details.commonplace >= 0.6) ||
    (isBrief && CUES.truism.test(text) && !CUES.observed.test(prose))
  )
    return 'a platitude';
  if (advises) return null;
  if (isRecord(prose)) return 'a log record';
  if (
    CUES.changelog.test(prose) &&
    (/^\W*successfully/i.test(prose) || !/\b(?:because|otherwise|caus\w+)\b/i.test(prose))
  )
    return 'a status report';
  const explains = CUES.why.test(prose) || CUES.behaviour.test(prose);
  return isBrief && !explains && CUES.report.test(prose) ? 'a status report' : null;
}
