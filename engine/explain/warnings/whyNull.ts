/** Whether a value can still be NULL where it stands, and the sentence that says why. */
import { reasonsFor, type Nullability } from '../../facts/fact.ts';
import { rejectsPadding } from '../../facts/outcomes.ts';
import { literal } from '../../plan/build.ts';
import { emits } from '../../plan/columns.ts';
import { sameExpr } from '../../plan/equality.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { inputsOf, replaceParts } from '../../plan/traverse.ts';
import { plainText } from '../../base/wording.ts';
import type { Context } from './check.ts';
import { paddingsIn } from './padding.ts';
import type { Site } from './sites.ts';

/** "x may be NULL, because ...". */
export function sentenceFor(subject: Column | Expr, fact: Nullability): string {
  if ('kind' in subject && subject.kind === 'literal') return 'One value is the constant NULL.';
  return `${reasonsFor(subject, fact).map(plainText).join(', ')}.`;
}

export function withoutImplicitCast(expr: Expr): Expr {
  return expr.kind === 'cast' && expr.implicit ? expr.operand : expr;
}

/** Whether only padding makes the column NULL, and a test of any padded column rules that out. */
function isUnpadded(
  column: Column,
  node: PlanNode,
  tested: readonly Expr[],
  context: Context,
): boolean {
  const innermost = inputsOf(node)
    .flatMap((input) => paddingsIn(input, context))
    .findLast(({ join, side }) => emits(join[side], column));
  if (!innermost) return false;
  const padded = innermost.join[innermost.side];
  return (
    !context.nullability.output(padded, column).nullable &&
    (tested.some((each) => each.kind === 'column' && emits(padded, each.column)) ||
      innermost.conjuncts.some((conjunct) => rejectsPadding(conjunct, padded)))
  );
}

/** Nothing, where it cannot be NULL or the query sees to it. */
export function whyNull(
  expr: Expr,
  site: Pick<Site, 'node' | 'tested'>,
  context: Context,
): string | undefined {
  const { node } = site;
  const { nullability } = context;
  if (!nullability.at(node, expr).nullable) return undefined;
  const tested = site.tested();
  const isSafe = (part: Expr): boolean =>
    tested.some((each) => sameExpr(each, part)) ||
    (part.kind === 'column' && isUnpadded(part.column, node, tested, context));
  const rest = replaceParts(expr, (part) => (isSafe(part) ? literal(0, 'integer') : undefined));
  const fact = nullability.at(node, rest);
  return fact.nullable ? sentenceFor(withoutImplicitCast(expr), fact) : undefined;
}

export function firstWhyNull(
  exprs: readonly Expr[],
  site: Site,
  context: Context,
): string | undefined {
  for (const expr of exprs) {
    const why = whyNull(expr, site, context);
    if (why) return why;
  }
  return undefined;
}
