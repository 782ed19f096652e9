/** GROUP BY, with grouping sets. */
import { inputsOfCall } from '../../execute/aggregate.ts';
import { needing } from '../../execute/compiler.ts';
import type { Column } from '../../plan/expression.ts';
import type { Aggregate, GroupingCall } from '../../plan/node.ts';
import type { Demand, Encoding } from '../encoding.ts';
import { groupsOf, isUniqueBy } from '../rows/distinct.ts';
import { again, cellsOf, rowWith, scopeOf, where, type Row } from '../rows/row.ts';
import { exactly, NO } from '../smt/term.ts';
import { allAlike, nullOf, plain, type Symbolic } from '../values/symbolic.ts';
import { encodeAggregation } from './aggregateCalls.ts';

interface Group {
  readonly row: Row;
  readonly members: readonly Row[];
}

/** `keyed` has the rows' keys as cells. */
function groupsBy(
  encoding: Encoding,
  rows: readonly Row[],
  keyed: readonly Row[],
  set: readonly Column[],
): Group[] {
  if (set.length === 0) return [{ row: rowWith(new Map()), members: rows }];
  if (isUniqueBy(encoding, keyed, set)) {
    return keyed.map((row, i) => ({
      row: { ...row, order: [], fails: NO },
      members: [rowWith(rows[i].cells)],
    }));
  }
  // A key may be an input column passed through, whose value is the same in both.
  const whole = rows.map((row, i) => ({ ...row, cells: scopeOf(row.cells, keyed[i].cells) }));
  const candidates = again(whole);
  return groupsOf(encoding, keyed, set).map((row) => ({
    row,
    members: where(candidates, (each) => allAlike(cellsOf(each, set), cellsOf(row, set))),
  }));
}

function groupingOf({ column, keys }: GroupingCall, set: readonly Column[]): Symbolic {
  const bits = keys.reduce((sofar, key) => 2 * sofar + Number(!set.includes(key)), 0);
  return plain(column.type, exactly(bits));
}

export function encodeAggregate(
  encoding: Encoding,
  node: Aggregate,
  { outer, needed }: Demand,
): Row[] {
  const { keys, groupings } = node;
  const calls = node.calls.filter(({ column }) => needed.has(column));
  const read = [...keys.map(({ expr }) => expr), ...calls.flatMap(inputsOfCall)];
  const input = encoding.rows(node.input, { outer, needed: needing(new Set(), read) });
  const rows = input.map((row) => ({
    ...row,
    order: row.order.map((key) => ({ ...key, isPromised: false })),
  }));
  const keyed = rows.map((row) => {
    const scope = scopeOf(outer, row.cells);
    const cells = keys.map(
      ({ column, expr }) => [column, { ...encoding.value(expr, scope), fails: NO }] as const,
    );
    return { ...row, cells: new Map(cells) };
  });
  return (node.sets ?? [keys.map(({ column }) => column)]).flatMap((set) =>
    groupsBy(encoding, rows, keyed, set).map(({ row, members }) => {
      const cells = new Map(row.cells);
      for (const { column } of keys)
        if (!set.includes(column)) cells.set(column, nullOf(column.type));
      for (const call of groupings) cells.set(call.column, groupingOf(call, set));
      for (const call of calls)
        cells.set(call.column, encodeAggregation(encoding, call, members, outer));
      return { ...row, cells };
    }),
  );
}
