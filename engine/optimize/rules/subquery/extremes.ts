/** ANY and ALL under an inequality only depend on the subquery's smallest or largest value. */
import { resolveAggregate } from '../../../functions/index.ts';
import { ref } from '../../../plan/build.ts';
import { outerColumnsOf } from '../../../plan/columns.ts';
import type { Column, Quantified } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { Aggregate, AggregateCall, PlanNode } from '../../../plan/node.ts';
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

export function aggregateCall(
  name: string,
  args: readonly Column[],
  label: string,
  ids: Ids,
): AggregateCall {
  const fn = resolveAggregate(
    name,
    args.map(({ type }) => type),
  );
  if (!fn) throw new Error(`There is no aggregate ${name}.`);
  return {
    column: ids.column(label, fn.returns),
    fn,
    args: args.map((arg) => ref(arg)),
    distinct: false,
    orderBy: [],
  };
}

export function summedUp(
  { query, span }: Quantified,
  calls: readonly AggregateCall[],
  ids: Ids,
): Aggregate {
  return {
    kind: 'aggregate',
    id: ids.node(),
    span,
    input: query.root,
    keys: [],
    calls,
    groupings: [],
  };
}
