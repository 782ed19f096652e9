/** Whether a value can still be NULL where it stands, and the sentence that says why. */
import { reasonsFor, type Nullability } from '../../facts/fact.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { PlanNode, Project } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { plainText } from '../../base/wording.ts';
import type { Cause, Context } from './check.ts';
import { testedBelow, type Site } from './sites.ts';

function causeOf(subject: Column | Expr, fact: Nullability): Cause {
  const isConstant = 'kind' in subject && subject.kind === 'literal';
  return {
    subject: plainText(say`${subject}`),
    sentence: isConstant
      ? 'One value is the constant NULL.'
      : `${reasonsFor(subject, fact).map(plainText).join(', ')}.`,
  };
}

export function withoutImplicitCast(expr: Expr): Expr {
  return expr.kind === 'cast' && expr.implicit ? expr.operand : expr;
}

export function topProjection(node: PlanNode): Project | undefined {
  if (node.kind === 'sort' || node.kind === 'distinct') return topProjection(node.input);
  return node.kind === 'project' ? node : undefined;
}

/** Nothing, where it cannot be NULL or the query sees to it. */
export function whyNull(
  expr: Expr,
  site: Pick<Site, 'node' | 'tested'>,
  context: Context,
): Cause | undefined {
  const { node } = site;
  const { nullability } = context;
  if (!nullability.at(node, expr).nullable) return undefined;
  const fact = nullability.whereTested(node, expr, site.tested());
  return fact.nullable ? causeOf(withoutImplicitCast(expr), fact) : undefined;
}

/** As `whyNull`, for a column that `root` emits. */
export function whyColumnNull(
  root: PlanNode,
  column: Column,
  context: Context,
  tested: Site['tested'] = () => [],
): Cause | undefined {
  const fact = context.nullability.output(root, column);
  if (!fact.nullable) return undefined;
  const node = topProjection(root);
  const expr = node?.outputs.find((output) => output.column === column)?.expr;
  if (!node || !expr) return causeOf(column, fact);
  return whyNull(expr, { node, tested: () => [...tested(), ...testedBelow(node)] }, context);
}

export function firstWhyNull(
  exprs: readonly Expr[],
  site: Site,
  context: Context,
): Cause | undefined {
  for (const expr of exprs) {
    const why = whyNull(expr, site, context);
    if (why) return why;
  }
  return undefined;
}
