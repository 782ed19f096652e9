/** The value of each window function for the rows of one sorted partition, asked for in order. */
import type { WindowCall, WindowFunction } from '../plan/node.ts';
import { SqlError } from '../base/error.ts';
import type { Accumulator, AggregateFunction } from '../functions/signature.ts';
import type { Value } from '../types/type.ts';
import type { Meter } from './budget.ts';
import type { Frames, Partition } from './frames.ts';
import { KeyTable } from './keyTable.ts';

export interface WindowInput {
  readonly call: WindowCall;
  readonly partition: Partition;
  readonly frames: Frames;
  readonly meter: Meter;
  /** Each argument's value in each row. */
  readonly args: readonly (readonly Value[])[];
  /** Whether each row passes the FILTER. */
  readonly passes: readonly boolean[];
}

type Compute = (row: number) => Value;

function positiveCount(value: Value, { fn, span }: WindowCall): number {
  if (Number(value) > 0) return Number(value);
  throw new SqlError(
    'runtime',
    `The count of ${fn as WindowFunction} must be greater than zero.`,
    span,
  );
}

/** The first buckets take a row more when the rows do not divide evenly. */
/** The first count that is not NULL decides, and the numbering starts at its row. */
function ntile({ call, partition: { size }, args }: WindowInput): Compute {
  const first = args[0].findIndex((count) => count !== null);
  if (first < 0) return () => null;
  const buckets = positiveCount(args[0][first], call);
  const least = Math.floor(size / buckets);
  const inLarger = (size % buckets) * (least + 1);
  const bucketOf = (row: number): number =>
    row < inLarger
      ? Math.floor(row / (least + 1))
      : (size % buckets) + Math.floor((row - inLarger) / least);
  return (row) => (row < first ? null : 1 + bucketOf(row - first));
}

function neighbour({ call, partition, args, meter }: WindowInput, direction: number): Compute {
  const [values, offsets, fallbacks] = [args[0], args.at(1), args.at(2)];
  return (row) => {
    const offset = offsets ? offsets[row] : 1;
    if (offset === null) return null;
    const distance = Number(offset) * direction;
    let other = call.ignoreNulls ? row : row + distance;
    if (call.ignoreNulls) {
      for (let left = Math.abs(distance); left > 0 && other >= 0 && other < partition.size;) {
        meter.work(1);
        other += Math.sign(distance);
        if (values[other] !== null) left--;
      }
    }
    return other >= 0 && other < partition.size ? values[other] : (fallbacks?.[row] ?? null);
  };
}

/** The frame's nth value, counted from its start or, when negative, from its end. */
function nthInFrame(
  { call, frames, args: [values], meter }: WindowInput,
  row: number,
  nth: number,
): Value {
  const start = frames.start(row);
  const end = frames.end(row);
  let left = Math.abs(nth);
  for (
    let other = nth > 0 ? start : end - 1;
    other >= start && other < end;
    other += Math.sign(nth)
  ) {
    meter.work(1);
    const counts = !frames.isExcluded(row, other) && !(call.ignoreNulls && values[other] === null);
    if (counts && --left === 0) return values[other];
  }
  return null;
}

/** A frame that only grows at its end goes on from the previous row's accumulator. */
function aggregated(
  fn: AggregateFunction,
  { call, frames, args, passes, meter }: WindowInput,
): Compute {
  const seen = call.distinct ? new KeyTable(meter, call.args) : undefined;
  let accumulator: Accumulator | undefined;
  let from = 0;
  let next = 0;
  const key = args.map((values) => () => values[next]);
  const skipsNulls = !fn.keepsNulls || call.ignoreNulls;
  return (row) => {
    const start = frames.start(row);
    const end = frames.end(row);
    if (!accumulator || start !== from || end < next || call.frame.exclude !== 'no others') {
      accumulator = fn.start();
      seen?.clear();
      from = next = start;
    }
    for (; next < end; next++) {
      meter.work(1);
      const value = args.length > 0 ? args[0][next] : true;
      if ((value === null && skipsNulls) || !passes[next] || frames.isExcluded(row, next)) continue;
      if (!seen || seen.isNew(key)) accumulator.add(value, args.at(1)?.[next] ?? null);
    }
    return accumulator.result();
  };
}

export function windowFunction(input: WindowInput): Compute {
  const { call, args } = input;
  const { size, groupOf, groupStarts } = input.partition;
  switch (call.fn) {
    case 'row_number':
      return (row) => row + 1;
    case 'rank':
      return (row) => groupStarts[groupOf[row]] + 1;
    case 'dense_rank':
      return (row) => groupOf[row] + 1;
    case 'percent_rank':
      return (row) => (size > 1 ? groupStarts[groupOf[row]] / (size - 1) : 0);
    case 'cume_dist':
      return (row) => groupStarts[groupOf[row] + 1] / size;
    case 'ntile':
      return ntile(input);
    case 'lag':
      return neighbour(input, -1);
    case 'lead':
      return neighbour(input, 1);
    case 'first_value':
      return (row) => nthInFrame(input, row, 1);
    case 'last_value':
      return (row) => nthInFrame(input, row, -1);
    case 'nth_value':
      return (row) =>
        args[1][row] === null ? null : nthInFrame(input, row, positiveCount(args[1][row], call));
    default:
      return aggregated(call.fn, input);
  }
}
