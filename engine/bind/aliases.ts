/** Which of the select list's aliases a place can mean. */
import type { Dialect } from '../dialects/dialect.ts';
import { isAggregateIn } from '../dialects/resolve.ts';
import type { Name, Select, SelectItem, Expression, GroupItem } from '../sql/syntax.ts';
import { syntaxChildren, type SyntaxNode } from '../sql/walk.ts';
import type { Env } from './context.ts';

/** Whether it holds an aggregate or a window function of its own query. */
export function isComputedLate(node: SyntaxNode, dialect: Dialect): boolean {
  if (node.kind === 'call' && (node.over || isAggregateIn(dialect, node.name.text))) return true;
  return (
    node.kind !== 'query' && syntaxChildren(node).some((child) => isComputedLate(child, dialect))
  );
}

/** After `sum(total) AS total`, another `sum(total)` still reads the column. */
export function withinAggregate(env: Env): Env {
  const { scope } = env;
  if (!scope?.aliases) return env;
  const aliases = scope.aliases.filter(
    ({ alias, expression }) => alias && !isComputedLate(expression, env.dialect),
  );
  return { ...env, scope: { ...scope, aliases, aliasesFirst: false, preferredAliases: [] } };
}

function keysOf(item: GroupItem): readonly Expression[] {
  if (item.kind === 'groupingSets') return item.items.flatMap(keysOf);
  return item.kind === 'set' ? item.expressions : item.elements.flat();
}

/** The select items that a name in HAVING means before a column: all but those named as a key is. */
export function aliasesBeforeColumns({ items, groupBy }: Select): SelectItem[] {
  const keys = groupBy && groupBy.items !== 'all' ? groupBy.items.flatMap(keysOf) : [];
  const names = keys.flatMap((key) => (key.kind === 'name' ? key.parts.slice(-1) : []));
  const isKeyName = (alias: Name): boolean =>
    names.some(({ text }) => text.toLowerCase() === alias.text.toLowerCase());
  return items.filter(({ alias }) => alias && !isKeyName(alias));
}
