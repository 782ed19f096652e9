/** Finds the build rows for which all conjuncts are TRUE, given the probe row in the registers. */
import { isRuntimeError } from '../base/error.ts';
import type { Expr } from '../plan/expression.ts';
import { hashKeyOf, type BuildSide } from './buildSide.ts';
import type { Compiler, Test } from './compiler.ts';
import { testAll } from './conjuncts.ts';
import { ABSENT } from './hashChains.ts';
import { lookupBuilder, type Lookup } from './lookups.ts';

/** Up to this many rows, trying each is faster than hashing. */
const FEW_ROWS = 4;

interface IndexOptions {
  /** See `testAll`. */
  readonly early?: boolean;
  /** Whether anything reads a match's columns. */
  readonly loads?: boolean;
  /** Only `hasMatch` will be asked. */
  readonly existenceOnly?: boolean;
  /** Leaves out the other rows. */
  readonly only?: Test;
}

export class HashIndex {
  private readonly compiler: Compiler;
  private readonly side: BuildSide;
  private readonly only: Test | undefined;
  private readonly loads: boolean;
  private readonly buildLookup: (() => Lookup) | undefined;
  private readonly residual: Test | undefined;
  private readonly whole: Test;
  private version = 0;
  /** Absent where trying each row is faster, or a key failed. */
  private built: Lookup | undefined;
  /** The same, if the current probe can use it. */
  private following: Lookup | undefined;

  constructor(
    compiler: Compiler,
    side: BuildSide,
    conjuncts: readonly Expr[],
    options: IndexOptions = {},
  ) {
    const keys = conjuncts.flatMap((conjunct) => hashKeyOf(conjunct, side.node) ?? []);
    const rest = conjuncts.filter((conjunct) => !keys.some((key) => key.conjunct === conjunct));
    this.compiler = compiler;
    this.side = side;
    this.only = options.only;
    this.loads = rest.length > 0 || (options.loads ?? false);
    const tellsRows = this.loads || !options.existenceOnly;
    this.buildLookup =
      keys.length > 0 || options.only
        ? lookupBuilder(compiler, side.rows, keys, tellsRows, options.only)
        : undefined;
    this.residual = rest.length > 0 ? testAll(compiler, rest, options.early) : undefined;
    this.whole = testAll(compiler, conjuncts, options.early);
  }

  /** Whether it is known, without probing, that nothing can match. */
  isEmpty(): boolean {
    return this.version === this.side.version && this.built?.length === 0;
  }

  /** After a probe: whether it is known that no build row was left out for a NULL in its key. */
  holdsEveryRow(): boolean {
    return this.built?.length === this.side.rows.length;
  }

  hasMatch(): boolean {
    return this.first() !== ABSENT;
  }

  /** The first match, or ABSENT. */
  first(): number {
    const { side } = this;
    side.refresh();
    if (this.version !== side.version) this.build();
    const lookup = (this.following = this.built);
    if (!lookup) return this.scanFrom(0);
    let row: number;
    try {
      row = lookup.first();
    } catch (error) {
      // Another conjunct may rule out every row before this key is due, so try them in order.
      if (!isRuntimeError(error)) throw error;
      this.following = undefined;
      return this.scanFrom(0);
    }
    return this.loads ? this.followFrom(row, lookup) : row;
  }

  after(row: number): number {
    const lookup = this.following;
    return lookup ? this.followFrom(lookup.after(row), lookup) : this.scanFrom(row + 1);
  }

  private followFrom(first: number, lookup: Lookup): number {
    for (let row = first; row !== ABSENT; row = lookup.after(row)) {
      this.compiler.meter.work(1);
      if (this.loads) this.side.rows.load(row);
      if (!this.residual || this.residual()) return row;
    }
    return ABSENT;
  }

  private scanFrom(first: number): number {
    const { only, side } = this;
    for (let row = first; row < side.rows.length; row++) {
      this.compiler.meter.work(1);
      side.rows.load(row);
      if (this.whole() && (!only || only())) return row;
    }
    return ABSENT;
  }

  private build(): void {
    const { rows, version } = this.side;
    this.version = version;
    this.built = undefined;
    if (!this.buildLookup || rows.length <= FEW_ROWS) return;
    try {
      this.built = this.buildLookup();
    } catch (error) {
      if (!isRuntimeError(error)) throw error;
    }
  }
}
