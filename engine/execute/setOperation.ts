/** UNION, INTERSECT and EXCEPT. To them, NULLs are equal. */
import { ref } from '../plan/build.ts';
import type { Column } from '../plan/expression.ts';
import type { Relation, SetOperation } from '../plan/node.ts';
import type { Compiler, Emit, Needed, Producer } from './compiler.ts';
import { keyedBy } from './distinct.ts';
import { assigning } from './project.ts';

/** Runs a relation with its columns copied into `targets`, as far as those are needed. */
export function compileInto(
  compiler: Compiler,
  { root, columns }: Relation,
  targets: readonly Column[],
  needed: Needed,
  emit: Emit,
): Producer {
  const copies = targets.flatMap((column, i) =>
    needed.has(column) ? [{ column, expr: ref(columns[i]) }] : [],
  );
  const wanted = new Set(copies.map(({ expr }) => expr.column));
  return compiler.node(root, wanted, assigning(compiler, copies, emit));
}

function compileUnion(
  compiler: Compiler,
  node: SetOperation,
  needed: Needed,
  emit: Emit,
): Producer {
  const { seen, key } = keyedBy(compiler, node.columns);
  const wanted = node.all ? needed : new Set(node.columns);
  const take = node.all ? emit : () => !seen.isNew(key) || emit();
  const inputs = node.inputs.map((input) =>
    compileInto(compiler, input, node.columns, wanted, take),
  );
  return () => {
    seen.clear();
    return inputs.every((input) => input());
  };
}

export function compileSetOperation(
  compiler: Compiler,
  node: SetOperation,
  needed: Needed,
  emit: Emit,
): Producer {
  if (node.operator === 'union') return compileUnion(compiler, node, needed, emit);
  const { all, columns } = node;
  const { seen, key } = keyedBy(compiler, columns);
  const keepsMatches = node.operator === 'intersect';
  /** For each key, the right rows that no left row has used up. */
  let unused: number[] = [];
  const right = compileInto(compiler, node.inputs[1], columns, new Set(columns), () => {
    const id = seen.add(key);
    unused[id] = (unused[id] ?? 0) + 1;
    return true;
  });
  const left = compileInto(compiler, node.inputs[0], columns, new Set(columns), () => {
    const id = seen.add(key);
    const count = unused[id] ?? 0;
    // Without ALL, each key is left so that its later rows are dropped.
    unused[id] = all ? count - 1 : Number(!keepsMatches);
    return count > 0 !== keepsMatches || emit();
  });
  return () => {
    seen.clear();
    unused = [];
    right();
    return left();
  };
}
