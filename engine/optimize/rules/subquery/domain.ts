/**
 * General decorrelation: the subquery runs once for each different value of the outer columns that
 * it reads, its domain, and the results are joined back on those values.
 */
import { canFail } from '../../../facts/failure.ts';
import { hasAtMostOneRow } from '../../../facts/keys.ts';
import { and, compare, conjunctsOf, passThrough, ref, TRUE } from '../../../plan/build.ts';
import {
  columnsIn,
  dependsOn,
  emits,
  outerColumnsOf,
  reads,
  readsOnlyFrom,
  substitute,
  substituteOuter,
  type Substitution,
} from '../../../plan/columns.ts';
import type { Column, CompareOperator, Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import { emitsSide, isLeftOuter, pads, type AnyJoin } from '../../../plan/joins.ts';
import type { PlanNode, Scan } from '../../../plan/node.ts';
import { code, listed, say } from '../../../plan/phrase.ts';
import { expressionsOf, mapExpressions, nodesOf, subqueriesIn } from '../../../plan/traverse.ts';
import type { Account, Guard } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { originOf } from '../origins.ts';
import { newFilter, newJoin } from '../shapes.ts';
import { correlatedAggregateAt, isLateral, rejoined } from './lateral.ts';

export interface Domain {
  readonly join: AnyJoin;
  /** The right side, or the input of its aggregate where that has a row even for no rows. */
  readonly body: PlanNode;
  readonly outer: readonly Column[];
  /** The scan that the outer columns come from, and the nodes between it and the join. */
  readonly scan: Scan;
  readonly path: readonly PlanNode[];
}

/** Whether the domain can sink through the node, to where nothing reads the outer row. */
function admits(node: PlanNode, outer: PlanNode): boolean {
  if (!dependsOn(node, outer)) return true;
  switch (node.kind) {
    case 'filter':
    case 'project':
    case 'sort':
    case 'distinct':
    case 'window':
      return admits(node.input, outer);
    case 'aggregate':
      return node.keys.length > 0 && !node.sets && admits(node.input, outer);
    case 'join':
    case 'markJoin':
      return !pads(node, 'left') && admits(node.left, outer);
    default:
      return false;
  }
}

export function domainAt(join: PlanNode): Domain[] {
  if (!isLateral(join) || correlatedAggregateAt(join).length > 0) return [];
  const { left, right } = join;
  const isTotal =
    right.kind === 'aggregate' &&
    right.keys.length === 0 &&
    !right.sets &&
    emitsSide(join, 'right');
  const body =
    isTotal && !expressionsOf(right).some((expr) => reads(expr, left)) ? right.input : right;
  const outer = outerColumnsOf(right).filter((column) => emits(left, column));
  const { node: scan, path } = originOf(outer[0], left);
  const isFromScan = (column: Column): boolean =>
    emits(scan, column) && originOf(column, left).node === scan && column.type.equalMeansIdentical;
  return scan.kind === 'scan' && outer.every(isFromScan) && admits(body, left)
    ? [{ join, body, outer, scan, path }]
    : [];
}

function filtersOn({ path }: Domain): Expr[] {
  return path.flatMap((node) => (node.kind === 'filter' ? conjunctsOf(node.condition) : []));
}

function isCopyable(conjunct: Expr, scan: Scan): boolean {
  return readsOnlyFrom(conjunct, scan) && !canFail(conjunct) && subqueriesIn(conjunct).length === 0;
}

function mayDropRows(node: PlanNode): boolean {
  if (node.kind !== 'join' || isLeftOuter(node)) return false;
  return !(
    node.type === 'inner' &&
    hasAtMostOneRow(node.right) &&
    conjunctsOf(node.on).length === 0
  );
}

export const DOMAIN_GUARDS: readonly Guard<Domain>[] = [
  cannotFail(({ join }) => [join.right]),
  {
    id: 'every-value-needed',
    requires: 'the query needs the result for nearly every value of the domain',
    protects: 'speed',
    violation(match, { plan }) {
      const isNarrowed =
        match.path.some(mayDropRows) ||
        !filtersOn(match).every((each) => isCopyable(each, match.scan));
      const stopsEarly = nodesOf(plan.root).some(({ kind }) => kind === 'limit');
      return isNarrowed || stopsEarly ? say`most of its results might never be used` : undefined;
    },
  },
];

function sunk(
  node: PlanNode,
  outer: PlanNode,
  domain: PlanNode,
  values: Substitution,
  ids: Ids,
): PlanNode {
  if (!dependsOn(node, outer)) return newJoin('inner', domain, node, TRUE, node.span, ids);
  const into = (input: PlanNode): PlanNode => sunk(input, outer, domain, values, ids);
  const columns = [...values.values()].flatMap(columnsIn);
  const own = mapExpressions(node, (expr) => substitute(expr, values));
  switch (own.kind) {
    case 'project':
      return {
        ...own,
        input: into(own.input),
        outputs: [...own.outputs, ...columns.map(passThrough)],
      };
    case 'aggregate':
      return { ...own, input: into(own.input), keys: [...own.keys, ...columns.map(passThrough)] };
    case 'distinct':
      return { ...own, input: into(own.input), keys: [...own.keys, ...columns] };
    case 'window':
      return {
        ...own,
        input: into(own.input),
        partitionBy: [...own.partitionBy, ...values.values()],
      };
    case 'join':
    case 'markJoin':
      return { ...own, left: into(own.left), right: substituteOuter(own.right, values) };
    default:
      return 'input' in own ? { ...own, input: into(own.input) } : own;
  }
}

export function joinedBack(match: Domain, operator: CompareOperator, ids: Ids): PlanNode {
  const { join, body, outer, scan } = match;
  const { span } = join;
  const columns = scan.columns.map(({ name, type }) => ids.column(name, type, 'domain'));
  const copies = new Map(scan.columns.map((column, i) => [column, ref(columns[i])]));
  const filters = filtersOn(match).filter((each) => isCopyable(each, scan));
  const rows = newFilter(
    { ...scan, id: ids.node(), columns },
    filters.map((each) => substitute(each, copies)),
    ids,
  );
  const keys = outer.map((column) => columns[scan.columns.indexOf(column)]);
  const input: PlanNode =
    keys.length === columns.length
      ? rows
      : { kind: 'project', id: ids.node(), span, input: rows, outputs: keys.map(passThrough) };
  const domain: PlanNode = { kind: 'distinct', id: ids.node(), span, input, keys };
  const values = new Map(outer.map((column, i) => [column, ref(keys[i])]));
  const results = sunk(body, join.left, domain, values, ids);
  const back = outer.map((column, i) => compare(operator, ref(column), ref(keys[i])));
  if (join.right === body || join.right.kind !== 'aggregate') return rejoined(join, results, back);
  // What is left is an aggregate tied by equalities, which the COUNT repair takes from here.
  const filter: PlanNode = {
    kind: 'filter',
    id: ids.node(),
    span,
    input: results,
    condition: and(back),
  };
  return { ...join, right: { ...join.right, input: filter } };
}

export function domainAccount({ outer }: Domain, operator: CompareOperator): Account {
  return {
    explanation: say`The subquery now runs once for each different ${listed(outer)}, and its results are joined back with ${code(operator)}.`,
    withheld: say`The subquery's results were not joined back with ${code(operator)}`,
    focus: outer[0],
  };
}
