/** Which rows of a partition are in a row's window frame. */
import type { Frame, FrameBound } from '../../plan/node.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { OutOfReach } from '../outOfReach.ts';
import { comesBefore, promisedKeys } from '../rows/order.ts';
import type { OrderKey, Row } from '../rows/row.ts';
import { add, atMost, negate } from '../smt/arithmetic.ts';
import { and, not, or } from '../smt/logic.ts';
import { NO, YES, ZERO, type Term } from '../smt/term.ts';
import { isWholeNumber } from '../../types/integer.ts';
import { NUMERIC } from '../../types/index.ts';
import type { Symbolic } from '../values/symbolic.ts';

/** Where the rows of a partition stand. All of them are lined up. */
export interface Standing {
  readonly positionOf: (row: Row) => Term;
  /** The number of the row's group of peers. */
  readonly groupOf: (row: Row) => Term;
}

/** The sort key of a row that lies just on the edge of a RANGE. A NULL's range is its peers. */
function shifted(key: OrderKey, offset: Symbolic, bound: FrameBound): OrderKey {
  const isExact = [key.cell, offset].every(({ type }) => isWholeNumber(type) || type === NUMERIC);
  if (!isExact || offset.special !== ZERO) {
    throw new OutOfReach(
      `A RANGE of ${offset.type.name} over ${key.cell.type.name} has no formula.`,
      bound.offset?.span,
    );
  }
  const goesDown = (bound.kind === 'preceding') !== key.descending;
  const value = add(key.cell.value, goesDown ? negate(offset.value) : offset.value);
  return { ...key, cell: { ...key.cell, value } };
}

export function frameTest(
  encoding: Encoding,
  frame: Frame,
  standing: Standing,
  outer: Scope,
): (row: Row, other: Row) => Term {
  const keysOf = (row: Row): readonly OrderKey[] =>
    frame.unit === 'rows' ? row.order : promisedKeys(row);

  function isWithin(side: 'start' | 'end', row: Row, other: Row): Term {
    const bound = frame[side];
    if (bound.kind.startsWith('unbounded')) return YES;
    const offset = bound.offset && encoding.value(bound.offset, outer);
    if (offset && frame.unit !== 'range') {
      const placeOf = frame.unit === 'rows' ? standing.positionOf : standing.groupOf;
      const edge = add(
        placeOf(row),
        bound.kind === 'preceding' ? negate(offset.value) : offset.value,
      );
      return side === 'start' ? atMost(edge, placeOf(other)) : atMost(placeOf(other), edge);
    }
    const edge = offset ? [shifted(keysOf(row)[0], offset, bound)] : keysOf(row);
    return not(
      side === 'start' ? comesBefore(keysOf(other), edge) : comesBefore(edge, keysOf(other)),
    );
  }

  function isExcluded(row: Row, other: Row): Term {
    const ties = (a: readonly OrderKey[], b: readonly OrderKey[]): Term =>
      not(or(comesBefore(a, b), comesBefore(b, a)));
    switch (frame.exclude) {
      case 'no others':
        return NO;
      case 'current row':
        return ties(row.order, other.order);
      case 'group':
        return ties(promisedKeys(row), promisedKeys(other));
      case 'ties':
        return and(ties(promisedKeys(row), promisedKeys(other)), not(ties(row.order, other.order)));
    }
  }

  return (row, other) =>
    and(isWithin('start', row, other), isWithin('end', row, other), not(isExcluded(row, other)));
}
