/** What is written on a node: its title and the lines under it. */
import { sameSpan } from '../base/spans.ts';
import { capitalized } from '../base/wording.ts';
import { conjunctsOf, passesThrough, ref } from './build.ts';
import { dependsOn, outputsOf, readsOf } from './columns.ts';
import { isLiteral, type Column, type Expr } from './expression.ts';
import type {
  Aggregate,
  AggregateCall,
  Frame,
  FrameBound,
  Join,
  MarkJoin,
  PlanNode,
  SortKey,
  Values,
  Window,
  WindowCall,
} from './node.ts';
import { labelsAmong, printExpression, withShortAliases } from './printExpression.ts';
import { inputsOf, subqueriesOf } from './traverse.ts';

type Show = (expr: Expr) => string;
type Define = (column: Column, value: string) => string;

/** How to word a node as the query did. */
export interface Spelling {
  /** The column under the name that it has at this place. Always the same object for one name. */
  readonly column: (column: Column) => Column;
  /** The text of a conjunct. Those with one span share it. */
  readonly quote: (conjunct: Expr, among: readonly Expr[]) => string | undefined;
}

const PLAIN: Spelling = { column: (column) => column, quote: () => undefined };

const MOST_ROWS = 5;

/** The `c` of `c IS NOT FALSE`: an anti join on it also counts UNKNOWN as a match. */
export function nullAwarePart(conjunct: Expr): Expr | undefined {
  const isNotFalse = conjunct.kind === 'is' && conjunct.negated && conjunct.test === false;
  return isNotFalse ? conjunct.operand : undefined;
}

export function isNullAware(node: PlanNode): boolean {
  return node.kind === 'join' && node.type === 'anti' && conjunctsOf(node.on).some(nullAwarePart);
}

function joinTitle(join: Join): string {
  const lateral = dependsOn(join.right, join.left) ? 'Lateral ' : '';
  if (join.type === 'inner' && isLiteral(join.on, true)) return `${lateral}CrossJoin`;

  return `${lateral}${isNullAware(join) ? 'NullAware' : ''}${capitalized(join.type)}Join`;
}

export function titleOf(node: PlanNode): string {
  switch (node.kind) {
    case 'scan':
      return `Scan ${node.table.name}${node.alias === node.table.name ? '' : ` AS ${node.alias}`}`;
    case 'values':
      if (node.rows.length === 0) return 'Empty';
      return node.rows.length === 1 && node.columns.length === 0 ? 'OneRow' : 'Values';
    case 'tableFunction':
      return node.fn.name === 'unnest' ? 'Unnest' : 'TableFunction';
    case 'join':
      return joinTitle(node);
    case 'markJoin':
      return dependsOn(node.right, node.left) ? 'Lateral SemiJoin' : 'SemiJoin';
    case 'setOperation':
      return capitalized(node.operator) + (node.all ? 'All' : '');
    case 'recursive':
      return `RecursiveCTE ${node.name}`;
    case 'workTable':
      return `WorkTable ${node.name}`;
    case 'series':
    case 'filter':
    case 'project':
    case 'aggregate':
    case 'window':
    case 'distinct':
    case 'sort':
    case 'limit':
      return capitalized(node.kind);
  }
}

function conditionLines(condition: Expr, show: Show, { quote }: Spelling): string[] {
  const conjuncts = conjunctsOf(condition);
  const texts = conjuncts.flatMap((conjunct, i) => {
    const quoted = quote(conjunct, conjuncts);
    if (quoted && i > 0 && sameSpan(conjunct.span, conjuncts[i - 1].span)) return [];
    const text = quoted ?? show(conjunct);
    return conjunct.kind === 'or' && conjuncts.length > 1 ? `(${text})` : text;
  });
  return texts.map((text, i) => (i === 0 ? text : `AND ${text}`));
}

