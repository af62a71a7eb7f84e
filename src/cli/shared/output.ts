import { safeJson, visible } from '../../lib/text/safe-text.ts';

/** A command's output as JSON and as text. Only the requested form is built. */
export interface Report {
  json(): object;
  /** Lines that are safe to print. */
  text(): string[];
  /** Leaves secrets unmasked in the JSON. */
  reveals?: boolean;
  /** Printed to stderr, except with JSON. */
  warnings?: string[];
  /** If set, printed to stderr, and the command exits with 1. */
  failure?: string;
}

export const warn = (message: string): void => void process.stderr.write(`assay: ${visible(message)}\n`);

export function printReport({ json, text, reveals, warnings = [], failure }: Report, asJson: boolean): void {
  const lines = asJson ? [safeJson(json(), reveals)] : text();
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
  if (!asJson) warnings.forEach(warn);
  if (failure === undefined) return;
  warn(failure);
  process.exitCode = 1;
}

/** The width to which running text is wrapped. */
export const textWidth = (): number => Math.min(100, process.stdout.columns || 100);
