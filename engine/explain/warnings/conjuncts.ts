/** The ANDed parts of a condition, each as it was written and as it was bound. */
import { contains } from '../../base/spans.ts';
import { and, conjunctsOf } from '../../plan/build.ts';
import type { Filter } from '../../plan/node.ts';
import type { Expression } from '../../sql/syntax.ts';
import type { Term } from './chains.ts';
import type { QueryText } from './queryText.ts';

const operandsOfAnd = (syntax: Expression): readonly Expression[] =>
  syntax.kind === 'and' ? syntax.operands.flatMap(operandsOfAnd) : [syntax];

/** None, where the filter is written in a view. */
export function writtenConjuncts({ span, condition }: Filter, text: QueryText): Term[] {
  const whole = text.conditionAt(span);
  const bound = conjunctsOf(condition);
  return (whole ? operandsOfAnd(whole) : []).map((syntax) => ({
    syntax,
    expr: and(bound.filter((each) => contains(syntax.span, each.span))),
  }));
}
