/** Follows the rows that outer joins pad with NULLs, from each join up through the plan. */
import { isNeverTrueWhen, isNullWhen } from '../../facts/outcomes.ts';
import { outputsOf } from '../../plan/columns.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import { opposite, pads, type Side } from '../../plan/joins.ts';
import { memoized } from '../../plan/memo.ts';
import type { AggregateCall, Assignment, Join, PlanNode } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';

/** The padded rows of one side of one join, as they come out of some node. */
export interface Padding {
  readonly join: Join;
  readonly side: Side;
  /** The columns that are NULL in them. After an aggregate, in a group that has no other rows. */
  readonly nulls: ReadonlySet<Column>;
  /** For each column that only copies one of the padded side's, that column. */
  readonly copies: ReadonlyMap<Column, Column>;
  /** The nodes that they have passed since the join. */
  readonly path: readonly PlanNode[];
  /** Whether one of those lets none of them through. */
  readonly isDropped: boolean;
}

export function drops(condition: Expr, { nulls }: Padding): boolean {
  return isNeverTrueWhen(condition, (column) => nulls.has(column));
}

function isNullIn(expr: Expr, { nulls }: Padding): boolean {
  return isNullWhen(expr, (column) => nulls.has(column));
}

/** Whether the call gives the same with the padded rows as without them. */
export function skips({ fn, args }: AggregateCall, padding: Padding): boolean {
  const skipsNulls = ['count', 'sum', 'avg', 'min', 'max', 'string_agg', 'bool_and', 'bool_or'];
  return skipsNulls.includes(fn.name) && args.length > 0 && isNullIn(args[0], padding);
}

/** Whether the join is in a subquery, CTE or view that the FROM clause reads. */
export function isNested({ path }: Padding): boolean {
  return path.some(({ kind }) => kind === 'project');
}

function assigned(padding: Padding, outputs: readonly Assignment[]): Padding {
  const nulls = outputs.filter(({ expr }) => isNullIn(expr, padding)).map(({ column }) => column);
  const copies = outputs.flatMap(({ column, expr }): [Column, Column][] => {
    const origin = expr.kind === 'column' && padding.copies.get(expr.column);
    return origin ? [[column, origin]] : [];
  });
  return { ...padding, nulls: new Set(nulls), copies: new Map(copies) };
}

function withNulls(padding: Padding, columns: readonly Column[]): Padding {
  return { ...padding, nulls: new Set([...padding.nulls, ...columns]) };
}

function throughJoin(padding: Padding, join: Join, from: Side): Padding {
  if (!drops(join.on, padding) || join.type === 'anti') return padding;
  const other = opposite(from);
  return pads(join, other)
    ? withNulls(padding, outputsOf(join[other]))
    : { ...padding, isDropped: true };
}

/** Nothing, where the rows can no longer be told from others. */
function through(padding: Padding, node: PlanNode, position: number): Padding | undefined {
  switch (node.kind) {
    case 'filter':
      return drops(node.condition, padding) ? { ...padding, isDropped: true } : padding;
    case 'project':
      return assigned(padding, node.outputs);
    case 'join':
      return throughJoin(padding, node, position === 0 ? 'left' : 'right');
    case 'aggregate': {
      if (node.keys.length === 0 || node.sets) return undefined;
      const empty = node.calls.filter((call) => skips(call, padding) && call.fn.fewestValues > 0);
      return withNulls(
        assigned(padding, node.keys),
        empty.map(({ column }) => column),
      );
    }
    case 'setOperation': {
      if (node.operator !== 'union') return undefined;
      const { columns } = node.inputs[position];
      const nulls = node.columns.filter((_, i) => padding.nulls.has(columns[i]));
      return { ...padding, nulls: new Set(nulls), copies: new Map() };
    }
    case 'window':
    case 'distinct':
    case 'sort':
    case 'limit':
      return padding;
    default:
      return undefined;
  }
}

function madeBy(join: Join): Padding[] {
  return (['right', 'left'] as const)
    .filter((side) => pads(join, side))
    .map((side) => {
      const columns = outputsOf(join[side]);
      const copies = new Map(columns.map((column) => [column, column]));
      return { join, side, nulls: new Set(columns), copies, path: [], isDropped: false };
    });
}

/** Of every outer join at or beneath the node, the outermost first. */
const paddingsIn: (node: PlanNode) => readonly Padding[] = memoized((node) => {
  const passed = inputsOf(node).flatMap((input, position) =>
    paddingsIn(input).flatMap((padding) => {
      const next = through(padding, node, position);
      return next?.nulls.size ? [{ ...next, path: [...padding.path, node] }] : [];
    }),
  );
  return node.kind === 'join' ? [...madeBy(node), ...passed] : passed;
});

/** Those whose rows come out of the node. */
export function livePaddingsIn(node: PlanNode): Padding[] {
  return paddingsIn(node).filter(({ isDropped }) => !isDropped);
}

/** The same rows, as they come out of another node. */
export function samePaddingIn(node: PlanNode, { join, side }: Padding): Padding | undefined {
  return paddingsIn(node).find((each) => each.join === join && each.side === side);
}
