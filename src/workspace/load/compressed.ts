// An entry's file is needed again only to show or rewrite it, and as text it would be half the memory of a big pool.

import { memoizeRecent } from '../../lib/base/memo.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { utf8 } from '../../lib/formats/encoding.ts';

/** Entries resemble each other, so they shrink far more together than alone. */
const BLOCK_CHARACTERS = 24_000;

interface Block {
  /** Text while it is being filled. */
  data: string | Buffer;
}

// Loaded on use, so that commands do not pay for it.
const zlib = () => process.getBuiltinModule('node:zlib');

const inflated = memoizeRecent((data: Buffer) => zlib().inflateRawSync(data).toString());

class CompressedContent implements Content {
  readonly encoding = 'utf-8';
  private readonly block: Block;
  private readonly start: number;
  private readonly end: number;

  constructor(block: Block, start: number, end: number) {
    this.block = block;
    this.start = start;
    this.end = end;
  }

  get text(): string {
    const { data } = this.block;
    return (typeof data === 'string' ? data : inflated(data)).slice(this.start, this.end);
  }

  toJSON(): Content {
    return utf8(this.text);
  }
}

let filling = { data: '' };

/** The same content in about a sixth of the memory. */
export function compressed(content: Content): Content {
  if (content.encoding !== 'utf-8' || content.text.length > BLOCK_CHARACTERS) return content;
  const block: Block = filling;
  const start = filling.data.length;
  filling.data += content.text;
  const end = filling.data.length;
  if (end >= BLOCK_CHARACTERS) {
    // Copied, or it would keep zlib's whole working buffer.
    block.data = Buffer.from(zlib().deflateRawSync(filling.data, { level: 1 }));
    filling = { data: '' };
  }
  return new CompressedContent(block, start, end);
}
