/** A set of small numbers. At one bit each it stays in the processor's cache, as an array would not. */
export class Bits {
  private readonly words: Int32Array;

  constructor(size: number) {
    this.words = new Int32Array((size >> 5) + 1);
  }

  clear(): void {
    this.words.fill(0);
  }

  add(place: number): void {
    this.words[place >> 5] |= 1 << (place & 31);
  }

  has(place: number): boolean {
    return (this.words[place >> 5] & (1 << (place & 31))) !== 0;
  }
}
