/** An aggregate in two stages: one below a join, and one that combines its results above it. */
import { inputsOfCall } from '../../../execute/aggregateCall.ts';
import { hasAtLeastOneRow, keysOf } from '../../../facts/keys.ts';
import { aggregateCall, coalesce, coerce, literal, passThrough, ref } from '../../../plan/build.ts';
import { columnsIn, dependsOn, emits, outputsOf } from '../../../plan/columns.ts';
import type { Column, Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import { emitsSide, isJoin, pads, type Side } from '../../../plan/joins.ts';
import type { Aggregate, AggregateCall, Join, PlanNode } from '../../../plan/node.ts';
import { isVolatile } from '../../../plan/opaqueParts.ts';
import { nodesOf } from '../../../plan/traverse.ts';
import { readsOnly } from '../shapes.ts';

export interface SplitAggregate {
  readonly aggregate: Aggregate;
  readonly join: Join;
  readonly side: Side;
  /** The columns of that side which the join and the grouping read. */
  readonly keys: readonly Column[];
}

const ADDED_UP = ['count', 'count_if', 'sum'];
const REPEATED = ['min', 'max', 'bool_and', 'bool_or', 'bit_and', 'bit_or'];

/** Whether its result can be put together from its results over parts, to the last digit. */
function isSplittable({ fn }: AggregateCall): boolean {
  if (fn.isVariant || fn.opaque) return false;
  if (ADDED_UP.includes(fn.name)) return !fn.returns.floatDigits;
  return REPEATED.includes(fn.name) && fn.returns.equalMeansIdentical;
}

export function splitsOf(aggregate: Aggregate, join: Join): SplitAggregate[] {
  const { calls } = aggregate;
  if (!emitsSide(join, 'right') || join.type === 'single') return [];
  if (calls.length === 0 || !calls.every(isSplittable) || dependsOn(join.right, join.left)) {
    return [];
  }
  const deciders = [join.on, ...aggregate.keys.map(({ expr }) => expr)];
  // Rows that agree in every column still part ways in `GROUP BY random()`.
  if (deciders.some(isVolatile)) return [];
  const read = new Set(deciders.flatMap(columnsIn));
  // COUNT(*) could go to either side, and the right one more often has the many rows.
  return (['right', 'left'] as const).flatMap((side) => {
    const input = join[side];
    const keys = [...read].filter((column) => emits(input, column));
    const isOwn = calls.flatMap(inputsOfCall).every((expr) => readsOnly(expr, input, join));
    const shrinks = !keysOf(input).some(({ columns }) => columns.every((each) => read.has(each)));
    const isExact = keys.every(({ type }) => type.equalMeansIdentical);
    // Above another join, it would be split again at each level.
    return isOwn && shrinks && isExact && !nodesOf(input).some(isJoin)
      ? [{ aggregate, join, side, keys }]
      : [];
  });
}

interface SplitCall {
  readonly partial: AggregateCall;
  readonly total: AggregateCall;
  /** The old call's value, from the total. */
  readonly result: Expr;
}

function split(call: AggregateCall, mayBeEmpty: boolean, ids: Ids): SplitCall {
  const { fn, column, span } = call;
  const partial = { ...call, column: ids.column(`partial_${fn.name}`, column.type) };
  const name = ADDED_UP.includes(fn.name) ? 'sum' : fn.name;
  const total = { ...aggregateCall(name, [partial.column], `total_${fn.name}`, ids), span };
  const value = coerce(ref(total.column), column.type);
  const needsZero = mayBeEmpty && fn.fewestValues === 0;
  return { partial, total, result: needsZero ? coalesce([value, literal(0, value.type)]) : value };
}

export function inTwoStages({ aggregate, join, side, keys }: SplitAggregate, ids: Ids): PlanNode {
  const { span } = aggregate;
  const mayBeEmpty = pads(join, side) || hasAtLeastOneRow(aggregate);
  const parts = aggregate.calls.map((call) => split(call, mayBeEmpty, ids));
  const partial: Aggregate = {
    kind: 'aggregate',
    id: ids.node(),
    span,
    input: join[side],
    keys: keys.map(passThrough),
    calls: parts.map((part) => part.partial),
    groupings: [],
  };
  const calls = parts.map((part) => part.total);
  const results = new Map(aggregate.calls.map(({ column }, i) => [column, parts[i].result]));
  return {
    kind: 'project',
    id: ids.node(),
    span,
    input: { ...aggregate, input: { ...join, [side]: partial }, calls },
    outputs: outputsOf(aggregate).map((column) => ({
      column,
      expr: results.get(column) ?? ref(column),
    })),
  };
}
