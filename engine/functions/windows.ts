/** The window functions that are no aggregates. */
import { fail } from '../base/failures.ts';
import { BIGINT, DOUBLE, INTEGER } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { AggregateFunction, WindowFunction, WindowRows } from './signature.ts';

type Start = WindowFunction['start'];

function positiveCount(value: Value, name: string): number {
  if (Number(value) > 0) return Number(value);
  return fail(`The count of ${name} must be greater than zero.`, 'invalid-count');
}

/**
 * The first buckets take a row more when the rows do not divide evenly. The first count that is
 * not NULL decides, and the numbering starts at its row.
 */
const ntile: Start = ({ partition: { size }, args: [counts] }) => {
  const first = counts.findIndex((count) => count !== null);
  if (first < 0) return () => null;
  const buckets = positiveCount(counts[first], 'ntile');
  const least = Math.floor(size / buckets);
  const inLarger = (size % buckets) * (least + 1);
  const bucketOf = (row: number): number =>
    row < inLarger
      ? Math.floor(row / (least + 1))
      : (size % buckets) + Math.floor((row - inLarger) / least);
  return (row) => (row < first ? null : 1 + bucketOf(row - first));
};

/** The values that count, and for each row, and the end, how many of them come before it. */
function countedValues({ args: [all], ignoreNulls }: WindowRows): {
  values: readonly Value[];
  before: (row: number) => number;
} {
  if (!ignoreNulls) return { values: all, before: (row) => row };
  let count = 0;
  const counts = [0, ...all.map((value) => (value === null ? count : ++count))];
  return { values: all.filter((value) => value !== null), before: (row) => counts[row] };
}

function neighbour(name: string, direction: number): WindowFunction {
  const start: Start = (rows) => {
    const [own, offsets, fallbacks] = [rows.args[0], rows.args.at(1), rows.args.at(2)];
    const { values, before } = countedValues(rows);
    return (row) => {
      const offset = offsets ? offsets[row] : 1;
      if (offset === null) return null;
      const distance = Number(offset) * direction;
      if (distance === 0) return own[row];
      const place = distance + (distance < 0 ? before(row) : before(row + 1) - 1);
      return place >= 0 && place < values.length ? values[place] : (fallbacks?.[row] ?? null);
    };
  };
  return { name, reads: 'neighbour', takes: ['value', 'offset', 'value'], optional: 2, start };
}

/** A frame's nth value, counted from its start or, when negative, from its end. */
function nthInFrame(rows: WindowRows): (row: number, nth: number) => Value {
  const { values, before } = countedValues(rows);
  return (row, nth) => {
    const stretches = rows.frames(row);
    let skipped = Math.abs(nth) - 1;
    for (const [start, end] of nth > 0 ? stretches : stretches.toReversed()) {
      const count = start < end ? before(end) - before(start) : 0;
      if (skipped < count) return values[before(start) + (nth > 0 ? skipped : count - 1 - skipped)];
      skipped -= count;
    }
    return null;
  };
}

function edge(name: string, nth: 1 | -1): WindowFunction {
  const start: Start = (rows) => {
    const valueAt = nthInFrame(rows);
    return (row) => valueAt(row, nth);
  };
  return { name, reads: 'frame edge', takes: ['value'], start };
}

const nthValue: Start = (rows) => {
  const valueAt = nthInFrame(rows);
  return (row) => {
    const count = rows.args[1][row];
    return count === null ? null : valueAt(row, positiveCount(count, 'nth_value'));
  };
};

/** `of` is given the row's group of peers, where that group starts and ends, and the size of all. */
function ranking(
  name: string,
  returns: SqlType,
  of: (peers: Readonly<Record<'group' | 'first' | 'end' | 'size', number>>) => number,
): WindowFunction {
  const start: Start = ({ partition: { size, groupOf, groupStarts } }) => {
    return (row) => {
      const group = groupOf[row];
      return of({ group, first: groupStarts[group], end: groupStarts[group + 1], size });
    };
  };
  return { name, reads: 'peers', takes: [], returns, start };
}

export const ROW_NUMBER: WindowFunction = {
  name: 'row_number',
  reads: 'position',
  takes: [],
  returns: BIGINT,
  start: () => (row) => row + 1,
};

export const WINDOW_FUNCTIONS: readonly WindowFunction[] = [
  ROW_NUMBER,
  ranking('rank', BIGINT, ({ first }) => first + 1),
  ranking('dense_rank', BIGINT, ({ group }) => group + 1),
  ranking('percent_rank', DOUBLE, ({ first, size }) => (size > 1 ? first / (size - 1) : 0)),
  ranking('cume_dist', DOUBLE, ({ end, size }) => end / size),
  { name: 'ntile', reads: 'position', takes: ['count'], returns: INTEGER, start: ntile },
  neighbour('lag', -1),
  neighbour('lead', 1),
  edge('first_value', 1),
  edge('last_value', -1),
  { name: 'nth_value', reads: 'frame row', takes: ['value', 'count'], start: nthValue },
];

export function findWindowFunction(name: string): WindowFunction | undefined {
  return WINDOW_FUNCTIONS.find((each) => each.name === name);
}

export function isAggregate(fn: WindowFunction | AggregateFunction): fn is AggregateFunction {
  return 'fewestValues' in fn;
}

/** The arguments that are numbers of rows, rather than values to give back. */
export function isRowCount(fn: WindowFunction | AggregateFunction, position: number): boolean {
  return !isAggregate(fn) && fn.takes[position] !== 'value';
}
