/** What an expression may not hold when it stands outside a query. */
import type { Expression } from '../sql/syntax.ts';
import { syntaxChildren, type SyntaxNode } from '../sql/walk.ts';
import { SqlError } from '../base/error.ts';
import { CLOCK_READINGS } from '../functions/clock.ts';
import { isAggregateName } from '../functions/index.ts';

/** The nodes of an expression, with each subquery as one node. */
function nodesOf(node: SyntaxNode): SyntaxNode[] {
  return node.kind === 'query' ? [node] : [node, ...syntaxChildren(node).flatMap(nodesOf)];
}

/** Refuses what works on many rows at once, or stands for many columns. */
export function requireScalar(expression: Expression, place: string): void {
  for (const node of nodesOf(expression)) {
    if (node.kind === 'star') {
      throw new SqlError('syntax', `A star is not allowed in ${place}.`, node.span);
    }
    if (node.kind === 'call' && (node.over || isAggregateName(node.name.text))) {
      throw new SqlError(
        'bind',
        `An aggregate or window function is not allowed in ${place}.`,
        node.span,
      );
    }
  }
}

export function requireSelfContained(expression: Expression, place: string): void {
  requireScalar(expression, place);
  if (nodesOf(expression).some(({ kind }) => kind === 'query')) {
    throw new SqlError('bind', `A subquery is not allowed in ${place}.`, expression.span);
  }
}

/** What is trusted for every row must not depend on when the row was written. */
export function requireTimeless(expression: Expression, place: string): void {
  requireSelfContained(expression, place);
  const reading = nodesOf(expression).find(
    (node) => node.kind === 'call' && CLOCK_READINGS.has(node.name.text),
  );
  if (reading) {
    throw new SqlError('unsupported', `The clock in ${place} is not supported.`, reading.span);
  }
}
