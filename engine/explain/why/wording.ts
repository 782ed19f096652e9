/** Names for rows, operators and subqueries, as a reader of SQL knows them. */
import { passesThrough } from '../../plan/build.ts';
import { columnsIn, definitionsOf } from '../../plan/columns.ts';
import { type Column, type Expr, type Subquery } from '../../plan/expression.ts';
import type { JoinType, PlanNode } from '../../plan/node.ts';
import {
  labelsAmong,
  printExpression,
  qualifiedName,
  shortName,
} from '../../plan/printExpression.ts';
import { isNullAware, printCall, titleOf } from '../../plan/printNode.ts';
import { inputsOf, nodesOf } from '../../plan/traverse.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { numeral, shortened } from '../../base/wording.ts';
import { foundRowOf, positionOf, sourcesOf, valueOf } from '../trace/rows.ts';
import { iterationOf, type Row } from '../trace/stage.ts';
import type { Clause, Decision, FilledValue, RowOrigin } from './model.ts';

const MOST_CHARACTERS = 40;
const MOST_ITEMS = 4;

const JOINS: Record<JoinType, string> = {
  inner: 'JOIN',
  left: 'LEFT JOIN',
  right: 'RIGHT JOIN',
  full: 'FULL JOIN',
  semi: 'Semi join',
  anti: 'Anti join',
  single: 'Single-row join',
};

function shortList(items: readonly string[]): string {
  return [...items.slice(0, MOST_ITEMS), ...(items.length > MOST_ITEMS ? ['…'] : [])].join(', ');
}

export function filledValue(value: Value, type: SqlType): FilledValue {
  if (value === null) return { sql: null };
  const shown = typeof value === 'string' ? shortened(value, MOST_CHARACTERS) : value;
  return { sql: toSqlLiteral(shown, type) };
}

/** One value by itself, and several in parentheses. */
export function valuesText(values: readonly Value[], types: readonly SqlType[]): string {
  const texts = types.map((type, i) => filledValue(values[i], type).sql ?? 'NULL');
  return texts.length === 1 ? texts[0] : `(${shortList(texts)})`;
}

export function rowText(row: Row, columns: readonly Column[]): string {
  return valuesText(
    columns.map((column) => valueOf(row, column)),
    columns.map(({ type }) => type),
  );
}

export function tableRowName(table: string, row: number): string {
  return `${table} row ${numeral(row + 1)}`;
}

export function originsOf(row: Row): RowOrigin[] {
  const { node } = row.stage;
  const rowOf = (table: string): RowOrigin[] => [{ kind: 'row', table, row: positionOf(row) }];
  if (node.kind === 'scan') return rowOf(node.table.name);
  if (node.kind === 'values') {
    return node.columns.length > 0 ? rowOf('VALUES') : [{ kind: 'noFrom' }];
  }
  if (node.kind === 'series') return rowOf('series');
  if (node.kind === 'tableFunction') return rowOf(node.fn.name);
  if (node.kind === 'aggregate') {
    const keys = node.keys.map(({ column }) => `${column.name} ${rowText(row, [column])}`);
    return [{ kind: 'group', keys }];
  }
  if (node.kind === 'recursive' || node.kind === 'workTable') {
    const iteration = iterationOf(foundRowOf(row) ?? row);
    return [{ kind: 'recursion', name: node.name, values: rowText(row, node.columns), iteration }];
  }
  return sourcesOf(row).flatMap(originsOf);
}

function nameOf(origin: RowOrigin): string {
  switch (origin.kind) {
    case 'row':
      return tableRowName(origin.table, origin.row);
    case 'group':
      return `the group of ${shortList(origin.keys) || 'all rows'}`;
    case 'recursion':
      return `${origin.name} row ${origin.values} of iteration ${numeral(origin.iteration)}`;
    case 'noFrom':
      return 'the SELECT without FROM';
  }
}

/** As in "customers row 1 with orders row 3". */
export function originsText(origins: readonly RowOrigin[]): string {
  return [...new Set(origins.map(nameOf))].slice(0, MOST_ITEMS).join(' with ');
}

export const rowName = (row: Row): string => originsText(originsOf(row));

