/** Ways to find the build rows that have the current probe row's key. */
import type { HashKey } from './buildSide.ts';
import type { Compiler, Evaluate, Test } from './compiler.ts';
import { KeyTable } from './keyTable.ts';
import { ABSENT } from './pairTable.ts';
import type { KeptRows } from './rowBuffer.ts';

export interface Lookup {
  /** How many rows can be found at all. */
  readonly length: number;
  /** The first row with the probe's key, or ABSENT. */
  first(): number;
  after(row: number): number;
}

/** Serves any keys. It links the rows that have the same key, in their order. */
export class HashedChains implements Lookup {
  length = 0;
  /** Rows are stored plus one, so that zero means none. */
  private heads = new Int32Array(0);
  private links = new Int32Array(0);
  private readonly table: KeyTable;
  private readonly buildKey: readonly Evaluate[];
  private readonly probeKey: readonly Evaluate[];

  constructor(compiler: Compiler, keys: readonly HashKey[]) {
    const parts = keys.map(({ build, rejectsNull }) => ({ type: build.type, rejectsNull }));
    this.table = new KeyTable(compiler.meter, parts);
    this.buildKey = keys.map(({ build }) => compiler.value(build));
    this.probeKey = keys.map(({ probe }) => compiler.value(probe));
  }

  first(): number {
    const id = this.table.find(this.probeKey);
    return id === ABSENT ? ABSENT : this.heads[id] - 1;
  }

  after(row: number): number {
    return this.links[row] - 1;
  }

  build(rows: KeptRows, only: Test | undefined): this {
    this.length = 0;
    this.links = new Int32Array(rows.length);
    this.table.clear(only ? 0 : rows.length);
    this.numberKeys(rows, only);
    this.heads = new Int32Array(this.table.size);
    this.link();
    return this;
  }

  /** A row's link holds the number of its key, until it is linked. */
  private numberKeys(rows: KeptRows, only: Test | undefined): void {
    const { links, table, buildKey } = this;
    for (let row = 0; row < links.length; row++) {
      rows.load(row);
      links[row] = only && !only() ? ABSENT : table.add(buildKey);
    }
  }

  private link(): void {
    const { heads, links } = this;
    for (let row = links.length - 1; row >= 0; row--) {
      const id = links[row];
      if (id === ABSENT) continue;
      links[row] = heads[id];
      heads[id] = row + 1;
      this.length++;
    }
  }
}
