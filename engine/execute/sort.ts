import { outputsOf } from '../plan/columns.ts';
import type { Sort, SortKey } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import type { Meter } from './budget.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { RowBuffer } from './rowBuffer.ts';

export function orderFor({
  expr,
  descending,
  nullsFirst,
}: SortKey): (a: Value, b: Value) => number {
  const order = expr.type.compare;
  const nullIs = nullsFirst ? -1 : 1;
  return (a, b) => {
    if (a === null) return b === null ? 0 : nullIs;
    if (b === null) return -nullIs;
    return descending ? order(b, a) : order(a, b);
  };
}

/** Compares rows by number, given each key's values for all rows. */
export function rowOrder(
  keys: readonly SortKey[],
  values: readonly (readonly Value[])[],
): (a: number, b: number) => number {
  const orders = keys.map(orderFor);
  return (a, b) => {
    for (let i = 0; i < orders.length; i++) {
      const order = orders[i](values[i][a], values[i][b]);
      if (order !== 0) return order;
    }
    return 0;
  };
}

/** The row numbers in order. Ties keep the order in which they came. */
export function sortedRows(
  count: number,
  order: (a: number, b: number) => number,
  meter: Meter,
): number[] {
  meter.work(count * Math.ceil(Math.log2(count + 1) / 2));
  return Array.from({ length: count }, (_, row) => row).sort(order);
}

export function compileSort(compiler: Compiler, node: Sort, needed: Needed, emit: Emit): Producer {
  const exprs = node.keys.map(({ expr }) => expr);
  const wanted = needing(needed, exprs);
  const rows = new RowBuffer(
    compiler,
    outputsOf(node).filter((column) => wanted.has(column)),
  );
  const keys = exprs.map((expr) => compiler.value(expr));
  let values: Value[][] = [];
  const input = compiler.node(node.input, wanted, () => {
    rows.save();
    for (let i = 0; i < keys.length; i++) values[i].push(keys[i]());
    return true;
  });
  return () => {
    rows.clear();
    values = keys.map(() => []);
    input();
    return sortedRows(rows.length, rowOrder(node.keys, values), compiler.meter).every((row) => {
      rows.load(row);
      return emit();
    });
  };
}
