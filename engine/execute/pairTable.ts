export const ABSENT = -1;

const FIRST_CAPACITY = 16;
/** An entry is two numbers and their id plus one, so that zero means empty. */
const ENTRY = 3;
/** Numbers are worth a place each if they span at most this many values an id. */
const DIRECT_SPAN = 8;
const NO_PLACES = new Int32Array(0);

/** Numbers pairs of 32-bit integers, by open addressing in a typed array. */
export class PairTable {
  size = 0;
  /** The id plus one of each pair (a, 0) whose `a` is an index here. Those are never hashed. */
  private direct = NO_PLACES;
  private entries = new Int32Array(FIRST_CAPACITY * ENTRY);
  private mask = FIRST_CAPACITY - 1;
  private hashed = 0;

  clear(expected: number): void {
    let capacity = FIRST_CAPACITY;
    while (capacity < expected * 2) capacity *= 2;
    if (capacity === this.mask + 1) this.entries.fill(0);
    else this.entries = new Int32Array(capacity * ENTRY);
    this.direct = NO_PLACES;
    this.mask = capacity - 1;
    this.size = this.hashed = 0;
  }

  idOf(a: number, b: number, adds: boolean): number {
    if (this.isDirect(a, b)) {
      if (this.direct[a] === 0 && adds) this.direct[a] = ++this.size;
      return this.direct[a] - 1;
    }
    const at = this.locate(a, b);
    const id = this.entries[at + 2] - 1;
    if (id !== ABSENT || !adds) return id;
    this.put(at, a, b, ++this.size);
    if (this.hashed * 2 > this.mask + 1) this.grow();
    return this.size - 1;
  }

  private isDirect(a: number, b: number): boolean {
    return b === 0 && a >= 0 && a < this.direct.length;
  }

  /** Where the pair is, or else the empty entry where it belongs. */
  private locate(a: number, b: number): number {
    const { entries, mask } = this;
    const mixed = Math.imul(a ^ Math.imul(b, 0x85ebca6b), 0x9e3779b1);
    for (let bucket = (mixed ^ (mixed >>> 15)) & mask; ; bucket = (bucket + 1) & mask) {
      const at = bucket * ENTRY;
      if (entries[at + 2] === 0 || (entries[at] === a && entries[at + 1] === b)) return at;
    }
  }

  private put(at: number, a: number, b: number, stored: number): void {
    this.entries[at] = a;
    this.entries[at + 1] = b;
    this.entries[at + 2] = stored;
    this.hashed++;
  }

  /** Moves the entries to places of their own where those would be few, or else to a larger table. */
  private grow(): void {
    const old = this.entries;
    const span = spanOf(old);
    if (span <= DIRECT_SPAN * this.size) {
      const direct = new Int32Array(2 * span);
      direct.set(this.direct);
      this.direct = direct;
    } else {
      this.mask = this.mask * 4 + 3;
    }
    this.entries = new Int32Array((this.mask + 1) * ENTRY);
    this.hashed = 0;
    for (let at = 0; at < old.length; at += ENTRY) {
      if (old[at + 2] !== 0) this.move(old[at], old[at + 1], old[at + 2]);
    }
  }

  private move(a: number, b: number, stored: number): void {
    if (this.isDirect(a, b)) this.direct[a] = stored;
    else this.put(this.locate(a, b), a, b, stored);
  }
}

/** How many places it takes to hold all the entries directly. */
function spanOf(entries: Int32Array): number {
  let span = 0;
  for (let at = 0; at < entries.length; at += ENTRY) {
    if (entries[at] < 0 || entries[at + 1] !== 0) return Infinity;
    span = Math.max(span, entries[at] + 1);
  }
  return span;
}
