/** A schema's expressions over one row: its CHECKs, unique indexes and generated columns. */
import { unlessFailing } from '../base/error.ts';
import { bindQuery } from '../bind/query.ts';
import type { Schema, TableSchema } from '../catalog/schema.ts';
import { openCompiler } from '../execute/run.ts';
import { ref } from '../plan/build.ts';
import { columnsIn, positionIn } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Plan } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Expression, FromItem } from '../sql/syntax.ts';
import { selectOf } from '../statements/evaluate.ts';
import type { Value } from '../types/type.ts';

export interface RowExpression {
  readonly plan: Plan;
  readonly expr: Expr;
  /** The columns that it reads, and the position of each in the table. */
  readonly columns: readonly Column[];
  readonly positions: readonly number[];
  /** Nothing, where it fails. */
  readonly evaluate: (row: readonly Value[]) => Value | undefined;
}

const UNLIMITED = { rows: Infinity, iterations: Infinity, memory: Infinity, work: Infinity };

export function rowEvaluator(
  expr: Expr,
  { columns, positions }: Pick<RowExpression, 'columns' | 'positions'>,
): RowExpression['evaluate'] {
  const compiler = openCompiler(new Map(), UNLIMITED);
  const evaluate = compiler.value(expr);
  const slots = columns.map((column) => compiler.slot(column));
  return (row) => {
    positions.forEach((position, i) => (compiler.registers[slots[i]] = row[position]));
    return unlessFailing(evaluate);
  };
}

export function bindOverRow(
  schema: Schema,
  table: TableSchema,
  expression: Expression,
  role: 'condition' | 'value',
): RowExpression {
  const { span } = expression;
  const parts = [{ text: table.path?.at(-1) ?? table.name, doubleQuoted: false, span }];
  const from: FromItem = { kind: 'table', parts, span };
  const query = selectOf([expression], span, from, role === 'condition' ? expression : undefined);
  const plan = bindQuery(query, { ...schema, resolve: () => table }, { notes: [] });
  const nodes = nodesOf(plan.root);
  const [scan] = nodes.filter((node) => node.kind === 'scan');
  const filter = nodes.find((node) => node.kind === 'filter');
  const project = nodes.find((node) => node.kind === 'project');
  const expr = filter?.condition ?? project?.outputs[0].expr ?? ref(plan.columns[0]);
  const columns = columnsIn(expr);
  const positions = columns.map((column) => positionIn(scan, column));
  return { plan, expr, columns, positions, evaluate: rowEvaluator(expr, { columns, positions }) };
}
