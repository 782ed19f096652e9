/** Which rows of a sorted partition are in each row's window frame. */
import { bisect } from '../base/bisect.ts';
import { isRuntimeError, SqlError } from '../base/error.ts';
import { resolveFunction } from '../functions/index.ts';
import type { Frames, Partition, Stretch } from '../functions/signature.ts';
import { coerce, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Frame, FrameBound, SortKey } from '../plan/node.ts';
import { findCast } from '../types/casts.ts';
import { formatValue } from '../types/format.ts';
import { DATE, INTERVAL, TIMESTAMP, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Compiler } from './compiler.ts';
import { orderFor } from './order.ts';

type Edge = (row: number) => number;

function compileOffset(compiler: Compiler, offset: Expr): () => Value {
  const value = compiler.value(offset);
  const zero = compiler.value(coerce(literal('0', UNKNOWN_TYPE), offset.type));
  const order = offset.type.compare;
  return () => {
    const amount = value();
    if (amount !== null && order(amount, zero()) >= 0) return amount;
    throw new SqlError('runtime', "A frame's offset must not be NULL or negative.", offset.span);
  };
}

/** RANGE reckons in the offset's type, or in timestamps for dates. A NULL's range is its peers. */
function rangeEdge(
  partition: Partition,
  key: SortKey,
  bound: FrameBound,
  offset: Value,
  offsetType: SqlType,
  isEnd: boolean,
): Edge {
  const keyType = key.expr.type;
  const type = offsetType !== INTERVAL ? offsetType : keyType === DATE ? TIMESTAMP : keyType;
  const goesDown = (bound.kind === 'preceding') !== key.descending;
  const shift = resolveFunction(goesDown ? '-' : '+', [type, offsetType]);
  const widen = findCast(keyType, type, 'implicit');
  if (!shift || !widen) {
    throw new Error(`RANGE cannot shift ${keyType.name} by ${offsetType.name}.`);
  }
  const order = orderFor({ ...key, expr: literal(null, type) });
  const valueAt = (row: number): Value => {
    const value = partition.sortValue(row);
    return value === null ? null : widen.run(value);
  };
  const isNotANumber = (value: Value): boolean => formatValue(value, type) === 'NaN';
  const infinity = (): Value =>
    findCast(UNKNOWN_TYPE, type, 'implicit')?.run(
      isEnd === key.descending ? '-Infinity' : 'Infinity',
    ) ?? null;
  return (row) => {
    const value = valueAt(row);
    let target: Value;
    try {
      target = value === null ? null : shift.run(value, offset);
    } catch (error) {
      if (!isRuntimeError(error)) throw error;
      // The edge is beyond every value of the type, but not beyond the NULLs.
      const isAhead = bound.kind === 'following';
      return bisect(partition.size, (other) =>
        valueAt(other) === null ? !key.nullsFirst : !isAhead,
      );
    }
    // Infinity minus infinity puts no bound on the frame, though a NaN stays outside.
    if (isNotANumber(target) && !isNotANumber(value)) target = infinity();
    return bisect(
      partition.size,
      (other) => Math.sign(order(valueAt(other), target)) >= Number(isEnd),
    );
  };
}

function compileEdge(
  compiler: Compiler,
  { unit }: Frame,
  bound: FrameBound,
  orderBy: readonly SortKey[],
  isEnd: boolean,
): (partition: Partition) => Edge {
  const offset = bound.offset && compileOffset(compiler, bound.offset);
  return (partition) => {
    const { size, groupOf, groupStarts } = partition;
    if (bound.kind === 'unbounded preceding') return () => 0;
    if (bound.kind === 'unbounded following') return () => size;
    if (unit === 'range' && offset && bound.offset) {
      return rangeEdge(partition, orderBy[0], bound, offset(), bound.offset.type, isEnd);
    }
    const distance =
      Number(offset?.() ?? 0) * (bound.kind === 'preceding' ? -1 : 1) + Number(isEnd);
    const clamp = (position: number, most: number): number => Math.max(0, Math.min(most, position));
    if (unit === 'rows') return (row) => clamp(row + distance, size);
    return (row) => groupStarts[clamp(groupOf[row] + distance, groupStarts.length - 1)];
  };
}

export function compileFrames(
  compiler: Compiler,
  frame: Frame,
  orderBy: readonly SortKey[],
): (partition: Partition) => Frames {
  const start = compileEdge(compiler, frame, frame.start, orderBy, false);
  const end = compileEdge(compiler, frame, frame.end, orderBy, true);
  const { exclude } = frame;
  return (partition) => {
    const { groupOf, groupStarts } = partition;
    const [startOf, endOf] = [start(partition), end(partition)];
    if (exclude === 'no others') return (row) => [[startOf(row), endOf(row)]];
    return (row) => {
      const [first, last] = [startOf(row), endOf(row)];
      const inFrame = (from: number, to: number): Stretch => [
        Math.max(first, from),
        Math.min(last, to),
      ];
      if (exclude === 'current row') return [inFrame(first, row), inFrame(row + 1, last)];
      const earlier = inFrame(first, groupStarts[groupOf[row]]);
      const later = inFrame(groupStarts[groupOf[row] + 1], last);
      return exclude === 'group' ? [earlier, later] : [earlier, inFrame(row, row + 1), later];
    };
  };
}
