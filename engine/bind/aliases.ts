/** Which of the select list's aliases a place can mean. */
import { isAggregateName } from '../functions/index.ts';
import { syntaxChildren, type SyntaxNode } from '../sql/walk.ts';
import type { Env } from './context.ts';

/** Whether it holds an aggregate or a window function of its own query. */
export function isComputedLate(node: SyntaxNode): boolean {
  if (node.kind === 'call' && (node.over || isAggregateName(node.name.text))) return true;
  return node.kind !== 'query' && syntaxChildren(node).some(isComputedLate);
}

/** After `sum(total) AS total`, another `sum(total)` still reads the column. */
export function withinAggregate(env: Env): Env {
  const { scope } = env;
  if (!scope?.aliases) return env;
  const aliases = scope.aliases.filter(
    ({ alias, expression }) => alias && !isComputedLate(expression),
  );
  return { ...env, scope: { ...scope, aliases, aliasesFirst: false } };
}
