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

function neighbour(name: string, direction: number): WindowFunction {
  const start: Start = ({ partition, args, ignoreNulls, work }) => {
    const [values, offsets, fallbacks] = [args[0], args.at(1), args.at(2)];
    const isInside = (row: number): boolean => row >= 0 && row < partition.size;
    return (row) => {
      const offset = offsets ? offsets[row] : 1;
      if (offset === null) return null;
      const distance = Number(offset) * direction;
      let other = ignoreNulls ? row : row + distance;
      for (let left = Math.abs(distance); ignoreNulls && left > 0 && isInside(other);) {
        work();
        other += Math.sign(distance);
        if (values[other] !== null) left--;
      }
      return isInside(other) ? values[other] : (fallbacks?.[row] ?? null);
    };
  };
  return { name, reads: 'neighbour', takes: ['value', 'offset', 'value'], optional: 2, start };
}

/** The frame's nth value, counted from its start or, when negative, from its end. */
function nthInFrame(
  { frames, args, ignoreNulls, work }: WindowRows,
  row: number,
  nth: number,
): Value {
  const [values] = args;
  const start = frames.start(row);
  const end = frames.end(row);
  let left = Math.abs(nth);
  const step = Math.sign(nth);
  for (let other = nth > 0 ? start : end - 1; other >= start && other < end; other += step) {
    work();
    const counts = !frames.isExcluded(row, other) && !(ignoreNulls && values[other] === null);
    if (counts && --left === 0) return values[other];
  }
  return null;
}

function edge(name: string, nth: 1 | -1): WindowFunction {
  const start: Start = (rows) => (row) => nthInFrame(rows, row, nth);
  return { name, reads: 'frame edge', takes: ['value'], start };
}

const nthValue: Start = (rows) => (row) => {
  const count = rows.args[1][row];
  return count === null ? null : nthInFrame(rows, row, positiveCount(count, 'nth_value'));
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
