import { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';
import { assay } from './harness.js';

/** Prints how far the estimate is from a real tokenizer, over every item that these stores can serve. */
export function reportTokenError(roots) {
  const errors = roots.flatMap((root) => {
    const { selected, text } = assay(
      root,
      'context',
      'assemble',
      '--phase',
      'post-mortem',
      '--budget',
      '10000000',
    );
    const blocks = `${text}\n`.split(/^(?=### )/m);
    return selected.map(({ tokens }, index) => tokens / countTokens(blocks[index]) - 1);
  });
  const at = (share) =>
    `${(100 * errors.toSorted((a, b) => a - b)[Math.floor(share * (errors.length - 1))]).toFixed(1)}%`;
  console.log(
    `Token estimate against cl100k_base, ${errors.length} items: median ${at(0.5)}, 5th percentile ${at(0.05)}, 95th ${at(0.95)}`,
  );
}
