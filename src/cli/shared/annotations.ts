// Annotations for GitHub Actions.

import { visible } from '../../lib/text/safe-text.ts';

/** Stored text must not start another command. */
export const escapeAnnotation = (text: string, special = /[%\r\n]/g) =>
  visible(text).replace(special, (character) => encodeURIComponent(character));

export function annotation(properties: Record<string, string | number | null>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === null ? [] : `${key}=${escapeAnnotation(String(value), /[%\r\n:,]/g)}`,
  );
  return `::error ${pairs.join(',')}::${escapeAnnotation(message)}`;
}
