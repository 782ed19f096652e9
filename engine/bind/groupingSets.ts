/** Expands GROUP BY into its keys and the sets of them. */
import { columnsIn } from '../plan/columns.ts';
import { sameExpr } from '../plan/equality.ts';
import type { Expr } from '../plan/expression.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, GroupBy, GroupItem } from '../sql/syntax.ts';
import { checkLimit } from '../base/limits.ts';
import { isComputedBy } from './aggregates.ts';
import { bind, bindError, type Env, type Named } from './context.ts';
import { exactInReach } from './names.ts';
import { pointedItem } from './selectList.ts';
import { settled } from './types.ts';

/** Two select items are two keys even when they are equal, as they are to PostgreSQL. */
interface GroupKey {
  readonly expr: Expr;
  readonly item?: Named;
  /** The item's position in the select list. */
  readonly place?: number;
}

/** Each set lists positions in `keys`. */
export interface Grouping {
  readonly keys: readonly GroupKey[];
  readonly sets: readonly (readonly number[])[];
}

type Sets = readonly (readonly number[])[];

/** An input column wins over a select item of the same name, unless it is ambiguous or BigQuery's. */
function bindKey(expression: Expression, items: readonly Named[], env: Env): GroupKey {
  const { source, level, aliasesFirst } = env.scope ?? {};
  const isInput =
    expression.kind === 'name' &&
    findByName(source?.columns ?? [], exactInReach(expression.parts[0], env, items)).length === 1 &&
    !aliasesFirst;
  const position = isInput ? undefined : pointedItem(expression, items, 'GROUP BY', env);
  if (position === undefined) {
    const expr = settled(bind(expression, env));
    return { expr, item: items.find((item) => sameExpr(item.expr, expr)) };
  }
  const { expr } = items[position];
  if (columnsIn(expr).some((column) => isComputedBy(column, level))) {
    throw bindError('GROUP BY cannot point to an aggregate or a window function.', expression.span);
  }
  return { expr: settled(expr), item: items[position] };
}

export function bindGroupBy(groupBy: GroupBy, items: readonly Named[], env: Env): Grouping {
  const keys: GroupKey[] = [];
  const positionOf = (key: GroupKey): number => {
    const known = keys.findIndex(({ expr, item }) => item === key.item && sameExpr(expr, key.expr));
    if (known >= 0) return known;
    checkLimit(
      'columns',
      keys.push({ ...key, place: key.item && items.indexOf(key.item) }),
      key.expr.span,
    );
    return keys.length - 1;
  };
  const setOf = (expressions: readonly Expression[]): number[] =>
    expressions.flatMap((expression) =>
      expression.kind === 'row'
        ? setOf(expression.items)
        : [positionOf(bindKey(expression, items, env))],
    );
  const product = (factors: readonly Sets[]): Sets =>
    factors.reduce(
      (sofar, factor) => {
        checkLimit('groupingSets', sofar.length * factor.length, groupBy.span);
        return sofar.flatMap((set) => factor.map((more) => [...set, ...more]));
      },
      [[]],
    );
  const setsOf = (item: GroupItem): Sets => {
    switch (item.kind) {
      case 'set':
        return [setOf(item.expressions)];
      case 'groupingSets':
        return item.items.flatMap(setsOf);
      case 'cube':
        return product(item.elements.map((element) => [setOf(element), []]));
      case 'rollup': {
        const elements = item.elements.map(setOf);
        return [...elements.map((_, i) => elements.slice(0, elements.length - i).flat()), []];
      }
    }
  };

  if (groupBy.items === 'all') {
    const plain = items.filter(({ expr }) => {
      const columns = columnsIn(expr);
      return (
        columns.length > 0 && !columns.some((column) => isComputedBy(column, env.scope?.level))
      );
    });
    return { keys, sets: [plain.map((item) => positionOf({ expr: item.expr, item }))] };
  }
  const sets = product(groupBy.items.map(setsOf)).map((set) =>
    [...new Set(set)].sort((a, b) => a - b),
  );
  const different = new Map(sets.map((set) => [set.join(), set]));
  return { keys, sets: groupBy.distinct ? [...different.values()] : sets };
}
