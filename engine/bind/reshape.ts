/** Giving a bound query other names or types, with as few new nodes as possible. */
import { counted } from '../base/wording.ts';
import { cast, coerce, passesThrough, ref } from '../plan/build.ts';
import { definitionsOf } from '../plan/columns.ts';
import { isLiteral, isUntyped, type Column, type Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { Assignment, PlanNode } from '../plan/node.ts';
import type { Name } from '../sql/syntax.ts';
import { TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { markedIf } from './bareNulls.ts';
import { bindError, type Bound, type Env } from './context.ts';
import { castIn, converted } from './conversions.ts';

/** `change` gives a column's replacement from the expression that it has now, or nothing. */
function reshaped(
  bound: Bound,
  ids: Ids,
  change: (column: Column, expr: Expr, position: number) => Assignment | undefined,
): Bound {
  const { root, columns } = bound;
  const current = root.kind === 'project' ? definitionsOf(root.outputs) : undefined;
  const kept = columns.map((column) => ({ column, expr: current?.get(column) ?? ref(column) }));
  const changed = kept.map((item, i) => change(item.column, item.expr, i) ?? item);
  if (changed.every((item, i) => item === kept[i])) return bound;
  const outputs = [...new Map(changed.map((item) => [item.column, item])).values()];
  const project: PlanNode =
    root.kind === 'project'
      ? { ...root, outputs }
      : { kind: 'project', id: ids.node(), span: root.span, input: root, outputs };
  return { root: project, columns: changed.map((item) => item.column) };
}

/** With `visibly`, the casts are assignment casts, and show in the plan. */
export function withTypes(
  bound: Bound,
  types: readonly SqlType[],
  { binder: { ids }, dialect }: Env,
  visibly = false,
): Bound {
  return reshaped(bound, ids, (column, expr, i) => {
    const type = types[i];
    if (column.type === type) return undefined;
    const isAssigned = visibly && castIn(dialect, expr, type, 'assignment') === 'shared';
    const fitted = isAssigned ? cast(expr, type, 'assignment') : converted(expr, type, dialect);
    return { column: ids.column(column.name, type, column.table), expr: fitted };
  });
}

/** Output literals that nothing gave a type become text. */
export function withSettledTypes(
  bound: Bound,
  { binder: { ids }, dialect }: Pick<Env, 'binder' | 'dialect'>,
): Bound {
  return reshaped(bound, ids, (column, expr) => {
    if (column.type !== UNKNOWN_TYPE || !isUntyped(expr)) return undefined;
    const type = (isLiteral(expr, null) ? dialect.types.bareNull : undefined) ?? TEXT;
    const settled = markedIf(column.isBareNull, ids.column(column.name, type));
    return { column: settled, expr: coerce(expr, type) };
  });
}

export function checkColumnList(names: readonly Name[], available: number, table: string): void {
  if (names.length <= available) return;
  const message = `"${table}" has ${counted(available, 'column')}, but ${names.length} are named.`;
  throw bindError(message, names[available].span);
}

/** The query as the table `table`. Its first columns take `names`. */
export function asTable(bound: Bound, table: string, names: readonly Name[], ids: Ids): Bound {
  const { root, columns } = bound;
  checkColumnList(names, columns.length, table);
  const relabel = (column: Column, i: number): Column =>
    markedIf(
      column.isBareNull,
      ids.column(names[i]?.text ?? column.name, column.declared ?? column.type, table),
    );
  const ownsColumns = root.kind === 'values' || root.kind === 'setOperation';
  if (ownsColumns) {
    const relabelled = columns.map(relabel);
    return { root: { ...root, columns: relabelled }, columns: relabelled };
  }
  return reshaped(bound, ids, (column, expr, i) => {
    const renamed = i < names.length && names[i].text !== column.name;
    const madeHere = !passesThrough({ column, expr });
    return renamed || madeHere ? { column: relabel(column, i), expr } : undefined;
  });
}
