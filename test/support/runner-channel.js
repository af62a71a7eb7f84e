// Blocking messages over a named pipe: one line of JSON each, and one at a time.
import fs from 'node:fs';

export const send = (descriptor, message) => fs.writeFileSync(descriptor, `${JSON.stringify(message)}\n`);

/** Null once the other side has gone. */
export function receive(descriptor) {
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 0x0a) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const length = fs.readSync(descriptor, chunk);
    if (length === 0) return null;
    chunks.push(chunk.subarray(0, length));
  }
  return JSON.parse(Buffer.concat(chunks));
}
