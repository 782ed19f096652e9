/** Sorts its input by partition and order, and computes the calls one partition at a time. */
import { located } from '../base/error.ts';
import type { Partition } from '../functions/signature.ts';
import { isAggregate } from '../functions/windows.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { SortKey, Window, WindowCall } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { compileDrain } from './drain.ts';
import { aggregated } from './frameAggregates.ts';
import { compileFrames } from './frames.ts';
import { rowOrder } from './order.ts';
import type { RowBuffer } from './rowBuffer.ts';
import { SortBuffer } from './sort.ts';

type RowOrder = (a: number, b: number) => number;

/** Where each run of equal rows starts, and then where the last one ends. */
function runStarts(rows: Int32Array, order: RowOrder): number[] {
  const starts: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    if (i === 0 || order(rows[i - 1], rows[i]) !== 0) starts.push(i);
  }
  starts.push(rows.length);
  return starts;
}

function partitionOf(rows: Int32Array, order: RowOrder, sortValues: readonly Value[]): Partition {
  const groupStarts = runStarts(rows, order);
  const groupOf = Array<number>(rows.length);
  for (let row = 0, group = 0; row < rows.length; row++) {
    if (row === groupStarts[group + 1]) group++;
    groupOf[row] = group;
  }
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
): (rows: Int32Array, partition: Partition) => Value[] {
  const { meter } = compiler;
  const values = call.args.map((arg) => compiler.value(arg));
  const filter = call.filter && compiler.test(call.filter);
  const framesOf = compileFrames(compiler, call.frame, node.orderBy);
  return (rows, partition) => {
    const args = values.map((): Value[] => []);
    const passes = Array<boolean>(rows.length).fill(true);
    const readsRows = values.length > 0 || filter !== undefined;
    for (let row = 0; readsRows && row < rows.length; row++) {
      buffer.load(rows[row]);
      if (filter) passes[row] = filter();
      for (let i = 0; i < values.length; i++) args[i].push(passes[row] ? values[i]() : null);
    }
    try {
      const { fn, ignoreNulls } = call;
      const input = { partition, frames: framesOf(partition), args, ignoreNulls };
      const compute = isAggregate(fn)
        ? aggregated(fn, call, input, passes, meter)
        : fn.start(input);
      return passes.map((_, row) => compute(row));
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
  const { registers } = compiler;
  const calls = node.calls.filter(({ column }) => needed.has(column));
  const partitionKeys = node.partitionBy.map((expr): SortKey => ({
    expr,
    descending: false,
    nullsFirst: false,
  }));
  const keys = [...partitionKeys, ...node.orderBy];
  const kept = needing(needed, calls.flatMap(inputsOfCall));
  const wanted = needing(
    kept,
    keys.map(({ expr }) => expr),
  );
  const columns = outputsOf(node.input).filter((column) => kept.has(column));
  const buffer = new SortBuffer(compiler, node, columns, keys);
  const computes = calls.map((call) => compileCall(compiler, call, node, buffer.rows));
  const slots = calls.map(({ column }) => compiler.slot(column));
  const input = compileDrain(compiler, node.input, wanted, buffer);

  function emitPartition(rows: Int32Array, partition: Partition): boolean {
    const results = computes.map((compute) => compute(rows, partition));
    for (let row = 0; row < rows.length; row++) {
      buffer.rows.load(rows[row]);
      for (let call = 0; call < slots.length; call++) registers[slots[call]] = results[call][row];
      if (!emit()) return false;
    }
    return true;
  }

  return () => {
    buffer.clear();
    input();
    const sorted = buffer.sorted();
    const starts = runStarts(sorted, rowOrder(partitionKeys, buffer.values));
    const orderValues = buffer.values.slice(partitionKeys.length);
    const order = rowOrder(node.orderBy, orderValues);
    return starts.slice(1).every((end, i) => {
      const rows = sorted.subarray(starts[i], end);
      return emitPartition(rows, partitionOf(rows, order, orderValues.at(0) ?? []));
    });
  };
}
