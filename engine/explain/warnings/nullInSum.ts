/** `sum(price + tip)` leaves out the price of each row that has no tip. */
import { contains } from '../../base/spans.ts';
import { isNullWhen } from '../../facts/outcomes.ts';
import { usesOf } from '../../facts/usage.ts';
import { ref } from '../../plan/build.ts';
import { columnsIn } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import { type AggregateCall, type PlanNode, type WindowCall } from '../../plan/node.ts';
import { chainOf, isChain, type Term } from './chains.ts';
import type { Context, ExpressionCheck } from './check.ts';
import { surround } from './queryText.ts';
import { notNullIfTrue, type Site } from './sites.ts';
import { whyNull, withoutImplicitCast } from './whyNull.ts';

const ADDITIVE = ['+', '-'];
const TOTALS = ['sum', 'avg'];

type Total = Pick<AggregateCall | WindowCall, 'fn' | 'filter'>;

function totalOver(node: PlanNode, isArgument: (arg: Expr) => boolean): Total | undefined {
  if (node.kind !== 'aggregate' && node.kind !== 'window') return undefined;
  return node.calls.find(({ fn, args }) => TOTALS.includes(fn.name) && args.some(isArgument));
}

/** The total that holds the expression, or that adds up the column which it makes. */
function totalOf({ node, expr }: Site, { plan, nullability }: Context): Total | undefined {
  if (node.kind !== 'project') {
    return totalOver(node, ({ span }) => span !== undefined && contains(span, expr.span));
  }
  const output = node.outputs.find((each) => each.expr === expr);
  for (const { within } of output ? usesOf(output.column, plan) : []) {
    if (!within || withoutImplicitCast(within.whole).kind !== 'column') continue;
    const total = totalOver(within.node, (arg) => arg === within.whole);
    if (total && nullability.at(within.node, within.whole).nullable) return { fn: total.fn };
  }
  return undefined;
}

/** What is not NULL in a row to which the term adds something. */
function presentWith(term: Term): Expr[] {
  const bare = withoutImplicitCast(term.expr);
  const expr =
    bare.kind === 'coalesce' && bare.operands[1]?.kind === 'literal' ? bare.operands[0] : bare;
  const needed = columnsIn(expr).filter((column) => isNullWhen(expr, (each) => each === column));
  return [expr, ...needed.map((column) => ref(column))];
}

export const nullInSum: ExpressionCheck = (whole, site, context) => {
  const { text } = context;
  if (!isChain(whole, ADDITIVE) || site.isCaught || site.isCondition) return undefined;
  const total = !isChain(text.parentOf(whole), ADDITIVE) && totalOf(site, context);
  const terms = chainOf(whole, site.expr, ADDITIVE);
  // The time between two dates is rightly left out where one is missing.
  if (!total || !terms.every(({ expr }) => expr.type.category === 'number' || expr.type.isOpaque)) {
    return undefined;
  }
  const tested = [...site.tested(), ...(total.filter ? notNullIfTrue(total.filter) : [])];
  const variable = terms.filter(({ expr }) => columnsIn(expr).length > 0 || expr.kind === 'scalar');
  // Terms that are only ever NULL together lose nothing.
  const missing = variable.flatMap((term) => {
    const cause = variable
      .filter((other) => other !== term)
      .map((other) => ({ ...site, tested: () => [...tested, ...presentWith(other)] }))
      .map((given) => whyNull(term.expr, given, context))
      .find(Boolean);
    return cause ? [{ ...term, cause }] : [];
  });
  if (missing.length === 0) return undefined;
  const edits = [...new Set(missing.map(({ syntax }) => syntax))].flatMap(({ span }) =>
    surround(span, text.sql`COALESCE(`, ', 0)'),
  );
  return {
    code: 'null-in-sum',
    span: whole.span,
    cause: missing[0].cause,
    effect: `One NULL term makes the whole value NULL, so ${total.fn.name} leaves out that row's other terms too.`,
    repairs: [{ title: 'Count NULL as 0', edits }],
  };
};
