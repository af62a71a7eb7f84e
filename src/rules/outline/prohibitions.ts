// Whether a text tells its reader not to do something. "The export never throws" only describes.

import { replaceCode } from '../../lib/markdown/ranges.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';

const SENTENCE_START = String.raw`(?:^|[.:!|] )[^\p{L}\n]*`;

/** In doubt a text counts, as the price is only that it stays loaded. */
const PROHIBITION = new RegExp(
  [
    // An order follows no subject or "is", and its verb has no ending.
    String.raw`(?<!\b(?:is|are|was|were|can|that|which|they) )\b(?:never\b(?! \w+(?:[^s]s|[^e]ed)\b)|do not\b|don['’]?t)`,
    String.raw`(?<!\bto )\bavoid\b|\brefrain\b|\bunder no\b|\b(?:stay|keep) (?:out|away|off)\b`,
    String.raw`${SENTENCE_START}no\b(?![^.\n]*\b(?:required|needed)\b)`,
    String.raw`\b(?:must|shall|should|may)\W+(?:not|never)\b|\b(?:must|should)n['’]t|\byou can(?:not|['’]t)`,
    String.raw`\b(?:forbid(?:den)?|prohibit(?:ed)?|banned|not (?:allowed|permitted)|off.limits|hands off|anti.?patterns?|to avoid\W*$)`,
    String.raw`\b(?:ask|confirm)(?: \w+){0,3} (?:before|first)\b|\bwithout (?:asking|approval|permission)|\bonly(?: \w+){1,4} may\b|\bonly (?:after|with) (?:\w+ )?(?:approval|permission)`,
    '❌|🚫|⛔',
    String.raw`\b(?:nunca|jamás|jamais|niemals|verboten|nicht|interdit|evit[ae]r?|proh?ibid[oa]|não|nooit)\b|\bne \S+ pas\b`,
    '禁止|严禁|不要|不得|不能|不可|不允许|切勿|请勿|避免|ないで|しない|てはいけ|てはなら|べからず|금지|지 마|하지 않|안 됩',
    String.raw`(?<!\p{L})(?:нельзя|никогда|запрещ|не (?=\p{L}))`,
  ].join('|'),
  'imu',
);

const SHOUTED = /\b(?:MUST|ALWAYS|NEVER|CRITICAL|IMPORTANT|MANDATORY)\b|⚠|🚨/;

const BOLD_DUTY = /\*\*[^*\n]*\b(?:must|always|mandatory|required)\b[^*\n]*(?<!:)\*\*(?!:)/i;

const YOUR_DUTY = /\byou (?:must|have to)\b/i;

/** A heading needs no capitals to stress all that is under it. */
const DUTY_HEADING = /\b(?:mandatory|non-negotiables?|must|always)\b/i;

export const forbids = (text: string): boolean => PROHIBITION.test(text);

/** Whether a rule forbids something, by its own words or by what it stands under. */
export const isProhibition = ({ body, headings = [] }: Lesson): boolean =>
  forbids(body) || isForbidding(headings) || headings.slice(1).some(forbids);

/** Whether its author has marked a rule as one that must not be missed. */
export const isStressed = ({ body, headings = [] }: Lesson): boolean =>
  [SHOUTED, BOLD_DUTY, YOUR_DUTY].some((stress) => stress.test(replaceCode(body, ' '))) ||
  [SHOUTED, DUTY_HEADING].some((stress) => stress.test(headings.slice(1).join('\n')));

/** "After any change to …" or "Before you commit", at the start of a rule. */
const OCCASION =
  /^\W*(?:after|before|when(?:ever)?|(?:each|every) time)\b[^.:,]*\b(?:any|every|each|all|commit\w*|push\w*|finish\w*|complet\w+)\b/i;

const OCCASION_HEADING = /\b(?:after|before)\b.*\b(?:changes?|commit|push|finish|complet)/i;

/** Whether a rule names the moment of any work at which it applies. A pointer names a subject, and would not be followed then. */
export const namesOccasion = ({ body, headings = [] }: Lesson): boolean =>
  OCCASION.test(body) || headings.some((heading) => OCCASION_HEADING.test(heading));
