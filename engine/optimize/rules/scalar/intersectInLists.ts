import { literal, logical, not } from '../../../plan/build.ts';
import { sameExpr } from '../../../plan/equality.ts';
import type { Expr, InList, Logical } from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import { say } from '../../../plan/phrase.ts';
import { BOOLEAN } from '../../../types/index.ts';
import { comparisonKey } from '../../../types/keys.ts';
import { expressionRule } from '../sites.ts';
import { termsOf } from './booleans.ts';
import { nullUnseen, whyNullIsUnseen, type NullCase } from './unknowns.ts';

interface Merger extends NullCase {
  readonly to: Expr;
  readonly areDisjoint: boolean;
}

/** An IN of an AND, or a NOT IN of an OR, whose items are all constants other than NULL. */
function listIn(term: Expr, kind: Logical['kind']): InList | undefined {
  const negated = term.kind === 'not' ? term.operand : undefined;
  const list = kind === 'and' ? term : negated;
  if (list?.kind !== 'inList') return undefined;
  const isPlain = list.items.every((item) => item.kind === 'literal' && item.value !== null);
  return isPlain ? list : undefined;
}

function commonItems(first: InList, second: InList): Expr[] {
  const keyOf = (item: Expr): unknown =>
    item.kind === 'literal' ? comparisonKey(item.value, first.operand.type) : item;
  const keys = new Set(second.items.map(keyOf));
  return first.items.filter((item) => keys.has(keyOf(item)));
}

const mergerOf = memoized((expr: Logical): Merger | null => {
  const terms = termsOf(expr);
  const lists = terms.map((term) => listIn(term, expr.kind));
  const nullGives = expr.kind === 'or';
  for (const [i, first] of lists.entries()) {
    if (!first) continue;
    const subject = first.operand;
    const second = lists.find((list, j) => j > i && list && sameExpr(list.operand, subject));
    if (!second) continue;
    const items = commonItems(first, second);
    if (items.length === 0) {
      return { to: literal(nullGives, BOOLEAN), subject, nullGives, areDisjoint: true };
    }
    const merged = nullGives ? not({ ...first, items }, first.span) : { ...first, items };
    const rest = terms.with(i, merged).toSpliced(lists.lastIndexOf(second), 1);
    return { to: logical(expr.kind, rest), subject, nullGives, areDisjoint: false };
  }
  return null;
});

/**
 * `x IN (1, 2) AND x IN (2, 3)` is exactly `x IN (2)`. With nothing in common it is FALSE for every
 * value, yet still UNKNOWN for NULL. An OR of two NOT INs is the same thing, negated.
 */
export const intersectInLists = expressionRule<'and' | 'or', Merger>({
  id: 'intersect-in-lists',
  title: 'Intersect IN lists',
  summary:
    'Merges two IN lists on one value into their common items, or into a constant if they have none.',
  kinds: ['and', 'or'],
  simplify: ({ expr }) => mergerOf(expr) ?? undefined,
  guards: [
    {
      ...nullUnseen,
      violation: (match, context) =>
        match.areDisjoint ? nullUnseen.violation(match, context) : undefined,
    },
  ],
  since: (match) =>
    match.areDisjoint
      ? say`no value is in both lists, and ${whyNullIsUnseen(match)}`
      : say`only the items of both lists matter`,
});
