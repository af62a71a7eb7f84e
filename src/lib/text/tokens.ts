const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d{1,3}|\n+| {2,}|[!-/:-@[-`{-~]+|\P{ASCII}/gu;

function tokensIn(piece: string): number {
  const code = piece.codePointAt(0) ?? 0;
  // Alphabets take about a token for two letters; ideographs and symbols one or more each.
  if (code > 0x7f) return code < 0x800 ? 0.5 : code > 0xffff ? 2.5 : 1.1;
  if (/^[a-z]/i.test(piece)) return piece.length <= 8 ? 1 : piece.length / 7;
  return /^[\s\d]/.test(piece) ? 1 : Math.max(0.7, piece.length / 3);
}

/** Uses no model's vocabulary. See docs/measurements.md for the error. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const piece of text.match(PIECE) ?? []) tokens += tokensIn(piece);
  return Math.ceil(tokens);
}
