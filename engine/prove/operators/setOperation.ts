/** UNION, INTERSECT and EXCEPT. */
import type { Column } from '../../plan/expression.ts';
import type { Relation, SetOperation } from '../../plan/node.ts';
import type { Demand, Encoding, Scope } from '../encoding.ts';
import { distinctRows } from '../rows/distinct.ts';
import { countOf, linedUp, positionOf } from '../rows/order.ts';
import { again, cellsOf, paired, some, where, type Row } from '../rows/row.ts';
import { less } from '../smt/arithmetic.ts';
import { not } from '../smt/logic.ts';
import type { Term } from '../smt/term.ts';
import { allAlike } from '../values/symbolic.ts';

/** The relation's rows, with its columns under other names. */
export function rowsAs(
  encoding: Encoding,
  { root, columns }: Relation,
  names: readonly Column[],
  outer: Scope,
): Row[] {
  return encoding
    .rows(root, { outer, needed: new Set(columns) })
    .map((row) => ({ ...row, cells: paired(names, cellsOf(row, columns)), order: [] }));
}

export function likeRows(rows: readonly Row[], row: Row, columns: readonly Column[]): Row[] {
  return where(rows, (other) => allAlike(cellsOf(other, columns), cellsOf(row, columns)));
}

export function encodeSetOperation(
  encoding: Encoding,
  node: SetOperation,
  { outer, needed }: Demand,
): readonly Row[] {
  const { operator, all } = node;
  const isRead = (_: Column, i: number): boolean =>
    operator !== 'union' || !all || needed.has(node.columns[i]);
  const columns = node.columns.filter(isRead);
  const inputs = node.inputs.map((input) =>
    rowsAs(encoding, { ...input, columns: input.columns.filter(isRead) }, columns, outer),
  );
  if (operator === 'union') {
    return all ? inputs.flat() : distinctRows(encoding, inputs.flat(), columns);
  }

  const [left, right] = inputs;
  const keeps = (isMet: Term): Term => (operator === 'intersect' ? isMet : not(isMet));
  if (!all) {
    return distinctRows(
      encoding,
      where(left, (row) => keeps(some(likeRows(right, row, columns)))),
      columns,
    );
  }
  // The first copies of a row on the left are those that meet its copies on the right.
  const lined = linedUp(left);
  const others = again(lined);
  return where(left, (row, i) => {
    const copy = positionOf(encoding, lined[i], likeRows(others, row, columns));
    return keeps(less(copy, countOf(encoding, likeRows(right, row, columns))));
  });
}
