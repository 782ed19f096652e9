/** A filter that keeps the first row of each partition, and the aggregate that does the same. */
import { orderFor } from '../../../execute/order.ts';
import { aggregate } from '../../../functions/aggregates.ts';
import { chooseAggregate } from '../../../functions/index.ts';
import type { Accumulator, AggregateFunction } from '../../../functions/signature.ts';
import { literal, passThrough, ref } from '../../../plan/build.ts';
import { emits, outputsOf, substitute } from '../../../plan/columns.ts';
import { isLiteral, type Column, type Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type {
  Assignment,
  Plan,
  PlanNode,
  SortKey,
  Window,
  WindowCall,
} from '../../../plan/node.ts';
import { isVolatile } from '../../../plan/opaqueParts.ts';
import { renameColumns } from '../../../plan/renameColumns.ts';
import { nodesOf, subqueriesIn } from '../../../plan/traverse.ts';
import type { SqlType, Value } from '../../../types/type.ts';
import type { Push } from '../filter/pushdown.ts';
import { isReadElsewhere, withConjuncts, without } from '../shapes.ts';

export interface TopOne extends Push<Window> {
  readonly call: WindowCall;
  readonly key: SortKey;
  /** The columns of the first row that something reads, those that it is grouped by aside. */
  readonly picked: readonly Column[];
}

/** The aggregate that gives a column's value in the first row, and its arguments. */
export type Picker = (column: Column, key: SortKey) => { fn: AggregateFunction; args: Expr[] };

const RANKINGS = ['row_number', 'rank', 'dense_rank'];

/** `n = 1`, `n <= 1` and `n < 2`, either way round, as the operator and the constant after `n`. */
const FIRST_ONLY = [
  { operator: '=', mirrored: '=', bound: 1 },
  { operator: '<=', mirrored: '>=', bound: 1 },
  { operator: '<', mirrored: '>', bound: 2 },
];

const isColumn = (expr: Expr, column: Column): boolean =>
  expr.kind === 'column' && expr.column === column;

function keepsFirstOnly(test: Expr, rank: Column): boolean {
  if (test.kind !== 'compare') return false;
  return FIRST_ONLY.some(
    ({ operator, mirrored, bound }) =>
      (test.operator === operator && isColumn(test.left, rank) && isLiteral(test.right, bound)) ||
      (test.operator === mirrored && isColumn(test.right, rank) && isLiteral(test.left, bound)),
  );
}

/** Of 1.0 and 1.00 in one partition, the group's key need not be the first row's value. */
function groupedColumns({ partitionBy, input }: Window): Column[] {
  return outputsOf(input).filter(
    (column) =>
      column.type.equalMeansIdentical && partitionBy.some((expr) => isColumn(expr, column)),
  );
}

export function topOneIn(push: Push<Window>, plan: Plan): TopOne[] {
  const { filter, below, conjunct } = push;
  if (below.calls.length !== 1 || below.orderBy.length !== 1) return [];
  const [[call], [key]] = [below.calls, below.orderBy];
  if (!RANKINGS.includes(call.fn.name) || !keepsFirstOnly(conjunct, call.column)) return [];
  // Each picked column gets its own copy of the key.
  if (key.expr.type.isOpaque || isVolatile(key.expr) || subqueriesIn(key.expr).length > 0) {
    return [];
  }
  const grouped = groupedColumns(below);
  const picked = outputsOf(filter).filter(
    (column) =>
      emits(below.input, column) &&
      !grouped.includes(column) &&
      isReadElsewhere([column], plan, nodesOf(below)),
  );
  return [{ ...push, call, key, picked }];
}

/** Whether MIN or MAX of the key is the column's value. Of equal values they may take another. */
export function isSortKey(column: Column, { expr }: SortKey): boolean {
  return isColumn(expr, column) && column.type.equalMeansIdentical;
}

/** MIN and MIN_BY, or MAX and MAX_BY, which skip the rows whose key is NULL. */
export function pickByExtreme(column: Column, key: SortKey): ReturnType<Picker> {
  const extreme = key.descending ? 'max' : 'min';
  const [name, args] = isSortKey(column, key)
    ? [extreme, [key.expr]]
    : [`${extreme}_by`, [ref(column), key.expr]];
  const fn = chooseAggregate(
    name,
    args.map(({ type }) => type),
  );
  if (!fn) throw new Error(`The catalogue has no ${name}.`);
  return { fn, args };
}

function firstInOrder(key: SortKey, type: SqlType): AggregateFunction {
  const order = orderFor(key);
  const start = (): Accumulator => {
    let first: { value: Value; place: Value } | undefined;
    return {
      add(value, place) {
        if (!first || order(place, first.place) < 0) first = { value, place };
      },
      result: () => first?.value ?? null,
    };
  };
  const firstBy = { descending: key.descending, nulls: key.nullsFirst ? 'first' : 'last' } as const;
  const name = `${key.descending ? 'max' : 'min'}_by_nulls_${firstBy.nulls}`;
  const traits = { fewestValues: 2, dependsOnOrder: true, keepsNulls: true, picksRow: true };
  return aggregate(name, [type, key.expr.type], type, start, { ...traits, firstBy });
}

/** As MIN_BY and MAX_BY, but a NULL key has the place that ORDER BY gives it. */
export function pickWithNulls(column: Column, key: SortKey): ReturnType<Picker> {
  return { fn: firstInOrder(key, column.type), args: [ref(column), key.expr] };
}

export function asAggregate(match: TopOne, pick: Picker, ids: Ids): PlanNode {
  const { filter, conjunct, below, call, key, picked } = match;
  const { id, span } = below;
  const sources = new Map(picked.map((column) => [column, ids.copy(column)]));
  const substitution = new Map([...sources].map(([from, to]) => [from, ref(to)]));
  const onSources = (expr: Expr): Expr => substitute(expr, substitution);
  const grouped = groupedColumns(below);
  const computed = below.partitionBy
    .filter((expr) => !grouped.some((column) => isColumn(expr, column)))
    .map((expr): Assignment => ({
      column: ids.column('partition', expr.type),
      expr: onSources(expr),
    }));
  const calls = picked.map((column) => {
    const { fn, args } = pick(column, key);
    return { column, fn, args: args.map(onSources), distinct: false, orderBy: [] };
  });
  const input: PlanNode = {
    kind: 'aggregate',
    id,
    span,
    input: renameColumns(below.input, sources),
    keys: [...grouped.map(passThrough), ...computed],
    calls,
    groupings: [],
  };
  const rank = { column: call.column, expr: literal(1, call.column.type) };
  const outputs = [...[...grouped, ...picked].map(passThrough), rank];
  const project: PlanNode = { kind: 'project', id: ids.node(), span, input, outputs };
  return withConjuncts(filter, without(filter.condition, [conjunct]), project);
}
