/** Lists of numbers under 32-bit keys, newest first. A Map of arrays takes ten times the memory. */
export class Buckets {
  /** For each hash of a key, its newest slot plus one. */
  private heads = new Int32Array(1024);
  /** Three numbers a slot: key, value, and the slot before it in its chain plus one. */
  private slots = new Int32Array(3 * 1024);
  private count = 0;

  add(key: number, value: number): void {
    if (this.count === this.heads.length) this.grow();
    this.slots[3 * this.count] = key;
    this.slots[3 * this.count + 1] = value;
    this.link(this.count++);
  }

  newest(key: number, most: number, counts: (value: number) => boolean): number[] {
    const values: number[] = [];
    for (
      let next = this.heads[this.placeOf(key)];
      next && values.length < most;
      next = this.slots[3 * next - 1]
    ) {
      const value = this.slots[3 * next - 2] as number;
      if (this.slots[3 * next - 3] === key && counts(value)) values.push(value);
    }
    return values;
  }

  private placeOf(key: number): number {
    return (Math.imul(key, 0x9e3779b1) >>> 4) & (this.heads.length - 1);
  }

  private link(slot: number): void {
    const place = this.placeOf(this.slots[3 * slot] as number);
    this.slots[3 * slot + 2] = this.heads[place] as number;
    this.heads[place] = slot + 1;
  }

  private grow(): void {
    const { slots } = this;
    this.heads = new Int32Array(2 * this.count);
    this.slots = new Int32Array(6 * this.count);
    this.slots.set(slots);
    for (let slot = 0; slot < this.count; slot++) this.link(slot);
  }
}
