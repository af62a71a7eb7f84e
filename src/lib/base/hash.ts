import { createHash } from 'node:crypto';

export const shortHash = (text: string, length: number): string =>
  createHash('sha256')
    .update(text)
    .digest()
    .toString('hex', 0, Math.ceil(length / 2))
    .slice(0, length);
