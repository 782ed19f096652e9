/** GROUP BY, with grouping sets. */
import { needing } from '../../execute/compiler.ts';
import { ref } from '../../plan/build.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { Aggregate, Assignment, GroupingCall } from '../../plan/node.ts';
import type { Demand, Encoding, Scope } from '../encoding.ts';
import { groupsOf, isUniqueBy } from '../rows/distinct.ts';
import { again, cellOf, cellsOf, paired, rowWith, scopeOf, where, type Row } from '../rows/row.ts';
import { exactly, NO } from '../smt/term.ts';
import { allAlike, nullOf, plain, type Symbolic } from '../values/symbolic.ts';
import { encodeAggregation } from './aggregateCalls.ts';

interface Group {
  readonly row: Row;
  readonly members: readonly Row[];
}

function groupsBy(encoding: Encoding, rows: readonly Row[], set: readonly Column[]): Group[] {
  if (set.length === 0) return [{ row: rowWith(new Map()), members: rows }];
  if (isUniqueBy(encoding, rows, set)) {
    return rows.map((row) => ({
      row: { ...row, order: [], fails: NO },
      members: [rowWith(row.cells)],
    }));
  }
  const candidates = again(rows);
  return groupsOf(encoding, rows, set).map((row) => ({
    row,
    members: where(candidates, (each) => allAlike(cellsOf(each, set), cellsOf(row, set))),
  }));
}

function groupingOf({ column, keys }: GroupingCall, set: readonly Column[]): Symbolic {
  const bits = keys.reduce((sofar, key) => 2 * sofar + Number(!set.includes(key)), 0);
  return plain(column.type, exactly(bits));
}

/** The input's rows with only these values as cells. */
function evaluated(
  encoding: Encoding,
  node: Aggregate,
  values: readonly Assignment[],
  outer: Scope,
): readonly Row[] {
  const columns = values.map(({ column }) => column);
  const needed = needing(
    new Set(),
    values.map(({ expr }) => expr),
  );
  const rows = encoding.rows(node.input, { outer, needed }).map((row) => {
    const scope = scopeOf(outer, row.cells);
    const cells = values.map(({ expr }) => ({ ...encoding.value(expr, scope), fails: NO }));
    const order = row.order.map((key) => ({ ...key, isPromised: false }));
    return { ...row, cells: paired(columns, cells), order };
  });
  return encoding.twins.inputOf(node, rows, columns);
}

export function encodeAggregate(
  encoding: Encoding,
  node: Aggregate,
  { outer, needed }: Demand,
): Row[] {
  const { keys, groupings } = node;
  const values = [...keys];
  const asColumn = (expr: Expr): Expr => {
    const column = { id: -values.length, name: 'argument', type: expr.type };
    values.push({ column, expr });
    return ref(column);
  };
  const calls = node.calls
    .filter(({ column }) => needed.has(column))
    .map((call) => ({
      ...call,
      args: call.args.map(asColumn),
      filter: call.filter && asColumn(call.filter),
      orderBy: call.orderBy.map((key) => ({ ...key, expr: asColumn(key.expr) })),
    }));
  const rows = evaluated(encoding, node, values, outer);
  return (node.sets ?? [keys.map(({ column }) => column)]).flatMap((set) =>
    groupsBy(encoding, rows, set).map(({ row, members }) => {
      const cells = [
        ...keys.map(({ column }) =>
          set.includes(column) ? cellOf(row, column) : nullOf(column.type),
        ),
        ...groupings.map((call) => groupingOf(call, set)),
        ...calls.map((call) => encodeAggregation(encoding, call, members, outer)),
      ];
      const columns = [...keys, ...groupings, ...calls].map(({ column }) => column);
      return { ...row, cells: paired(columns, cells) };
    }),
  );
}
