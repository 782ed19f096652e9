/** ANY and ALL under an inequality only depend on the subquery's smallest or largest value. */
import { outerColumnsOf } from '../../../plan/columns.ts';
import type { Quantified } from '../../../plan/expression.ts';
import type { PlanNode } from '../../../plan/node.ts';
import type { Site } from '../sites.ts';
import { subquerySites } from './subqueries.ts';

export function extremeSites(node: PlanNode): Site<Quantified>[] {
  return subquerySites(node, ['quantified']).filter(({ expr: { operator, operands, query } }) => {
    const isInequality = operator !== '=' && operator !== '<>';
    return isInequality && operands.length === 1 && outerColumnsOf(query.root).length === 0;
  });
}

export function extremeOf({ operator, quantifier }: Quantified): 'min' | 'max' {
  return operator.startsWith('<') === (quantifier === 'all') ? 'min' : 'max';
}
