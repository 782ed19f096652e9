import { FALSE } from '../../../plan/build.ts';
import { fingerprint } from '../../../plan/equality.ts';
import type { Expr, Logical } from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import { say } from '../../../plan/phrase.ts';
import type { Value } from '../../../types/type.ts';
import { expressionRule } from '../sites.ts';
import { termsOf } from './booleans.ts';
import { nullUnseen, whyNullIsUnseen, type NullCase } from './unknowns.ts';

interface Bound {
  readonly term: Expr;
  readonly subject: Expr;
  readonly value: Value;
  readonly isLower: boolean;
  readonly isStrict: boolean;
}

interface Clash {
  readonly lower: Bound;
  readonly upper: Bound;
}

function boundsIn(term: Expr): Bound[] {
  if (term.kind !== 'compare' || !['<', '<=', '>', '>='].includes(term.operator)) return [];
  const isSwapped = term.left.kind === 'literal';
  const [subject, limit] = isSwapped ? [term.right, term.left] : [term.left, term.right];
  if (limit.kind !== 'literal' || limit.value === null) return [];
  const isLower = term.operator.startsWith('>') !== isSwapped;
  return [{ term, subject, value: limit.value, isLower, isStrict: !term.operator.endsWith('=') }];
}

function leavesNoRoom({ lower, upper }: Clash): boolean {
  if (fingerprint(lower.subject) !== fingerprint(upper.subject)) return false;
  const order = lower.subject.type.compare(lower.value, upper.value);
  return order > 0 || (order === 0 && (lower.isStrict || upper.isStrict));
}

const clashIn = memoized((expr: Logical): Clash | null => {
  const bounds = termsOf(expr).flatMap(boundsIn);
  for (const lower of bounds.filter(({ isLower }) => isLower)) {
    const upper = bounds.find((each) => !each.isLower && leavesNoRoom({ lower, upper: each }));
    if (upper) return { lower, upper };
  }
  return null;
});

/** `x > 5 AND x < 3` is FALSE for every value, but UNKNOWN for NULL, and so is its negation. */
export const emptyRange = expressionRule<'and', NullCase & Clash>({
  id: 'empty-range',
  title: 'Empty range → FALSE',
  summary: 'Replaces an AND whose lower bound on a value is above its upper bound by FALSE.',
  kinds: ['and'],
  simplify({ expr }) {
    const clash = clashIn(expr);
    if (!clash) return undefined;
    return { ...clash, to: FALSE, subject: clash.lower.subject, nullGives: false };
  },
  guards: [nullUnseen],
  since: (match) =>
    say`no value meets both ${match.lower.term} and ${match.upper.term}, and ${whyNullIsUnseen(match)}`,
});
