/** What every plan must satisfy. A breach is a fault of ours, so it is not an SqlError. */
import { BOOLEAN } from '../types/index.ts';
import { passesThrough } from './build.ts';
import { dependsOn, emits, outerColumnsOf, outputsOf } from './columns.ts';
import { isLiteral, type Column, type Expr } from './expression.ts';
import { pads } from './joins.ts';
import { memoized } from './memo.ts';
import type { Assignment, Plan, PlanNode, Relation } from './node.ts';
import { printExpression } from './printExpression.ts';
import { titleOf } from './printNode.ts';
import { expressionsOf, inputsOf, nodesOf, operandsOf, partsOf, subqueriesOf } from './traverse.ts';

type Typed = Pick<Expr, 'type'>;

const sameTypes = (a: readonly Typed[], b: readonly Typed[]): boolean =>
  a.length === b.length && a.every((item, i) => item.type === b[i].type);

function isWellTyped(expr: Expr): boolean {
  const operands = operandsOf(expr);
  switch (expr.kind) {
    case 'column':
      return expr.type === expr.column.type;
    case 'call':
      return operands.every((operand, i) => operand.type === expr.fn.params[i]);
    case 'compare':
    case 'inList':
      return operands.every((operand) => operand.type === operands[0].type);
    case 'and':
    case 'or':
    case 'not':
    case 'coalesce':
      return operands.every((operand) => operand.type === expr.type);
    case 'case':
      return (
        expr.otherwise.type === expr.type &&
        expr.branches.every(
          ({ when, result }) => when.type === BOOLEAN && result.type === expr.type,
        )
      );
    case 'scalar':
      return sameTypes([expr], expr.query.columns);
    case 'quantified':
      return sameTypes(operands, expr.query.columns);
    case 'is':
      return expr.test === null || expr.operand.type === BOOLEAN;
    case 'literal':
    case 'parameter':
    case 'cast':
    case 'exists':
      return true;
  }
}

const delivers = ({ root, columns }: Relation): boolean =>
  columns.every((column) => emits(root, column));

function assignmentsHold(assignments: readonly Assignment[], input: PlanNode): boolean {
  return assignments.every(
    (item) =>
      item.column.type === item.expr.type && passesThrough(item) === emits(input, item.column),
  );
}

function isWellFormed(node: PlanNode): boolean {
  const fits = (input: Relation): boolean =>
    delivers(input) && sameTypes(input.columns, outputsOf(node));
  switch (node.kind) {
    case 'values':
      return node.rows.every((row) => sameTypes(row, node.columns));
    case 'filter':
      return node.condition.type === BOOLEAN;
    case 'project':
      return assignmentsHold(node.outputs, node.input);
    case 'aggregate':
      return assignmentsHold(node.keys, node.input);
    case 'join':
      return node.on.type === BOOLEAN && !(pads(node, 'left') && dependsOn(node.right, node.left));
    case 'setOperation':
      return node.inputs.every(fits);
    case 'recursive':
      return fits(node.anchor) && fits(node.term);
    default:
      return true;
  }
}

const breachesOf = memoized((node: PlanNode): readonly string[] => {
  const breaches = expressionsOf(node)
    .flatMap((expr) => partsOf(expr))
    .filter((part) => !isWellTyped(part))
    .map((part) => `has mismatched types in ${printExpression(part)}`);
  if (!isWellFormed(node)) breaches.push('does not fit its inputs');
  if (new Set(outputsOf(node)).size < outputsOf(node).length) breaches.push('emits a column twice');
  if (!subqueriesOf(node).every(({ query }) => delivers(query))) {
    breaches.push('has a subquery that lacks a column');
  }
  return breaches;
});

/** A projection that stands in for a join's padding gives NULL to columns that were made below. */
const madeBy = memoized((node: PlanNode): readonly Column[] => {
  const columns =
    node.kind === 'project'
      ? node.outputs.filter(({ expr }) => !isLiteral(expr, null)).map(({ column }) => column)
      : outputsOf(node);
  return columns.filter((column) => !inputsOf(node).some((input) => emits(input, column)));
});

export function firstBreach(plan: Plan): string | undefined {
  const seen = new Set<number>();
  for (const node of nodesOf(plan.root)) {
    const breach = breachesOf(node).at(0);
    if (breach) return `${titleOf(node)} ${breach}`;
    for (const { id } of [node, ...madeBy(node)]) {
      if (seen.has(id)) return `${titleOf(node)} uses the id ${id} a second time`;
      seen.add(id);
    }
  }
  const stray = outerColumnsOf(plan.root).at(0);
  if (stray) return `the column ${stray.name} is read where nothing emits it`;
  const wanted = { root: plan.root, columns: [...plan.columns, ...plan.orderedBy] };
  return delivers(wanted) ? undefined : 'the root lacks a column of the result';
}

/** `maker` is the rule, or the binder, that made the plan. */
export function checkPlan(plan: Plan, maker: string): void {
  const breach = firstBreach(plan);
  if (breach) throw new Error(`${maker} made an invalid plan: ${breach}.`);
}