/** As `rowName`, for where the row's own values have just been given. */
export function originName(row: Row): string {
  const { node, inputs } = row.stage;
  if (node.kind === 'recursive') return `iteration ${numeral(iterationOf(row))} of ${node.name}`;
  return inputs.length === 1 && node.kind !== 'aggregate'
    ? originName(sourcesOf(row)[0])
    : rowName(row);
}

/** The tables that a plan reads, as in "orders". */
export function tablesOf(node: PlanNode): string {
  const names = (each: PlanNode): string[] => {
    if (each.kind === 'scan') return [each.table.name];
    if (each.kind === 'recursive' || each.kind === 'workTable') return [each.name];
    if (each.kind === 'series') return ['generate_series'];
    if (each.kind === 'tableFunction') return [each.fn.name];
    if (each.kind === 'values') return each.columns.length > 0 ? ['VALUES'] : [];
    return inputsOf(each).flatMap(names);
  };
  return shortList([...new Set(names(node))]);
}

/** Its select list and tables, which is enough to know it by. */
export function subqueryText({ kind, query: { root, columns } }: Subquery): string {
  if (root.kind === 'values' && columns.length > 0) return '(VALUES …)';
  const nodes = nodesOf(root);
  const calls = nodes.flatMap((node) => (node.kind === 'aggregate' ? node.calls : []));
  const outputs = nodes.flatMap((node) => (node.kind === 'project' ? node.outputs : []));
  const definitions = definitionsOf(outputs.filter((output) => !passesThrough(output)));
  const itemText = (column: Column): string => {
    const expr = definitions.get(column);
    const source = expr?.kind === 'column' ? expr.column : column;
    const call = calls.find((each) => each.column === source);
    if (call) return printCall(call);
    return expr && columnsIn(expr).length === 0 ? printExpression(expr) : column.name;
  };
  const items = kind === 'exists' ? '…' : shortList(columns.map(itemText));
  const tables = tablesOf(root);
  const isWhole = nodes.every((node) =>
    ['project', 'scan', 'aggregate', 'values'].includes(node.kind),
  );
  return `(SELECT ${items}${tables && ` FROM ${tables}`}${isWhole ? '' : ' …'})`;
}

/** An aggregate's or a window's call is spelled out, as it is in a HAVING or a QUALIFY. */
function callText(column: Column, input?: PlanNode): string | undefined {
  if (input?.kind !== 'aggregate' && input?.kind !== 'window') return undefined;
  const call = input.calls.find((each) => each.column === column);
  if (!call) return input.kind === 'window' ? callText(column, input.input) : undefined;
  return input.kind === 'window' ? `${printCall(call)} OVER (…)` : printCall(call);
}

/** Where it reads several tables, each column says whose it is. */
export function conditionText(condition: Expr, input?: PlanNode): string {
  const columns = columnsIn(condition);
  const labels = labelsAmong(columns);
  const hasSeveralTables = new Set(columns.flatMap(({ table }) => table ?? [])).size > 1;
  return printExpression(condition, {
    column(column) {
      const label = labels.column(column);
      const isUnclear = hasSeveralTables && label === shortName(column);
      return callText(column, input) ?? (isUnclear ? qualifiedName(column) : label);
    },
    subquery: subqueryText,
  });
}

function clauseOf(input: PlanNode): Clause {
  if (input.kind === 'aggregate') return 'HAVING';
  return input.kind === 'window' ? 'QUALIFY' : 'WHERE';
}

export function operatorCode(node: PlanNode): Decision['code'] {
  if (node.kind === 'filter') return clauseOf(node.input);
  return node.kind === 'join' ? node.type : node.kind;
}

export function operatorName(node: PlanNode, isWritten: boolean): string {
  switch (node.kind) {
    case 'filter':
      return isWritten ? clauseOf(node.input) : 'Filter';
    case 'join':
      return isNullAware(node) ? 'Null-aware anti join' : JOINS[node.type];
    case 'markJoin':
      return JOINS.semi;
    case 'setOperation':
      return node.operator.toUpperCase() + (node.all ? ' ALL' : '');
    case 'recursive':
      return `WITH RECURSIVE ${node.name}`;
    case 'aggregate':
      return node.keys.length > 0 ? 'GROUP BY' : 'Aggregate';
    case 'distinct':
    case 'limit':
      return node.kind.toUpperCase();
    case 'project':
      return isWritten ? 'SELECT' : titleOf(node);
    case 'sort':
      return 'ORDER BY';
    default:
      return titleOf(node);
  }
}
