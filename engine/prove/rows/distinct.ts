/** One row for each value of a key. */
import type { Column } from '../../plan/expression.ts';
import type { Encoding } from '../encoding.ts';
import { and, any, ite, not } from '../smt/logic.ts';
import { NO, variable, type Term } from '../smt/term.ts';
import { allAlike, choose, normalized, type Symbolic } from '../values/symbolic.ts';
import { identityOfKey, somePair } from './identity.ts';
import { comesBefore, linedUp } from './order.ts';
import {
  again,
  cellOf,
  cellsOf,
  isGeneric,
  paired,
  rowWith,
  some,
  where,
  type Row,
} from './row.ts';

const sameKey =
  (keys: readonly Column[]) =>
  (a: Row, b: Row): Term =>
    allAlike(cellsOf(a, keys), cellsOf(b, keys));

export function isUniqueBy(
  encoding: Encoding,
  rows: readonly Row[],
  keys: readonly Column[],
): boolean {
  return rows.some(isGeneric) && encoding.proves(not(somePair(rows, sameKey(keys))));
}

/** The first row of each key, in the rows' order. */
export function firstOfEach(rows: readonly Row[], keys: readonly Column[]): Row[] {
  const lined = linedUp(rows);
  const others = again(lined);
  return where(rows, (row, i) =>
    not(
      some(others, (other) => {
        const isEarlier = comesBefore(other.order, lined[i].order);
        return isEarlier === NO ? NO : and(isEarlier, sameKey(keys)(other, row));
      }),
    ),
  );
}

/** One generic row that can be any of the rows. */
function merged(rows: readonly Row[], keys: readonly Column[]): Row {
  return rows.reduce((first, second) => {
    const isFirst = variable('Bool');
    const cells = keys.map((key) => choose(isFirst, cellOf(first, key), cellOf(second, key)));
    return {
      ...rowWith(paired(keys, cells), ite(isFirst, first.present, second.present)),
      variables: [...new Set([...first.variables, ...second.variables, isFirst])],
    };
  });
}

/** Equal keys may differ in form, as 1.0 and 1.00 do, and a group shows one of them. */
function keysOfGroup(
  encoding: Encoding,
  group: Row,
  rows: readonly Row[],
  keys: readonly Column[],
): Symbolic[] {
  return keys.map((key) => {
    const cell = cellOf(group, key);
    if (cell.form.free.length === 0) return normalized(cell);
    const members = where(again(rows), (row) => sameKey(keys)(row, group));
    const { form } = encoding.summaries.best('any', key.type, members, (row) => cellOf(row, key));
    return normalized({ ...cell, form });
  });
}

/** The rows have only the keys as cells, and no order. */
export function groupsOf(encoding: Encoding, rows: readonly Row[], keys: readonly Column[]): Row[] {
  const grouped = (row: Row, cells: readonly Symbolic[]): Row => ({
    ...rowWith(paired(keys, cells), row.present),
    variables: row.variables,
    identity: identityOfKey(cells),
  });
  if (rows.some(isGeneric)) {
    const group = merged(rows, keys);
    return [grouped(group, keysOfGroup(encoding, group, rows, keys))];
  }
  const isRepeat = (row: Row, i: number): Term =>
    any(rows.slice(0, i).map((earlier) => and(earlier.present, sameKey(keys)(earlier, row))));
  return where(rows, (row, i) => not(isRepeat(row, i))).map((row) =>
    grouped(row, cellsOf(row, keys)),
  );
}

/** Rows that are known to differ keep their identity, so a needless DISTINCT changes nothing. */
export function distinctRows(
  encoding: Encoding,
  rows: readonly Row[],
  keys: readonly Column[],
): readonly Row[] {
  return isUniqueBy(encoding, rows, keys) ? rows : groupsOf(encoding, rows, keys);
}
