const SLAB_LENGTH = 16_384;

let slab = new Int32Array(0);
let used = 0;

/** The numbers in a stretch of a shared buffer. A buffer of its own would take more memory than they do. */
export function packed(numbers: readonly number[]): Int32Array {
  if (used + numbers.length > slab.length)
    [slab, used] = [new Int32Array(Math.max(SLAB_LENGTH, numbers.length)), 0];
  slab.set(numbers, used);
  used += numbers.length;
  return slab.subarray(used - numbers.length, used);
}
