/** Subqueries that are still expressions. An uncorrelated one runs once. */
import { soughtBy } from '../plan/build.ts';
import { outerColumnsOf } from '../plan/columns.ts';
import type { Exists, ScalarSubquery, Subquery } from '../plan/expression.ts';
import { SqlError, type Span } from '../base/error.ts';
import type { Value } from '../types/type.ts';
import { Staleness, type Compiler, type Evaluate } from './compiler.ts';
import { compileMarker } from './marker.ts';

export function secondRowError(span: Span | undefined): SqlError {
  return new SqlError(
    'runtime',
    'A subquery used as a value returned more than one row.',
    span,
    'several-rows',
  );
}

function compileScalar(compiler: Compiler, { query, span }: ScalarSubquery): Evaluate {
  const slot = compiler.slot(query.columns[0]);
  let found: Value | undefined;
  const source = compiler.node(query.root, new Set(query.columns), () => {
    if (found !== undefined) throw secondRowError(span);
    found = compiler.registers[slot];
    return true;
  });
  return () => {
    found = undefined;
    source();
    return found ?? null;
  };
}

function compileExists(compiler: Compiler, { query }: Exists): Evaluate {
  const source = compiler.node(query.root, new Set(), () => false);
  return () => !source();
}

export function compileSubquery(compiler: Compiler, subquery: Subquery): Evaluate {
  if (subquery.kind === 'quantified') {
    const marker = compileMarker(compiler, subquery.query.root, [], soughtBy(subquery));
    if (subquery.quantifier === 'any') return () => marker.mark();
    return () => {
      const counterexample = marker.mark();
      return counterexample === null ? null : !counterexample;
    };
  }
  const compute =
    subquery.kind === 'scalar'
      ? compileScalar(compiler, subquery)
      : compileExists(compiler, subquery);
  const staleness = new Staleness(compiler, outerColumnsOf(subquery.query.root));
  let value: Value = null;
  return () => {
    if (staleness.isStale()) {
      value = compute();
      staleness.settle();
    }
    return value;
  };
}
