/** A recursive CTE and its work table. Rows are emitted as they are found, so a LIMIT ends it. */
import type { Recursive, WorkTable } from '../plan/node.ts';
import type { Compiler, Emit, Producer } from './compiler.ts';
import { keyedBy } from './distinct.ts';
import { RowBuffer } from './rowBuffer.ts';
import { compileInto } from './setOperation.ts';

export function compileRecursive(compiler: Compiler, node: Recursive, emit: Emit): Producer {
  const { registers, meter } = compiler;
  const { columns, all } = node;
  const workTable = { rows: new RowBuffer(compiler, columns) };
  let found = new RowBuffer(compiler, columns);
  compiler.workTables.set(node.iteration, workTable);
  const iteration = compiler.slot(node.iteration);
  const { seen, key } = keyedBy(compiler, columns);
  const take: Emit = () => {
    if (!all && !seen.isNew(key)) return true;
    found.save();
    return emit();
  };
  const anchor = compileInto(compiler, node.anchor, columns, new Set(columns), take);
  const term = compileInto(compiler, node.term, columns, new Set(columns), take);
  // Never repeats, so that whatever was built from an earlier work table is seen to be stale.
  let round = 0;
  return () => {
    seen.clear();
    found.clear();
    if (!anchor()) return false;
    while (found.length > 0) {
      meter.iterate();
      const spare = workTable.rows;
      workTable.rows = found;
      found = spare;
      found.clear();
      registers[iteration] = ++round;
      if (!term()) return false;
    }
    return true;
  };
}

export function compileWorkTable(compiler: Compiler, node: WorkTable, emit: Emit): Producer {
  const { registers, meter } = compiler;
  const { replica } = node;
  const workTable = compiler.workTables.get(node.iteration);
  if (!workTable) throw new Error(`The work table of ${node.name} is outside its CTE.`);
  const slots = node.columns.map((column) => compiler.slot(column));
  return () => {
    const { rows } = workTable;
    for (let row = 0; row < rows.length; row++) {
      meter.work(1);
      rows.load(row, slots);
      if (replica) {
        for (const column of replica.columns) {
          registers[compiler.slot(column)] ??= replica.readNull(column.type);
        }
      }
      if (!emit()) return false;
    }
    return true;
  };
}
