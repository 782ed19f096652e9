/** Finds the build rows for a whole batch, where hashing alone decides what matches. */
import { canFail } from '../../facts/failure.ts';
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { hashKeyOf, type BuildSide } from '../buildSide.ts';
import type { Compiler } from '../compiler.ts';
import { lookupBuilder, type Lookup } from '../lookups.ts';
import type { Batch, Vector } from './batch.ts';
import { compileVector } from './vectors.ts';

export interface Probed {
  readonly lookup: Lookup;
  readonly keys: readonly Vector[];
  /** Each left row's first match, or ABSENT. */
  readonly firsts: Int32Array;
}

export type Probe = (batch: Batch) => Probed;

/** Nothing, unless each conjunct is a key that cannot fail, and the side is the same for all rows. */
export function compileProbe(
  compiler: Compiler,
  side: BuildSide,
  conjuncts: readonly Expr[],
  tellsRows: boolean,
): Probe | undefined {
  const keys = conjuncts.flatMap((conjunct) => hashKeyOf(conjunct, side.node) ?? []);
  const areAllKeys = keys.length > 0 && keys.length === conjuncts.length;
  if (!areAllKeys || conjuncts.some(canFail) || outerColumnsOf(side.node).length > 0) {
    return undefined;
  }
  const build = lookupBuilder(compiler, side.rows, keys, tellsRows);
  const probes = keys.map(({ probe }) => compileVector(compiler, probe));
  let built: { version: number; lookup: Lookup } | undefined;
  return (batch) => {
    side.refresh();
    if (built?.version !== side.version) built = { version: side.version, lookup: build() };
    const { lookup } = built;
    const vectors = probes.map((probe) => probe(batch));
    return { lookup, keys: vectors, firsts: lookup.firstOfAll(vectors) };
  };
}
