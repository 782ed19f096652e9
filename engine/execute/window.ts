/** Sorts its input by partition and order, and computes the calls one partition at a time. */
import { located } from '../base/error.ts';
import type { Partition } from '../functions/signature.ts';
import { isAggregate } from '../functions/windows.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { SortKey, Window, WindowCall } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { aggregated } from './frameAggregates.ts';
import { compileFrames } from './frames.ts';
import { RowBuffer } from './rowBuffer.ts';
import { rowOrder, sortedRows } from './sort.ts';

type RowOrder = (a: number, b: number) => number;

/** Where each run of equal rows starts, and then where the last one ends. */
function runStarts(rows: readonly number[], order: RowOrder): number[] {
  const starts = rows.flatMap((row, i) => (i === 0 || order(rows[i - 1], row) !== 0 ? [i] : []));
  return [...starts, rows.length];
}

function partitionOf(
  rows: readonly number[],
  order: RowOrder,
  sortValues: readonly Value[],
): Partition {
  const groupStarts = runStarts(rows, order);
  let group = 0;
  const groupOf = rows.map((_, i) => (i === groupStarts[group + 1] ? ++group : group));
  return { size: rows.length, groupOf, groupStarts, sortValue: (row) => sortValues[rows[row]] };
}

function inputsOfCall({ args, filter, frame }: WindowCall): Expr[] {
  return [...args, filter, frame.start.offset, frame.end.offset].filter(
    (expr) => expr !== undefined,
  );
}

function compileCall(
  compiler: Compiler,
  call: WindowCall,
  node: Window,
  buffer: RowBuffer,
): (rows: readonly number[], partition: Partition) => Value[] {
  const { meter } = compiler;
  const values = call.args.map((arg) => compiler.value(arg));
  const filter = call.filter && compiler.test(call.filter);
  const framesOf = compileFrames(compiler, call.frame, node.orderBy);
  return (rows, partition) => {
    const args = values.map((): Value[] => []);
    const passes = rows.map((row) => {
      buffer.load(row);
      const passed = !filter || filter();
      values.forEach((value, i) => args[i].push(passed ? value() : null));
      return passed;
    });
    try {
      const { fn, ignoreNulls } = call;
      const input = { partition, frames: framesOf(partition), args, ignoreNulls };
      const compute = isAggregate(fn)
        ? aggregated(fn, call, input, passes, meter)
        : fn.start(input);
      return rows.map((_, i) => compute(i));
    } catch (error) {
      throw located(error, call.span);
    }
  };
}

export function compileWindow(
  compiler: Compiler,
  node: Window,
  needed: Needed,
  emit: Emit,
): Producer {
  const { registers, meter } = compiler;
  const calls = node.calls.filter(({ column }) => needed.has(column));
  const partitionKeys = node.partitionBy.map((expr): SortKey => ({
    expr,
    descending: false,
    nullsFirst: false,
  }));
  const keys = [...partitionKeys, ...node.orderBy];
  const wanted = needing(needed, [...keys.map(({ expr }) => expr), ...calls.flatMap(inputsOfCall)]);
  const buffer = new RowBuffer(
    compiler,
    outputsOf(node.input).filter((column) => wanted.has(column)),
  );
  const computes = calls.map((call) => compileCall(compiler, call, node, buffer));
  const slots = calls.map(({ column }) => compiler.slot(column));
  const keyOfRow = keys.map(({ expr }) => compiler.value(expr));
  let keyValues: Value[][] = [];
  const input = compiler.node(node.input, wanted, () => {
    buffer.save();
    keyOfRow.forEach((key, i) => keyValues[i].push(key()));
    return true;
  });
  return () => {
    buffer.clear();
    keyValues = keys.map(() => []);
    input();
    const order = rowOrder(keys, keyValues);
    const sorted = sortedRows(buffer.length, order, meter);
    const starts = runStarts(sorted, rowOrder(partitionKeys, keyValues));
    return starts.slice(1).every((end, i) => {
      const rows = sorted.slice(starts[i], end);
      const partition = partitionOf(rows, order, keyValues.at(partitionKeys.length) ?? []);
      const results = computes.map((compute) => compute(rows, partition));
      return rows.every((row, position) => {
        buffer.load(row);
        slots.forEach((slot, call) => (registers[slot] = results[call][position]));
        return emit();
      });
    });
  };
}
