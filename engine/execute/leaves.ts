/** Operators that have no input. */
import { located, orSqlError, recovering, SqlError } from '../base/error.ts';
import { requireKnown } from '../catalog/schema.ts';
import { call, ref } from '../plan/build.ts';
import type { Column } from '../plan/expression.ts';
import type { Scan, Series, TableCall, Values } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import type { Compiler, Emit, Needed, Producer } from './compiler.ts';

/** The needed columns, and where they are in the table. */
export function scannedColumns(
  { columns, positions }: Scan,
  needed: Needed,
): { columns: Column[]; positions: number[] } {
  return {
    columns: columns.filter((column) => needed.has(column)),
    positions: positions.filter((_, i) => needed.has(columns[i])),
  };
}

/** No closure, so that the code which JavaScript makes for this loop serves every query. */
function emitRows(
  { registers, meter }: Compiler,
  columns: readonly (readonly Value[])[],
  slots: readonly number[],
  rowCount: number,
  emit: Emit,
): boolean {
  for (let row = 0; row < rowCount; row++) {
    meter.work(1);
    for (let i = 0; i < slots.length; i++) registers[slots[i]] = columns[i][row];
    if (!emit()) return false;
  }
  return true;
}

export function compileScan(compiler: Compiler, scan: Scan, needed: Needed, emit: Emit): Producer {
  const { columns, positions } = scannedColumns(scan, needed);
  const slots = columns.map((column) => compiler.slot(column));
  return () => {
    const table = compiler.data.get(scan.table.name);
    if (!table) return true;
    requireKnown(table, positions);
    const vectors = positions.map((position) => table.columns[position]);
    return emitRows(compiler, vectors, slots, table.rowCount, emit);
  };
}

export function compileValues(
  compiler: Compiler,
  node: Values,
  needed: Needed,
  emit: Emit,
): Producer {
  const { registers, meter } = compiler;
  const isNeeded = (_: unknown, i: number): boolean => needed.has(node.columns[i]);
  const slots = node.columns.filter(isNeeded).map((column) => compiler.slot(column));
  const rows = node.rows.map((row) => row.filter(isNeeded).map((cell) => compiler.value(cell)));
  return () => {
    for (const row of rows) {
      meter.work(1);
      for (let i = 0; i < slots.length; i++) registers[slots[i]] = row[i]();
      if (!emit()) return false;
    }
    return true;
  };
}

export function compileTableCall(compiler: Compiler, node: TableCall, emit: Emit): Producer {
  const { registers, meter } = compiler;
  const slots = node.columns.map((column) => compiler.slot(column));
  const args = node.args.map((arg) => compiler.value(arg));
  return () => {
    const rows = orSqlError(() => node.fn.rows(...args.map((arg) => arg())));
    if (rows instanceof SqlError) throw located(rows, node.span);
    return rows.every((row) => {
      meter.work(1);
      slots.forEach((slot, i) => (registers[slot] = row[i]));
      return emit();
    });
  };
}

export function compileSeries(compiler: Compiler, node: Series, emit: Emit): Producer {
  const { registers, meter } = compiler;
  const slot = compiler.slot(node.column);
  const [start, stop, step] = [node.start, node.stop, node.step].map((expr) =>
    compiler.value(expr),
  );
  // A value past the type's range is past the end too.
  const advanced = recovering(
    compiler.value(call('+', [ref(node.column), node.step], node.span)),
    null,
  );
  const zero = compiler.value(call('-', [node.step, node.step], node.span));
  const order = node.column.type.compare;
  const stepOrder = node.step.type.compare;

  function successor(value: Value): Value {
    registers[slot] = value;
    return advanced();
  }

  return () => {
    const last = stop();
    const stride = step();
    if (last === null || stride === null) return true;
    const direction = Math.sign(stepOrder(stride, zero()));
    if (direction === 0) {
      throw new SqlError('runtime', 'The step of a series cannot be zero.', node.span);
    }
    for (
      let value = start();
      value !== null && order(value, last) * direction <= 0;
      value = successor(value)
    ) {
      meter.work(1);
      registers[slot] = value;
      if (!emit()) return false;
    }
    return true;
  };
}
