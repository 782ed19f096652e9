/**
 * Five rows a table. The first passes every filter and joins with the other tables' first rows.
 * The second fails the filters. The third passes them, but nothing refers to it. The fourth has
 * NULL for all but its keys, and the fifth has NULL for the keys that refer to another table.
 */
import type { Cell } from '../../types/type.ts';
import type { DraftColumn } from './model.ts';
import { primaryKeyOf } from './names.ts';
import { stockOf } from './values.ts';

const isPrimary = (column: DraftColumn): boolean => primaryKeyOf(column.table) === column;

function keyCells(column: DraftColumn): Cell[] {
  const { columns, exclusions } = column.domain.root;
  const { hits, misses } = stockOf(column.domain.root);
  const [a, b, c, d, e] = [hits[0], ...misses.slice(0, 1), ...hits.slice(1), ...misses.slice(1)];
  const target = columns.find(isPrimary) ?? columns[0];
  if (isPrimary(column)) return column === target ? [a, b, c, d, e] : [a, b, d, e, c];
  // The first row must be unlisted, so that only the NULL keeps it from passing.
  if (exclusions.includes(column)) return [b, b, d, d, null];
  if (column === target && columns.length > 1) return [a, b, c, d, null];
  // Within one table this is a tree, so that a recursive query ends.
  const isParent = column !== target && column.table === target.table;
  return isParent ? [null, a, a, b, d] : [a, a, b, d, null];
}

function plainCells(column: DraftColumn): Cell[] {
  const { columns, tests } = column.domain.root;
  const { hits, misses } = stockOf(column.domain.root);
  // Columns that are compared with each other go through their values in opposite orders.
  const ordered = columns.indexOf(column) % 2 === 0 ? hits : hits.toReversed();
  const hit = (i: number): string => ordered[i % ordered.length];
  const wantsNull = tests.length > 0 && tests.every(({ operator }) => operator === 'is null');
  if (wantsNull) return [null, hit(0), null, hit(1), null];
  return [hit(0), misses.at(0) ?? hit(1), hit(2), null, hit(4)];
}

export function cellsOf(column: DraftColumn): Cell[] {
  const { hits, misses } = stockOf(column.domain.root);
  // A boolean or a short enum has too few values for a key.
  const isKey = (column.domain.root.isKey || isPrimary(column)) && hits.length + misses.length >= 5;
  return isKey ? keyCells(column) : plainCells(column);
}
