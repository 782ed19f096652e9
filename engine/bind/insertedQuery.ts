/** The query whose rows an INSERT adds. */
import type { Relation } from '../plan/node.ts';
import { queryOf } from '../sql/queries/tables.ts';
import type { Expression, Query, QueryBody } from '../sql/syntax.ts';
import { TEXT } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import type { Env } from './context.ts';
import { withTypes } from './reshape.ts';

export function selectOf(cells: readonly Expression[], { span }: Query): Query {
  const items = cells.map((expression) => ({ expression, span: expression.span }));
  return queryOf({ kind: 'select', distinct: false, items, windows: [], span });
}

/** What each SELECT of the body has at a position, unless a star before it hides the position. */
function itemsAt(body: QueryBody, position: number): Expression[] {
  if (body.kind === 'query') return itemsAt(body.body, position);
  if (body.kind === 'values') return [];
  if (body.kind === 'setOperation') {
    const sides = [body.left, ...(body.middle ?? []), body.right];
    return body.byName ? [] : sides.flatMap((side) => itemsAt(side, position));
  }
  const leading = body.items.slice(0, position + 1).map(({ expression }) => expression);
  return leading.some(({ kind }) => kind === 'star') ? [] : leading.slice(position);
}

/**
 * `bound` in the types of the columns that it goes to. UNION, DISTINCT and ORDER BY make text of a
 * parameter or a literal, so where text will not do, the query is bound again with its type known.
 */
export function fitted(
  query: Query,
  bound: Relation,
  types: readonly SqlType[],
  env: Env,
): Relation {
  const itemTypes = new Map(
    types.flatMap((type, i) => {
      const isMisfit = bound.columns[i].type === TEXT && type.category !== 'text';
      return isMisfit ? itemsAt(query, i).map((item) => [item, type] as const) : [];
    }),
  );
  const typed = itemTypes.size > 0 ? env.binder.query(query, { ...env, itemTypes }) : bound;
  return withTypes(typed, types, env, true);
}
