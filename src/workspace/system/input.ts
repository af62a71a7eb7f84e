import { naming, Refusal, Unreadable } from '../../lib/base/errors.ts';
import { LIMITS, MEGABYTE } from '../../lib/base/limits.ts';
import { decode } from '../../lib/formats/encoding.ts';
import { readFile } from './disk.ts';

export async function readStandardInput(limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > limit)
      throw new Refusal(`Standard input is over the limit of ${limit / MEGABYTE} MB. Split it.`);
  }
  return decode(Buffer.concat(chunks)).text;
}

/** The text of a file that the user named, or of standard input for `-`. */
export async function readInput(path: string): Promise<string> {
  if (path === '-') return readStandardInput(LIMITS.fileBytes);
  return naming(path, () => {
    const file = readFile(path);
    if (!file) throw new Unreadable('does not exist. Check the path.');
    return file.content.text;
  });
}
