import { passesThrough } from '../plan/build.ts';
import type { Assignment, Project } from '../plan/node.ts';
import {
  needing,
  type Compiler,
  type Emit,
  type Needed,
  type Producer,
  type RowBound,
} from './compiler.ts';

/** Computes the assignments that do more than pass a column through, then emits. */
export function assigning(
  compiler: Compiler,
  assignments: readonly Assignment[],
  emit: Emit,
): Emit {
  const { registers } = compiler;
  const computed = assignments.filter((assignment) => !passesThrough(assignment));
  if (computed.length === 0) return emit;
  const slots = computed.map(({ column }) => compiler.slot(column));
  const values = computed.map(({ expr }) => compiler.value(expr));
  if (computed.length === 1) {
    const [slot] = slots;
    const [value] = values;
    return () => {
      registers[slot] = value();
      return emit();
    };
  }
  return () => {
    for (let i = 0; i < slots.length; i++) registers[slots[i]] = values[i]();
    return emit();
  };
}

export function compileProject(
  compiler: Compiler,
  node: Project,
  needed: Needed,
  emit: Emit,
  mostRows?: RowBound,
): Producer {
  const outputs = node.outputs.filter(({ column }) => needed.has(column));
  const wanted = needing(
    [],
    outputs.map(({ expr }) => expr),
  );
  return compiler.node(node.input, wanted, assigning(compiler, outputs, emit), mostRows);
}
