/** Finds the build rows for which all conjuncts are TRUE, given the probe row in the registers. */
import type { Expr } from '../plan/expression.ts';
import { hashKeyOf, type BuildSide } from './buildSide.ts';
import { Chains } from './chains.ts';
import type { Compiler, Test } from './compiler.ts';
import { isRuntimeError, testAll } from './conjuncts.ts';
import { ABSENT } from './keyTable.ts';

/** Up to this many rows, trying each is faster than hashing. */
const FEW_ROWS = 4;

interface IndexOptions {
  /** See `testAll`. */
  readonly early?: boolean;
  /** Whether anything reads a match's columns. */
  readonly loads?: boolean;
  /** Leaves out the other rows. */
  readonly only?: Test;
}

export class Index {
  private readonly compiler: Compiler;
  private readonly side: BuildSide;
  private readonly only: Test | undefined;
  private readonly loads: boolean;
  private readonly chains: Chains | undefined;
  private readonly residual: Test | undefined;
  private readonly whole: Test;
  private version = 0;
  /** The chains, while they are built and the current probe can use them. */
  private built: Chains | undefined;
  private following: Chains | undefined;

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
    this.chains = keys.length > 0 || options.only ? new Chains(compiler, keys) : undefined;
    this.residual = rest.length > 0 ? testAll(compiler, rest, options.early) : undefined;
    this.whole = testAll(compiler, conjuncts, options.early);
  }

  /** Whether it is known, without probing, that nothing can match. */
  isEmpty(): boolean {
    return this.version === this.side.version && this.built?.length === 0;
  }

  /** The first match, or ABSENT. */
  first(): number {
    const { side } = this;
    side.refresh();
    if (this.version !== side.version) this.build();
    const chains = (this.following = this.built);
    if (!chains) return this.scanFrom(0);
    let row: number;
    try {
      row = chains.first();
    } catch (error) {
      // Another conjunct may rule out every row before this key is due, so try them in order.
      if (!isRuntimeError(error)) throw error;
      this.following = undefined;
      return this.scanFrom(0);
    }
    return this.loads ? this.followFrom(row, chains) : row;
  }

  after(row: number): number {
    const chains = this.following;
    return chains ? this.followFrom(chains.after(row), chains) : this.scanFrom(row + 1);
  }

  private followFrom(first: number, chains: Chains): number {
    for (let row = first; row !== ABSENT; row = chains.after(row)) {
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
    if (!this.chains || rows.length <= FEW_ROWS) return;
    this.compiler.meter.work(rows.length);
    try {
      this.chains.build(rows, this.only);
      this.built = this.chains;
    } catch (error) {
      if (!isRuntimeError(error)) throw error;
    }
  }
}
