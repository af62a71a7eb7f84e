// Takes known secrets out of a text, in whatever form a file of ours holds them.

import { asLiteral } from '../base/literal.ts';
import { derived } from '../base/memo.ts';

const REDACTED = '[redacted]';
const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
const BASE64 = /^"[A-Za-z\d+/]{40,}={0,2}"$/;

/** Indexes keep words in lower case, and git may change line endings. */
const patternOf = derived((secrets: readonly string[]) => {
  const forms = secrets
    .toSorted((a, b) => b.length - a.length)
    .map((secret) => secret.split(/\r?\n/).map(asLiteral).join('\\r?\\n'));
  return new RegExp(forms.join('|'), 'gi');
});

/** Also within JSON strings, however deeply nested, and within the base64 that keeps a damaged file's bytes. */
export function redacted(text: string, secrets: readonly string[]): string {
  const inString = (source: string): string => {
    if (BASE64.test(source)) {
      const bytes = Buffer.from(source, 'base64').toString('latin1');
      const clean = redacted(bytes, secrets);
      return clean === bytes ? source : `"${Buffer.from(clean, 'latin1').toString('base64')}"`;
    }
    try {
      const value: string = source.includes('\\') ? JSON.parse(source) : '';
      const clean = value && redacted(value, secrets);
      return clean === value ? source : JSON.stringify(clean);
    } catch {
      // Only prose in quotes.
      return source;
    }
  };
  return text.replace(JSON_STRING, inString).replace(patternOf(secrets), REDACTED);
}
