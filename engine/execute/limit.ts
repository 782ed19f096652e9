import type { Expr } from '../plan/expression.ts';
import type { Limit } from '../plan/node.ts';
import { SqlError } from '../base/error.ts';
import type { Compiler, Emit, Needed, Producer } from './compiler.ts';
import { keyedBy } from './distinct.ts';

function compileCount(
  compiler: Compiler,
  expr: Expr | undefined,
  clause: string,
  absent: number,
): () => number {
  const value = expr && compiler.value(expr);
  return () => {
    const count = Number(value?.() ?? absent);
    if (count < 0) {
      throw new SqlError('runtime', `${clause} must not be negative.`, expr?.span, 'invalid-count');
    }
    return count;
  };
}

export function compileLimit(
  compiler: Compiler,
  node: Limit,
  needed: Needed,
  emit: Emit,
): Producer {
  const count = compileCount(compiler, node.count, 'LIMIT', Infinity);
  const offset = compileCount(compiler, node.offset, 'OFFSET', 0);
  const { drainsLimits } = compiler;
  const ties = node.ties && keyedBy(compiler, node.ties);
  let toSkip = 0;
  let toEmit = 0;
  let wanted = true;
  const take: Emit = () => {
    if (toSkip-- > 0) return true;
    const isTied = toEmit <= 0 && ties !== undefined && ties.seen.has(ties.key);
    if (!wanted || (toEmit <= 0 && !isTied)) return drainsLimits;
    if (--toEmit === 0) ties?.seen.add(ties.key);
    wanted = emit();
    return drainsLimits || (wanted && (toEmit > 0 || ties !== undefined));
  };
  const mostRows = ties || drainsLimits ? undefined : () => toSkip + toEmit;
  const read = new Set([...needed, ...(node.ties ?? [])]);
  const input = compiler.node(node.input, read, take, mostRows);
  return () => {
    toSkip = offset();
    toEmit = count();
    wanted = true;
    ties?.seen.clear();
    if (toEmit > 0) input();
    return wanted;
  };
}
