/** A filter on the mark of the semi join just beneath it. */
import { constantValue } from '../../../execute/constant.ts';
import { and, conjunctsOf, literal } from '../../../plan/build.ts';
import { columnsIn, substitute } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { Filter, Join, MarkJoin, PlanNode } from '../../../plan/node.ts';
import { BOOLEAN } from '../../../types/index.ts';
import type { Truth } from '../../../types/type.ts';
import type { RuleContext } from '../../rule.ts';
import { isReadElsewhere, withConjuncts, without } from '../shapes.ts';

export interface MarkFilter {
  readonly filter: Filter;
  readonly join: MarkJoin;
  readonly conjunct: Expr;
  /** The marks that the conjunct keeps. */
  readonly keeps: 'true' | 'false' | 'not true';
}

const MARKS: readonly Truth[] = [true, false, null];

/** Matches only where one conjunct is all that reads the mark. */
export function markFilterAt(filter: PlanNode, { plan }: RuleContext): MarkFilter[] {
  if (filter.kind !== 'filter' || filter.input.kind !== 'markJoin') return [];
  const join = filter.input;
  const readers = conjunctsOf(filter.condition).filter((each) =>
    columnsIn(each).includes(join.mark),
  );
  if (readers.length !== 1 || isReadElsewhere([join.mark], plan, [filter])) return [];
  const [conjunct] = readers;
  const outcomes = MARKS.map((mark) =>
    constantValue(substitute(conjunct, new Map([[join.mark, literal(mark, BOOLEAN)]]))),
  );
  if (outcomes.includes(undefined)) return [];
  const [keepsTrue, keepsFalse, keepsNull] = outcomes.map((outcome) => outcome === true);
  if (keepsTrue === keepsFalse || (keepsTrue && keepsNull)) return [];
  const keeps = keepsTrue ? 'true' : keepsNull ? 'not true' : 'false';
  return [{ filter, join, conjunct, keeps }];
}

export function asPlainJoin(
  { filter, join, conjunct }: MarkFilter,
  type: Join['type'],
  comparison = conjunctsOf(join.comparison),
): PlanNode {
  const { id, span, left, right } = join;
  const on = and([...conjunctsOf(join.on), ...comparison]);
  return withConjuncts(filter, without(filter.condition, [conjunct]), {
    kind: 'join',
    id,
    span,
    type,
    left,
    right,
    on,
  });
}

/** The two sides of each comparison, build side first. */
export function keysOfMark({ comparison }: MarkJoin): Expr[] {
  return conjunctsOf(comparison).flatMap((part) =>
    part.kind === 'compare' ? [part.right, part.left] : [part],
  );
}