function sortKeys(keys: readonly SortKey[], show: Show): string {
  const texts = keys.map(({ expr, descending, nullsFirst }) => {
    const nulls = nullsFirst === descending ? '' : ` NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
    return `${show(expr)}${descending ? ' DESC' : ''}${nulls}`;
  });
  return texts.join(', ');
}

/** An aggregate or window call, without OVER. */
export function printCall(call: AggregateCall | WindowCall, show: Show = printExpression): string {
  const { name } = call.fn;
  const args = call.args.map((arg) => show(arg)).join(', ') || (name === 'count' ? '*' : '');
  const ordered = 'orderBy' in call && call.orderBy.length > 0;
  return [
    `${name}(${call.distinct ? 'DISTINCT ' : ''}${args}`,
    ordered ? ` ORDER BY ${sortKeys(call.orderBy, show)})` : ')',
    'ignoreNulls' in call && call.ignoreNulls ? ' IGNORE NULLS' : '',
    call.filter ? ` FILTER (WHERE ${show(call.filter)})` : '',
  ].join('');
}

export function frameText({ unit, start, end, exclude }: Frame, show: Show): string {
  const bound = ({ kind, offset }: FrameBound): string =>
    (offset ? `${show(offset)} ` : '') + kind.toUpperCase();
  const usual =
    unit === 'range' && start.kind === 'unbounded preceding' && end.kind === 'current row';
  if (usual && exclude === 'no others') return '';
  const excluded = exclude === 'no others' ? '' : ` EXCLUDE ${exclude.toUpperCase()}`;
  return ` ${unit.toUpperCase()} BETWEEN ${bound(start)} AND ${bound(end)}${excluded}`;
}

function windowLines(
  { calls, partitionBy, orderBy }: Window,
  show: Show,
  define: Define,
): string[] {
  return [
    ...calls.map((call) =>
      define(call.column, printCall(call, show) + frameText(call.frame, show)),
    ),
    ...(partitionBy.length > 0 ? [`PARTITION BY ${partitionBy.map(show).join(', ')}`] : []),
    ...(orderBy.length > 0 ? [`ORDER BY ${sortKeys(orderBy, show)}`] : []),
  ];
}

function aggregateLines(
  { keys, sets, calls, groupings }: Aggregate,
  show: Show,
  define: Define,
): string[] {
  const keyTexts = new Map(keys.map(({ column, expr }) => [column, show(expr)]));
  const setTexts = sets?.map((set) => `(${set.map((key) => keyTexts.get(key)).join(', ')})`);
  const groupBy = keys.length > 0 ? [`GROUP BY ${[...keyTexts.values()].join(', ')}`] : [];
  return [
    ...(setTexts ? [`GROUPING SETS ${setTexts.join(', ')}`] : groupBy),
    ...calls.map((call) => define(call.column, printCall(call, show))),
    ...groupings.map(({ column, keys: tested }) => {
      return define(column, `GROUPING(${tested.map((key) => keyTexts.get(key)).join(', ')})`);
    }),
  ];
}

function markLines({ comparison, on, mark, replica }: MarkJoin, show: Show): string[] {
  const lines = isLiteral(comparison, true)
    ? [`${isLiteral(on, true) ? 'any row' : show(on)} → ${mark.name}`]
    : [
        `${show(comparison)} → ${mark.name}`,
        ...(isLiteral(on, true) ? [] : [`among rows with ${show(on)}`]),
      ];
  return replica ? [...lines, replica.label] : lines;
}

function valuesLines({ rows, columns }: Values, show: Show): string[] {
  if (columns.length === 0) return [];
  const shown = rows.slice(0, MOST_ROWS).map((row) => `(${row.map(show).join(', ')})`);
  return rows.length > MOST_ROWS ? [...shown, `… ${rows.length - MOST_ROWS} more`] : shown;
}

export function detailsOf(node: PlanNode, spelling = PLAIN): string[] {
  const visible = [...inputsOf(node).flatMap(outputsOf), ...readsOf(node)].map(spelling.column);
  const shortest = labelsAmong(visible, subqueriesOf(node));
  const tables = new Set(visible.flatMap(({ table }) => table ?? []));
  const labels = tables.size > 1 ? withShortAliases(shortest) : shortest;
  const show: Show = (expr) =>
    printExpression(expr, { ...labels, column: (each) => labels.column(spelling.column(each)) });
  // Two sums are told apart here as they are where they are read.
  const outputs = labelsAmong(outputsOf(node));
  const define: Define = (column, value) => `${outputs.column(column)} := ${value}`;
  switch (node.kind) {
    case 'scan':
    case 'setOperation':
      return [];
    case 'values':
      return valuesLines(node, show);
    case 'series':
      return [`${show(node.start)} to ${show(node.stop)} by ${show(node.step)}`];
    case 'tableFunction':
      return [`${node.fn.name}(${node.args.map(show).join(', ')})`];
    case 'filter':
      return isLiteral(node.condition, true)
        ? ['TRUE']
        : conditionLines(node.condition, show, spelling);
    case 'project':
      return node.outputs
        .filter((output) => !passesThrough(output))
        .map(({ column, expr }) => define(column, show(expr)));
    case 'join':
      return conditionLines(node.on, show, spelling);
    case 'markJoin':
      return markLines(node, show);
    case 'aggregate':
      return aggregateLines(node, show, define);
    case 'window':
      return windowLines(node, show, define);
    case 'distinct':
      if (outputsOf(node).every((column) => node.keys.includes(column))) return [];
      return [`ON (${node.keys.map((key) => show(ref(key))).join(', ')})`];
    case 'sort':
      return [sortKeys(node.keys, show)];
    case 'limit':
      return [
        ...(node.count ? [`${show(node.count)}${node.ties ? ' WITH TIES' : ''}`] : []),
        ...(node.offset ? [`OFFSET ${show(node.offset)}`] : []),
      ];
    case 'recursive':
      return [node.all ? 'UNION ALL' : 'UNION'];
    case 'workTable':
      return node.replica ? [node.replica.label] : [];
  }
}
