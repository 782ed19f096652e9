/** Aggregates and windows as SQL. */
import { isRowCount } from '../../functions/windows.ts';
import { coerce, isNot } from '../../plan/build.ts';
import { columnsIn, emits, reads } from '../../plan/columns.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { Aggregate, AggregateCall, SortKey, Window } from '../../plan/node.ts';
import { frameText, printCall } from '../../plan/printNode.ts';
import { BIGINT, INTEGER } from '../../types/index.ts';
import { STAGES, type Block, type Reach } from './block.ts';
import { inReach, type Writer } from './writer.ts';

/** In GROUP BY a constant would be a position, so any key but an input column is computed first. */
function withKeys(writer: Writer, node: Aggregate, outer: Reach): Block {
  const input = writer.upTo(STAGES.where, node.input, outer);
  const sources = node.keys.map(({ expr }) =>
    expr.kind === 'column' && emits(node.input, expr.column) ? expr.column : undefined,
  );
  const keys = node.keys.map(
    ({ column, expr }) => [column, writer.expression(expr, inReach(outer, input))] as const,
  );
  const block = { ...input, columns: new Map([...input.columns, ...keys]) };
  return sources.includes(undefined) || new Set(sources).size < sources.length
    ? writer.sealed(block)
    : block;
}

/** PostgreSQL has no MAX_BY, so the value is taken from the front of an ordered array. */
function callSql(writer: Writer, call: AggregateCall, reach: Reach): string {
  const show = (expr: Expr): string => writer.expression(expr, reach);
  const { firstBy } = call.fn;
  const isPlain = !call.distinct && !call.filter && call.orderBy.length === 0;
  if (!firstBy || !isPlain || call.column.type.element) return printCall(call, show);
  writer.remarks.add('An array stands in for MIN_BY or MAX_BY here, and SQLite has no arrays.');
  const [value, expr] = call.args;
  const { descending, nulls } = firstBy;
  const order = orderText([{ expr, descending, nullsFirst: nulls === 'first' }], show);
  const filter = nulls === 'skipped' ? ` FILTER (WHERE ${show(isNot(expr, null))})` : '';
  return `(array_agg(${show(value)} ORDER BY ${order})${filter})[1]`;
}

export function aggregateBlock(writer: Writer, node: Aggregate, outer: Reach): Block {
  const input = withKeys(writer, node, outer);
  const reach = inReach(outer, input);
  const list = (keys: readonly Column[]): string => keys.map((key) => reach.get(key)).join(', ');
  const keys = node.keys.map(({ column }) => column);
  if (
    node.calls.some(({ args }) =>
      args.some((arg) => columnsIn(arg).length > 0 && !reads(arg, node.input)),
    )
  ) {
    writer.remarks.add(
      'An aggregate here reads only outer columns, so SQL would count it to the outer query.',
    );
  }
  const columns = new Map([
    ...keys.map((key) => [key, list([key])] as const),
    ...node.calls.map((call) => [call.column, callSql(writer, call, reach)] as const),
    ...node.groupings.map((call) => [call.column, `GROUPING(${list(call.keys)})`] as const),
  ]);
  const groupBy = node.sets
    ? `GROUPING SETS (${node.sets.map((set) => `(${list(set)})`).join(', ')})`
    : list(keys);
  const block = { ...input, stage: STAGES.grouped, columns, groupBy };
  if (groupBy) return block;
  // Without GROUP BY only a selected aggregate makes it one row, so it is closed while it has one.
  const count: Column = { id: 0, name: 'n', type: BIGINT };
  return writer.sealed(
    columns.size > 0 ? block : { ...block, columns: new Map([[count, 'count(*)']]) },
  );
}

export function windowBlock(writer: Writer, node: Window, outer: Reach): Block {
  const input = writer.upTo(STAGES.where, node.input, outer);
  const show = (expr: Expr): string => writer.expression(expr, inReach(outer, input));
  const over = [
    ...(node.partitionBy.length > 0
      ? [`PARTITION BY ${node.partitionBy.map(show).join(', ')}`]
      : []),
    ...(node.orderBy.length > 0 ? [`ORDER BY ${orderText(node.orderBy, show)}`] : []),
  ].join(' ');
  const calls = node.calls.map((call) => {
    // The counts of lag, ntile and the like are plain integers to PostgreSQL.
    const narrowed = call.args.map((arg, i) => (isRowCount(call.fn, i) ? asInteger(arg) : arg));
    const text = printCall({ ...call, args: narrowed }, show);
    return [call.column, `${text} OVER (${(over + frameText(call.frame, show)).trim()})`] as const;
  });
  return { ...input, stage: STAGES.selected, columns: new Map([...input.columns, ...calls]) };
}

function asInteger(count: Expr): Expr {
  return count.kind === 'literal' ? { ...count, type: INTEGER } : coerce(count, INTEGER);
}

/** Engines disagree on where NULLs sort, so it is always said. */
export function orderText(keys: readonly SortKey[], show: (expr: Expr) => string): string {
  return keys
    .map(
      ({ expr, descending, nullsFirst }) =>
        `${show(expr)}${descending ? ' DESC' : ''} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`,
    )
    .join(', ');
}
