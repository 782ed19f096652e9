/** The objections that many guards share. */
import { claim } from '../../facts/fact.ts';
import { canFail, failingPart, nodeCanFail } from '../../facts/failure.ts';
import { keysOf } from '../../facts/keys.ts';
import { ref } from '../../plan/build.ts';
import type { Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { say, type Phrase } from '../../plan/phrase.ts';
import { titleOf } from '../../plan/printNode.ts';
import { expressionsOf, nodesOf } from '../../plan/traverse.ts';
import type { Guard, RuleContext } from '../rule.ts';

/** "x may be NULL", for the first of the expressions that may. */
export function firstNullable(
  node: PlanNode,
  exprs: readonly Expr[],
  context: RuleContext,
): Phrase | undefined {
  for (const expr of exprs) {
    const fact = context.nullability(node, expr);
    if (fact.nullable) return claim(expr, fact);
  }
  return undefined;
}

/** Whether no two rows of `input` agree in all the expressions, to which NULLs are equal. */
export function identifiesRows(
  exprs: readonly Expr[],
  input: PlanNode,
  reader: PlanNode,
  context: RuleContext,
): boolean {
  const given = exprs.flatMap((expr) => (expr.kind === 'column' ? [expr.column] : []));
  return keysOf(input).some(({ columns, nullsRepeat }) => {
    const unique = nullsRepeat ? columns.map((column) => ref(column)) : [];
    return columns.every((each) => given.includes(each)) && !firstNullable(reader, unique, context);
  });
}

function failureIn(item: Expr | PlanNode): Phrase | undefined {
  if (!('id' in item)) return canFail(item) ? say`${failingPart(item)} can fail` : undefined;
  const node = nodesOf(item).findLast(nodeCanFail);
  if (!node) return undefined;
  const expr = expressionsOf(node).find(canFail);
  if (expr) return failureIn(expr);
  return say`${titleOf(node)} ${node.kind === 'recursive' ? 'may never end' : 'can fail'}`;
}

/** For a rewrite that lets `exposed` see rows that it did not see before. */
export function cannotFail<Match>(
  exposed: (match: Match, context: RuleContext) => readonly (Expr | PlanNode)[],
): Guard<Match> {
  return {
    id: 'cannot-fail',
    requires: 'nothing that can fail, by overflow for instance, gets to see new rows',
    protects: 'errors',
    violation: (match, context) => exposed(match, context).map(failureIn).find(Boolean),
  };
}
