/** Operands that a plan mentions several times. Small ones are copied, and big ones are shared. */
import { groupBy } from '../base/groups.ts';
import type { Expr } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import { sharing } from '../plan/shared.ts';
import { sizeOf } from '../plan/traverse.ts';
import type { Expression } from '../sql/syntax.ts';
import { rowItems, syntaxChildren, type SyntaxNode } from '../sql/walk.ts';
import { isComputedLate } from './aliases.ts';
import { bind, type Env } from './context.ts';
import { holdsSeries } from './seriesCalls.ts';

/** Rules and warnings see more in copies, so all but the outlandish are copied. */
const LARGEST_COPY = 200;

type Lower = (env: Env) => Expr;

/** Each of `operands` lists the places in the text that mean one value. */
function bindSharing(operands: readonly (readonly Expression[])[], env: Env, lower: Lower): Expr {
  if (operands.length === 0) return lower(env);
  const big: Expr[] = [];
  const repeated = new Map(env.repeated);
  for (const places of operands) {
    let kept: Expr | undefined;
    const bindAt = (place: Expression): Expr => {
      if (kept) return kept;
      const before = env.binder.size;
      const expr = bind(place, env);
      const size = Math.max(env.binder.size - before, sizeOf(expr));
      if (size <= LARGEST_COPY || expr.kind === 'literal') return expr;
      // An AND within an AND is taken apart.
      big.push(expr, ...(expr.kind === 'and' || expr.kind === 'or' ? expr.operands : []));
      return (kept = expr);
    };
    for (const place of places) repeated.set(place, () => bindAt(place));
  }
  const whole = lower({ ...env, repeated });
  return big.length === 0 ? whole : (sharing(whole, big) ?? lower(env));
}

function repeatedOperands(syntax: Expression): readonly Expression[] {
  switch (syntax.kind) {
    case 'case':
      return syntax.operand ? [syntax.operand] : [];
    case 'between':
      return [syntax.operand, syntax.low, syntax.high];
    case 'inList':
    case 'quantified':
      return [syntax.operand];
    case 'comparison': {
      const sides = [syntax.left, syntax.right];
      return sides.every(({ kind }) => kind === 'row') ? sides : [];
    }
    default:
      return [];
  }
}

export function withSharedOperands(syntax: Expression, env: Env, lower: Lower): Expr {
  const operands = repeatedOperands(syntax).flatMap(rowItems);
  return bindSharing(
    operands.map((operand) => [operand]),
    env,
    lower,
  );
}

function bareNamesIn(node: SyntaxNode): (Expression & { kind: 'name' })[] {
  if (node.kind === 'name') return node.parts.length === 1 ? [node] : [];
  return node.kind === 'query' ? [] : syntaxChildren(node).flatMap(bareNamesIn);
}

const repeatedNames = memoized((syntax: Expression): Expression[][] => {
  const byName = groupBy(bareNamesIn(syntax), ({ parts }) => parts[0].text);
  return [...byName.values()].filter((places) => places.length > 1);
});

/** What an alias stands for. It may mention an earlier alias twice, and that one another. */
export function bindAliased(syntax: Expression, env: Env): Expr {
  // Where there are groups, it must look just like the key that it is.
  const isGrouped = env.scope?.level?.select.groupBy !== undefined;
  // Parts of these go to other operators.
  const isSpread = isComputedLate(syntax, env.dialect) || holdsSeries(syntax);
  const operands = isGrouped || isSpread ? [] : repeatedNames(syntax);
  return bindSharing(operands, env, (inner) => bind(syntax, inner));
}
