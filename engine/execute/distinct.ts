import { ref } from '../plan/build.ts';
import type { Column } from '../plan/expression.ts';
import type { Distinct } from '../plan/node.ts';
import type { Compiler, Emit, Evaluate, Needed, Producer } from './compiler.ts';
import { KeyTable } from './keyTable.ts';

/** A table of the columns' values, in which NULLs are equal, and the current row's key in it. */
export function keyedBy(
  compiler: Compiler,
  columns: readonly Column[],
): { seen: KeyTable; key: Evaluate[] } {
  return {
    seen: new KeyTable(compiler.meter, columns),
    key: columns.map((column) => compiler.value(ref(column))),
  };
}

export function compileDistinct(
  compiler: Compiler,
  node: Distinct,
  needed: Needed,
  emit: Emit,
): Producer {
  const { seen, key } = keyedBy(compiler, node.keys);
  const input = compiler.node(
    node.input,
    new Set([...needed, ...node.keys]),
    () => !seen.isNew(key) || emit(),
  );
  return () => {
    seen.clear();
    return input();
  };
}
