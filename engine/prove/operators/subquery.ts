/** Subqueries that are still expressions. */
import { hasAtMostOneRow } from '../../facts/keys.ts';
import { soughtBy } from '../../plan/build.ts';
import type { Column, Expr, Subquery } from '../../plan/expression.ts';
import { BOOLEAN } from '../../types/index.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { somePair } from '../rows/identity.ts';
import { cellOf, every, isGeneric, scopeOf, some, type Row } from '../rows/row.ts';
import { NO, YES } from '../smt/term.ts';
import { negation } from '../values/comparisons.ts';
import {
  choose,
  isFalse,
  isTrue,
  nullOf,
  plain,
  threeValued,
  type Symbolic,
} from '../values/symbolic.ts';

/** TRUE if the comparison is for some row, else NULL if it is UNKNOWN for one, else FALSE. */
export function markOf(
  encoding: Encoding,
  rows: readonly Row[],
  comparison: Expr,
  outer: Scope,
): Symbolic {
  const truths = rows.map((row) => encoding.value(comparison, scopeOf(outer, row.cells)));
  return threeValued(
    some(rows, (_, i) => isTrue(truths[i])),
    every(rows, (_, i) => isFalse(truths[i])),
  );
}

/** Of several rows, which is an error, it takes the least value, so that their order never shows. */
export function onlyValue(
  encoding: Encoding,
  rows: readonly Row[],
  column: Column,
  isSingle: boolean,
): Symbolic {
  if (rows.length === 1 && !isGeneric(rows[0])) {
    return choose(rows[0].present, cellOf(rows[0], column), nullOf(column.type));
  }
  const cell = encoding.summaries.best('least', column.type, rows, (row) => cellOf(row, column));
  const mayFail = !isSingle && encoding.bound !== undefined;
  return { ...cell, fails: mayFail ? somePair(rows, () => YES) : NO };
}

export function encodeSubquery(encoding: Encoding, subquery: Subquery, outer: Scope): Symbolic {
  const { root, columns } = subquery.query;
  const needed = new Set(subquery.kind === 'exists' ? [] : columns);
  const rows = encoding.rows(root, { outer, needed });
  switch (subquery.kind) {
    case 'exists':
      return plain(BOOLEAN, some(rows));
    case 'scalar':
      return onlyValue(encoding, rows, columns[0], hasAtMostOneRow(root));
    case 'quantified': {
      const mark = markOf(encoding, rows, soughtBy(subquery), outer);
      return subquery.quantifier === 'any' ? mark : negation(mark);
    }
  }
}
