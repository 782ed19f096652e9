/** `LEFT JOIN orders o ... WHERE o.note IS NULL` also finds the customers whose order has no note. */
import { conjunctsOf } from '../../plan/build.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { Filter, PlanNode } from '../../plan/node.ts';
import { inputsOf, nodesOf, partsIn } from '../../plan/traverse.ts';
import type { Term } from './chains.ts';
import type { Context, Finding, NodeCheck } from './check.ts';
import { writtenConjuncts } from './conjuncts.ts';
import { drops, livePaddingsIn, type Padding } from './padding.ts';
import { whyColumnNull } from './whyNull.ts';
import { isWitness, paddedName, witnessOf } from './witness.ts';

function testedForNull(expr: Expr): Column | undefined {
  const isTest = expr.kind === 'is' && expr.test === null && !expr.negated;
  return isTest && expr.operand.kind === 'column' ? expr.operand.column : undefined;
}

function isOver(node: PlanNode, other: PlanNode): boolean {
  return inputsOf(node).some((input) => input === other || isOver(input, other));
}

/** A query that goes on to use the padded side wants its matches, as with `deleted_at IS NULL`. */
function wantsMatches(padding: Padding, tested: Column, filter: Filter, context: Context): boolean {
  const { plan, text } = context;
  const readers = nodesOf(plan.root).filter((node) => isOver(node, filter));
  return partsIn(readers).some(
    (part) =>
      part.kind === 'column' &&
      part.column !== tested &&
      padding.nulls.has(part.column) &&
      !text.find(part.span, 'star'),
  );
}

function findingAt({ syntax, expr }: Term, filter: Filter, context: Context): Finding[] {
  const tested = testedForNull(expr);
  if (!tested || syntax.kind !== 'is' || syntax.operand.kind !== 'name') return [];
  const padding = livePaddingsIn(filter.input).findLast(({ copies }) => copies.has(tested));
  if (!padding || isWitness(tested, padding, context)) return [];
  const isDecided =
    drops(filter.condition, padding) ||
    conjunctsOf(filter.condition)
      .map(testedForNull)
      .some((other) => other && isWitness(other, padding, context));
  if (isDecided || wantsMatches(padding, tested, filter, context)) return [];
  const cause = whyColumnNull(padding.join[padding.side], padding.copies.get(tested)!, context);
  const witness = witnessOf(padding, context, syntax.operand.parts.at(-2)?.text);
  if (!cause || witness === undefined) return [];
  const edits = [context.text.replace(syntax.operand.span, witness)];
  return [
    {
      code: 'anti-join-on-nullable',
      span: syntax.span,
      cause,
      effect: `So this finds matched rows too, and not only those with no match in ${paddedName(padding, context)}. ${witness} is NULL only where there is no match.`,
      repairs: [{ title: `Test ${witness} instead`, edits }],
    },
  ];
}

export const antiJoin: NodeCheck = (node, context) => {
  if (node.kind !== 'filter' || livePaddingsIn(node.input).length === 0) return [];
  return writtenConjuncts(node, context.text).flatMap((each) => findingAt(each, node, context));
};
