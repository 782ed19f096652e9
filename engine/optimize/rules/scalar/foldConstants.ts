import { counted } from '../../../base/wording.ts';
import { constantValue } from '../../../execute/constant.ts';
import { isNullWhen } from '../../../facts/outcomes.ts';
import { literal } from '../../../plan/build.ts';
import type { Expr } from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import type { PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { mapExpressions, operandsOf, replaceParts } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';

interface Folding {
  readonly folded: PlanNode;
  readonly folds: readonly Readonly<{ from: Expr; to: Expr }>[];
}

const NOTHING_IS_NULL = (): boolean => false;

function foldedValue(expr: Expr): Expr | undefined {
  if (
    expr.kind === 'literal' ||
    !operandsOf(expr).some((operand) => constantValue(operand) !== undefined)
  ) {
    return undefined;
  }
  const value = isNullWhen(expr, NOTHING_IS_NULL) ? null : constantValue(expr);
  return value === undefined ? undefined : literal(value, expr.type, expr.span);
}

const foldingsAt = memoized((node: PlanNode): Folding[] => {
  const folds: { from: Expr; to: Expr }[] = [];
  const folded = mapExpressions(node, (expr) =>
    replaceParts(expr, (from) => {
      const to = foldedValue(from);
      if (to) folds.push({ from, to });
      return to;
    }),
  );
  return folds.length > 0 ? [{ folded, folds }] : [];
});

/** A constant that fails, such as `1 / 0`, is left for the run, where a CASE may never reach it. */
export const foldConstants: Rule<Folding> = {
  id: 'fold-constants',
  title: 'Fold constants',
  summary:
    'Computes what does not depend on a row. An operator that is given the constant NULL mostly gives NULL.',
  repeats: true,
  matches: foldingsAt,
  // A comparison with the constant NULL would never reach a semi join.
  replaces: ({ folded }) => folded,
  guards: [],
  rewrite: ({ folded }) => folded,
  account({ folds }) {
    const [{ from, to }] = folds;
    const more =
      folds.length > 1 ? ` The same goes for ${counted(folds.length - 1, 'more expression')}.` : '';
    return { explanation: say`${from} is always ${to}.${more}`, span: from.span };
  },
};
