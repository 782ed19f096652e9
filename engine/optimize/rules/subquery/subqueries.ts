/** What the rules that turn a subquery into a join have in common. */
import { partsAfter } from '../../../execute/placement.ts';
import { canFail } from '../../../facts/failure.ts';
import { conjunctsOf } from '../../../plan/build.ts';
import { definitionsOf, substitute } from '../../../plan/columns.ts';
import type { Expr, Subquery } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { Filter, Plan, PlanNode, Project } from '../../../plan/node.ts';
import { isShared } from '../../../plan/shared.ts';
import { canInline, newFilter, withConjuncts } from '../shapes.ts';
import { replaced, sitesOf, type OfKind, type Site } from '../sites.ts';

/** The subqueries of a filter or projection, innermost first. */
export function subquerySites<Kind extends Subquery['kind']>(
  node: PlanNode,
  kinds: readonly Kind[],
): Site<OfKind<Kind>>[] {
  if (node.kind !== 'filter' && node.kind !== 'project') return [];
  return sitesOf(node, kinds)
    .toReversed()
    .sort((a, b) => (a.expr.span?.end ?? 0) - (b.expr.span?.end ?? 0));
}

/** The conjunct of a filter, or the output of a projection, that holds the site. */
function topOf(site: Site): Site {
  const { parent } = site;
  if (!parent || (!parent.parent && parent.expr.kind === 'and' && site.node.kind === 'filter')) {
    return site;
  }
  return topOf(parent);
}

/** Whether it is evaluated whenever its conjunct or output is, which a CASE or an OR can prevent. */
export function isAlwaysEvaluated(site: Site): boolean {
  const { parent, position } = site;
  if (!parent || topOf(site) === site) return true;
  if (isShared(parent.expr)) return false;
  const isLazy = ['and', 'or', 'case', 'coalesce', 'inList', 'quantified'].includes(
    parent.expr.kind,
  );
  return (
    parent.expr.kind !== 'quantified' && (!isLazy || position === 0) && isAlwaysEvaluated(parent)
  );
}

/**
 * The executor tests a conjunct that cannot fail as soon as its columns exist, which keeps rows from
 * these parts of the joins below. Once the conjunct needs a join on top of those, it no longer does.
 */
export function shieldedBelow(site: Site): (Expr | PlanNode)[] {
  const { node, expr } = topOf(site);
  if (node.kind !== 'filter' || canFail(expr)) return [];
  return conjunctsOf(expr).flatMap((conjunct) => partsAfter(conjunct, node));
}

/**
 * Joins something to the node's input, and puts `result` in the subquery's place. A subquery that
 * can fail stays behind the conjuncts that were tested before it.
 */
export function lifted(
  site: Site,
  result: Expr,
  join: (input: PlanNode) => PlanNode,
  ids: Ids,
): PlanNode {
  const node = replaced(site, result) as Filter | Project;
  if (node.kind === 'project' || !canFail(site.expr)) return { ...node, input: join(node.input) };
  const own = conjunctsOf(topOf(site).expr);
  const written = conjunctsOf((site.node as Filter).condition);
  const position = written.findIndex((conjunct) => own.includes(conjunct));
  const earlier = written.filter(
    (conjunct, i) => !own.includes(conjunct) && (i < position || !canFail(conjunct)),
  );
  const later = conjunctsOf(node.condition).filter((conjunct) => !earlier.includes(conjunct));
  return withConjuncts(node, later, join(newFilter(node.input, earlier, ids)));
}

/** Drops from the top of a build side what cannot change whether it has a match. */
export function stripped(
  root: PlanNode,
  exprs: readonly Expr[],
): { root: PlanNode; exprs: readonly Expr[] } {
  if (root.kind === 'sort') return stripped(root.input, exprs);
  if (root.kind !== 'project') return { root, exprs };
  const definitions = definitionsOf(root.outputs);
  const inlined = canInline(exprs, definitions)
    ? exprs.map((expr) => substitute(expr, definitions))
    : undefined;
  const isPlain = (expr: Expr, i: number): boolean => !canFail(expr) || canFail(exprs[i]);
  return inlined?.every(isPlain) ? stripped(root.input, inlined) : { root, exprs };
}

/** A projection does not compute a column that nobody reads, but a join would run for it all the same. */
export function isAlwaysUsed(site: Site, plan: Plan): boolean {
  const { node, position } = topOf(site);
  return node.kind !== 'project' || plan.columns.includes(node.outputs[position].column);
}
