/** LIMIT and OFFSET keep a row by how many come before it. */
import { outputsOf } from '../../plan/columns.ts';
import type { Limit } from '../../plan/node.ts';
import { BIGINT } from '../../types/index.ts';
import type { Demand, Encoding } from '../encoding.ts';
import { linedUp, noteTies, positionOf, rankOf } from '../rows/order.ts';
import { again, cellsOf, isGeneric, where, type Row } from '../rows/row.ts';
import { add, atMost, less } from '../smt/arithmetic.ts';
import { and, equal, ite, not, or } from '../smt/logic.ts';
import { exactly, NO, YES, ZERO } from '../smt/term.ts';
import { allAlike, nullOf } from '../values/symbolic.ts';

export function encodeLimit(encoding: Encoding, node: Limit, demand: Demand): readonly Row[] {
  // A negative one counts as absent in SQLite, and is an error elsewhere.
  const [count, offset] = [node.count, node.offset]
    .map((expr) => (expr ? encoding.value(expr, demand.outer) : nullOf(BIGINT)))
    .map((cell) => ({ ...cell, isNull: or(cell.isNull, less(cell.value, ZERO)) }));
  const takesSome = or(count.isNull, less(ZERO, count.value));
  if (takesSome === NO) return [];
  const rows = encoding.rows(node.input, demand);
  const start = ite(offset.isNull, ZERO, offset.value);
  const end = add(start, count.value);
  const hasRoom = rows.some(isGeneric)
    ? count.isNull
    : or(count.isNull, atMost(exactly(rows.length), end));
  if (start === ZERO && hasRoom === YES) return rows;

  const lined = linedUp(rows);
  const others = again(lined);
  const keeps = lined.map((row) => {
    const position = positionOf(encoding, row, others);
    const place = node.ties ? rankOf(encoding, row, others) : position;
    const isReached = start === ZERO ? YES : atMost(start, position);
    return and(takesSome, isReached, or(count.isNull, less(place, end)));
  });
  const shown = outputsOf(node).filter((column) => demand.needed.has(column));
  if (shown.length > 0 && !(node.ties && start === ZERO)) {
    noteTies(encoding, rows, {
      what: 'which rows LIMIT or OFFSET keeps, where no ORDER BY decides',
      span: node.span,
      matters: (a, b) =>
        and(
          not(equal(keeps[rows.indexOf(a)], keeps[rows.indexOf(b)])),
          not(allAlike(cellsOf(a, shown), cellsOf(b, shown))),
        ),
    });
  }
  return where(rows, (_, i) => keeps[i]);
}
