import type { HashKey } from './buildSide.ts';
import type { Compiler, Evaluate, Test } from './compiler.ts';
import { ABSENT, KeyTable } from './keyTable.ts';
import type { RowBuffer } from './rowBuffer.ts';

/** Integer keys that span at most this many values a row need no hashing: each is its own place. */
const DENSE_SPAN = 8;
/** Stands for a row that is in no chain. Dense keys lie between it and its opposite. */
const NO_KEY = -0x40000000;

/** Links the rows of a build side that have the same key, in their order. */
export class Chains {
  /** The rows that are in some chain. */
  length = 0;
  private readonly table: KeyTable;
  private readonly buildKey: readonly Evaluate[];
  private readonly probeKey: readonly Evaluate[];
  private readonly mayBeDense: boolean;
  /** The smallest key, while the keys are dense. */
  private least: number | undefined;
  /** Rows are stored plus one, so that a new array is all ABSENT. */
  private heads = new Int32Array(0);
  private links = new Int32Array(0);

  constructor(compiler: Compiler, keys: readonly HashKey[]) {
    const parts = keys.map(({ build, rejectsNull }) => ({ type: build.type, rejectsNull }));
    this.table = new KeyTable(compiler.meter, parts);
    this.buildKey = keys.map(({ build }) => compiler.value(build));
    this.probeKey = keys.map(({ probe }) => compiler.value(probe));
    this.mayBeDense =
      keys.length === 1 &&
      keys[0].rejectsNull &&
      ['integer', 'bigint', 'date'].includes(parts[0].type);
  }

  /** The first row with the current probe row's key, or ABSENT. */
  first(): number {
    const { least, heads } = this;
    if (least === undefined) {
      const id = this.table.find(this.probeKey);
      return id === ABSENT ? ABSENT : heads[id] - 1;
    }
    const key = this.probeKey[0]();
    if (typeof key !== 'number') return ABSENT;
    const place = key - least;
    return place >= 0 && place < heads.length ? heads[place] - 1 : ABSENT;
  }

  after(row: number): number {
    return this.links[row] - 1;
  }

  build(rows: RowBuffer, only: Test | undefined): void {
    // Each row's place among the heads. Its link takes that slot, once it is no longer needed.
    const links = (this.links = new Int32Array(rows.length));
    const places =
      (this.mayBeDense && !only ? this.densePlaces(rows) : undefined) ??
      this.hashedPlaces(rows, only);
    const heads = (this.heads = new Int32Array(places));
    const offset = this.least ?? 0;
    let length = 0;
    for (let row = links.length - 1; row >= 0; row--) {
      if (links[row] === NO_KEY) continue;
      const place = links[row] - offset;
      links[row] = heads[place];
      heads[place] = row + 1;
      length++;
    }
    this.length = length;
  }

  private densePlaces(rows: RowBuffer): number | undefined {
    const { links } = this;
    const [keyOfRow] = this.buildKey;
    let least = -NO_KEY - 1;
    let most = NO_KEY;
    for (let row = 0; row < links.length; row++) {
      rows.load(row);
      const key = keyOfRow();
      if (key === null) {
        links[row] = NO_KEY;
        continue;
      }
      if (typeof key !== 'number' || key <= NO_KEY || key >= -NO_KEY) return undefined;
      links[row] = key;
      if (key < least) least = key;
      if (key > most) most = key;
    }
    if (most - least > DENSE_SPAN * links.length) return undefined;
    this.least = least;
    return Math.max(0, most - least + 1);
  }

  private hashedPlaces(rows: RowBuffer, only: Test | undefined): number {
    const { links, table } = this;
    this.least = undefined;
    table.clear(only ? 0 : links.length);
    for (let row = 0; row < links.length; row++) {
      rows.load(row);
      const id = only && !only() ? ABSENT : table.add(this.buildKey);
      links[row] = id === ABSENT ? NO_KEY : id;
    }
    return table.size;
  }
}
