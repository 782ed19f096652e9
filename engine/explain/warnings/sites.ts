/** Each expression of a plan, with what its surroundings do about a NULL. */
import { acceptedNulls, rejectedNulls } from '../../facts/outcomes.ts';
import { expressionContext, operandContext } from '../../facts/usage.ts';
import { conjunctsOf, not, ref } from '../../plan/build.ts';
import { isNullSafe, isSubquery, type Expr } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import type { PlanNode } from '../../plan/node.ts';
import { expressionsOf, inputsOf, operandsOf, partsOf } from '../../plan/traverse.ts';
import { sameSpan } from '../../base/spans.ts';

export interface Site {
  readonly node: PlanNode;
  readonly expr: Expr;
  /** Whether it is only a piece of what was written, as the IN of a NOT IN is. */
  readonly isPart: boolean;
  /** Under an odd number of NOTs, where UNKNOWN costs a row that FALSE would keep. */
  readonly isNegated: boolean;
  /** Whether it chooses rows or a branch, by itself or through AND, OR and NOT. */
  readonly isCondition: boolean;
  /** Whether a COALESCE, an IS test or the like around it decides what its NULL means. */
  readonly isCaught: boolean;
  /** The values whose NULLs another condition drops or lets through. */
  readonly tested: () => readonly Expr[];
}

const nullTests = (parts: readonly Expr[], negated: boolean): Expr[] =>
  parts.flatMap((part) =>
    part.kind === 'is' && part.test === null && part.negated === negated ? [part.operand] : [],
  );

export const notNullIfTrue = memoized((condition: Expr): readonly Expr[] => [
  ...rejectedNulls(condition).map((column) => ref(column)),
  ...nullTests(conjunctsOf(condition), true),
]);

const handledByAlternative = memoized((condition: Expr): readonly Expr[] => [
  ...acceptedNulls(condition).map((column) => ref(column)),
  ...nullTests(partsOf(condition), false),
]);

/** `x <> 1 AND x <> 2` drops NULLs twice by accident, so neither test excuses the other. */
const droppedOnPurpose = memoized((conjunct: Expr): readonly Expr[] => {
  const isExclusion = partsOf(conjunct).some(
    (part) =>
      (part.kind === 'not' && part.operand.kind !== 'is') ||
      ('operator' in part && part.operator === '<>'),
  );
  return isExclusion ? [] : notNullIfTrue(conjunct);
});

/** Under NOT, a conjunct sees to a NULL only by being FALSE for it. */
const falseForNull = memoized((conjunct: Expr): readonly Expr[] => [
  ...acceptedNulls(not(conjunct)).map((column) => ref(column)),
  ...nullTests([conjunct], true),
]);

function testedBeside({ expr: parent, isNegated }: Site, position: number): readonly Expr[] {
  if (parent.kind === 'and' || parent.kind === 'or') {
    const others = parent.operands.filter((_, i) => i !== position);
    if (parent.kind === 'or') return others.flatMap(handledByAlternative);
    return others.flatMap(isNegated ? falseForNull : droppedOnPurpose);
  }
  if (parent.kind !== 'case') return [];
  const branch = position >> 1;
  const earlier = parent.branches.slice(0, branch).map(({ when }) => when);
  return [
    ...earlier.flatMap(handledByAlternative),
    // `WHEN x ... WHEN NOT x` leaves UNKNOWN to ELSE on purpose.
    ...earlier,
    ...(position % 2 === 1 ? notNullIfTrue(parent.branches[branch].when) : []),
  ];
}

/** A filter that tests an opaque call proves nothing of a second call, but shows what is meant. */
export function testedBelow(node: PlanNode): readonly Expr[] {
  const input = 'input' in node ? node.input : undefined;
  if (input?.kind === 'window') return testedBelow(input);
  return input?.kind === 'filter' ? nullTests(conjunctsOf(input.condition), true) : [];
}

function isCaughtBy({ expr, isCaught }: Site, position: number): boolean {
  switch (expr.kind) {
    case 'is':
      return true;
    case 'coalesce':
      return isCaught || position < expr.operands.length - 1;
    case 'compare':
      return isCaught || isNullSafe(expr.operator);
    case 'call':
      if (expr.fn.nullReason) return isCaught;
      return isCaught || !(expr.fn.nulls.startsWith('strict') || expr.fn.name === 'nullif');
    case 'case':
      return isCaught && (position % 2 === 1 || position === expr.branches.length * 2);
    default:
      return isCaught;
  }
}

function isConditionOf({ expr, isCondition }: Site, position: number): boolean {
  if (expr.kind === 'case') return position % 2 === 0 && position < expr.branches.length * 2;
  return isCondition && ['and', 'or', 'not'].includes(expr.kind);
}

function isCallFilter(node: PlanNode, expr: Expr): boolean {
  return 'calls' in node && node.calls.some(({ filter }) => filter === expr);
}

export function sitesOf(root: PlanNode): Site[] {
  const sites: Site[] = [];

  function visitExpression(site: Site): void {
    const { node, expr, isNegated, tested } = site;
    sites.push(site);
    if (isSubquery(expr)) visit(expr.query.root, tested);
    operandsOf(expr).forEach((operand, i) => {
      visitExpression({
        node,
        expr: operand,
        isPart: expr.kind !== 'cast' && sameSpan(operand.span, expr.span),
        isNegated: operandContext(expr, i, isNegated ? 'true' : 'false') === 'true',
        isCondition: isConditionOf(site, i),
        isCaught: isCaughtBy(site, i),
        tested: () => [...tested(), ...testedBeside(site, i)],
      });
    });
  }

  function visit(node: PlanNode, above: Site['tested']): void {
    const tested = (): Expr[] => [...above(), ...testedBelow(node)];
    const whole = { node, isPart: false, isNegated: false, isCaught: false, tested };
    expressionsOf(node).forEach((expr, i) => {
      const isCondition = expressionContext(node, i) === 'false' || isCallFilter(node, expr);
      visitExpression({ ...whole, expr, isCondition });
    });
    const conjuncts = node.kind === 'filter' ? conjunctsOf(node.condition) : [];
    for (const input of inputsOf(node)) {
      visit(input, () => [...above(), ...conjuncts.flatMap(droppedOnPurpose)]);
    }
  }

  visit(root, () => []);
  return sites;
}
