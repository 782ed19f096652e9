/** Finding the rows of an UPDATE or DELETE through a key, without reading the others. */
import { constraintsOf } from '../catalog/definition.ts';
import { keyReader } from '../catalog/keys.ts';
import type { Table } from '../catalog/table.ts';
import { constantValue } from '../execute/constant.ts';
import { conjunctsOf } from '../plan/build.ts';
import { isEquality, type Column, type Expr } from '../plan/expression.ts';
import type { PlanNode, Scan } from '../plan/node.ts';
import type { Value } from '../types/type.ts';

function asFilteredScan(node: PlanNode): { scan: Scan; conjuncts: Expr[] } | undefined {
  if (node.kind === 'scan') return { scan: node, conjuncts: [] };
  if (node.kind !== 'filter') return undefined;
  const input = asFilteredScan(node.input);
  return input && { ...input, conjuncts: [...input.conjuncts, ...conjunctsOf(node.condition)] };
}

/** What `column = 1` or `column IN (1, 2)` allows. */
function valuesAllowed(conjunct: Expr, column: Column | undefined): Value[] | undefined {
  const isColumn = (expr: Expr): boolean => expr.kind === 'column' && expr.column === column;
  let items: readonly Expr[] | undefined;
  if (conjunct.kind === 'inList' && isColumn(conjunct.operand)) items = conjunct.items;
  if (isEquality(conjunct) && isColumn(conjunct.left)) items = [conjunct.right];
  if (isEquality(conjunct) && isColumn(conjunct.right)) items = [conjunct.left];
  const values = items?.map(constantValue);
  return values?.every((value) => value !== undefined) ? values : undefined;
}

/** The only rows that a query over `table` alone can select, in order, if its WHERE names a key. */
export function rowsNamedBy(root: PlanNode, table: Table): number[] | undefined {
  const filtered = root.kind === 'project' ? asFilteredScan(root.input) : undefined;
  if (!filtered || table.unknown) return undefined;
  const { scan, conjuncts } = filtered;
  const allowedAt = (position: number): Value[] | undefined => {
    const column = scan.columns[scan.positions.indexOf(position)];
    return conjuncts.map((conjunct) => valuesAllowed(conjunct, column)).find(Boolean);
  };
  for (const key of constraintsOf(table.definition, 'key')) {
    const allowed = key.columns.map(allowedAt);
    const types = key.columns.map((position) => table.definition.columns[position].declared.base);
    if (!allowed.every((values) => values !== undefined)) continue;
    const count = allowed.reduce((product, values) => product * values.length, 1);
    const index = table.keys(key);
    if (count > table.rowCount || !index.isExactFor(table.rowCount)) continue;
    if (types.some(({ isOpaque }) => isOpaque)) continue;
    const combinations = allowed.reduce<Value[][]>(
      (starts, values) => starts.flatMap((start) => values.map((value) => [...start, value])),
      [[]],
    );
    const parts = types.map((type, i) => ({ type, valueAt: (at: number) => combinations[at][i] }));
    const read = keyReader(parts, true);
    const rows = combinations.flatMap((_, at) => index.rowOf(read(at)) ?? []);
    return [...new Set(rows)].sort((a, b) => a - b);
  }
  return undefined;
}
