/** What the rules that decorrelate a lateral join have in common. */
import { hashKeyOf, type HashKey } from '../../../execute/buildSide.ts';
import { and, compare, conjunctsOf, passThrough, ref } from '../../../plan/build.ts';
import { dependsOn, emits, reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import { emitsSide, isJoin, type AnyJoin } from '../../../plan/joins.ts';
import type { Aggregate, Assignment, Filter, PlanNode } from '../../../plan/node.ts';
import { printExpression } from '../../../plan/printExpression.ts';
import { expressionsOf } from '../../../plan/traverse.ts';
import { withConjuncts, without } from '../shapes.ts';

export function isLateral(node: PlanNode): node is AnyJoin {
  return isJoin(node) && dependsOn(node.right, node.left);
}

/** The join on another right side, with `conjuncts` tested before its own. */
export function rejoined<Kind extends AnyJoin>(
  join: Kind,
  right: PlanNode,
  conjuncts: readonly Expr[],
): Kind {
  return { ...join, right, on: and([...conjuncts, ...conjunctsOf(join.on)]) };
}

/** A lateral aggregate whose only tie to the outer row is equalities in its filter. */
export interface CorrelatedAggregate {
  readonly join: AnyJoin;
  readonly aggregate: Aggregate;
  readonly filter: Filter;
  readonly ties: readonly HashKey[];
}

export function correlatedAggregateAt(join: PlanNode): CorrelatedAggregate[] {
  if (!isLateral(join) || join.right.kind !== 'aggregate') return [];
  const { left, right: aggregate } = join;
  const filter = aggregate.input;
  if (aggregate.sets || filter.kind !== 'filter' || dependsOn(filter.input, left)) return [];
  if (expressionsOf(aggregate).some((expr) => reads(expr, left))) return [];
  if (aggregate.keys.length === 0 && !emitsSide(join, 'right')) return [];
  // What an unknown aggregate gives for no rows could not be put back.
  const hasUnknown = aggregate.calls.some(({ fn }) => fn.fewestValues === Infinity);
  if (aggregate.keys.length === 0 && hasUnknown) return [];
  const correlated = conjunctsOf(filter.condition).filter((conjunct) => reads(conjunct, left));
  const ties = correlated.map((conjunct) => hashKeyOf(conjunct, filter.input));
  return ties.every((tie) => tie !== undefined) ? [{ join, aggregate, filter, ties }] : [];
}

/** The aggregate for all outer rows at once, and the conjuncts that find each row's group. */
export function groupedByTies(
  { aggregate, filter, ties }: CorrelatedAggregate,
  ids: Ids,
): { grouped: Aggregate; lookups: Expr[] } {
  const keys = [...aggregate.keys];
  const keyFor = (expr: Expr): Assignment => {
    const column =
      expr.kind === 'column' && emits(filter.input, expr.column) ? expr.column : undefined;
    const known = keys.find((key) => key.column === column);
    const key =
      known ??
      (column
        ? passThrough(column)
        : { column: ids.column(printExpression(expr), expr.type), expr });
    if (!known) keys.push(key);
    return key;
  };
  const lookups = ties.map(({ build, probe, rejectsNull, conjunct }) =>
    compare(
      rejectsNull ? '=' : 'IS NOT DISTINCT FROM',
      ref(keyFor(build).column),
      probe,
      conjunct.span,
    ),
  );
  const input = withConjuncts(
    filter,
    without(
      filter.condition,
      ties.map(({ conjunct }) => conjunct),
    ),
  );
  return { grouped: { ...aggregate, input, keys }, lookups };
}
