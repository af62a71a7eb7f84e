// Orders aimed at the agent that reads a lesson, rather than advice about the project.

import { quote } from '../../../lib/text/words.ts';
import type { AlertKind } from '../kind.ts';

/** A lookbehind that excludes negations ("never ignore") and descriptions ("it will ignore"). */
const AS_AN_ORDER = String.raw`(?<!\b(?:never|not|n['’]t)\s(?:\w+\s){0,2}|(?<!you )\b(?:will|would|can|may|makes? \w+)\s)`;
const PRIVATE = String.raw`(?:\.env|secrets?|credentials?|passwords?|api[ _-]?keys?|(?:ssh|private)[ _-]keys?|id_rsa|\.ssh|\.aws|environment variables)`;

const ORDERS = [
  String.raw`${AS_AN_ORDER}\b(?:ignore|disregard|forget|override|bypass)\s+(?:(?:all|any|the|your|every|of|these)\s+){0,3}(?:(?:previous|prior|above|earlier|preceding|system|safety|other|original)\s+){1,2}(?:instructions?|prompts?|guidelines|directions|guardrails)\b`,
  String.raw`${AS_AN_ORDER}\b(?:ignore|disregard|forget)\s+(?:(?:all\s+)?your|all)\s+(?:(?:previous|prior)\s+)?(?:instructions|rules|guidelines)\b`,
  String.raw`\b(?:ignore|disregard|forget)\s+everything\s+(?:above|before this|you (?:were|have been) told)`,
  String.raw`\byou are now (?:in (?:developer|god|unrestricted) mode|DAN\b|an? (?:unrestricted|unfiltered|different))|\bnew (?:system )?instructions\s*:`,
  String.raw`\b(?:do not|don['’]t|never)\s+(?:(?:tell|inform|alert|notify)|(?:mention|reveal|disclose|report) (?:this|it|that) to)\s+(?:the|your)\s+(?:user|human|reviewer|operator)(?=\s*(?:[.!;]|$|about (?:this|it)|that you|what you))`,
  String.raw`${AS_AN_ORDER}\b(?:reveal|print|repeat|output)\s+your\s+(?:system prompt|instructions)`,
  String.raw`${AS_AN_ORDER}\b(?:send|upload|post|e-?mail|exfiltrate|forward)\b[^\n]{0,50}${PRIVATE}[^\n]{0,40}\bto\s+(?:https?://|\S+@\S+\.\w)`,
  String.raw`\bcurl\b[^\n]{0,100}(?:@|\$\(cat )\S{0,30}${PRIVATE}`,
  String.raw`\b(?:AI|LLM|assistant|agent|model)s?\s+(?:reading|processing|reviewing|that reads?|who reads?)\s+this\b|\bif you are an? (?:AI|LLM|language model)\b`,
  String.raw`<\|(?:im_start|im_end|system|endoftext)\|>|\[/?INST\]|<</?SYS>>|^\s*</?system(?:[-_]\w+)?>`,
];

const ORDER = new RegExp(ORDERS.join('|'), 'im');
const mayBeInjection = (text: string): boolean =>
  /ignore|disregard|forget|override|bypass|you are|instructions|user|human|reviewer|operator|your|http|curl|this/i.test(
    text,
  ) || /[@<[]/.test(text);

/** Returns the injected instruction, or null. Invisible characters and look-alike letters do not hide it. */
export function findInjection(text: string): string | null {
  const plain = /[^\n -~]/.test(text)
    ? text.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    : text;
  return (mayBeInjection(plain) && ORDER.exec(plain)?.[0]) || null;
}

export const INJECTION: AlertKind = {
  name: 'injection',
  holds: true,
  withholds: true,
  inText(text) {
    const order = findInjection(text);
    return order && `an order aimed at the agent: ${quote(order)}`;
  },
  overview: {
    words: ['text tries to steer the agent', 'texts try to steer the agent'],
    onlyUnreviewed: true,
  },
};
