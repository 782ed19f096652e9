/** Structs and whole rows. We cannot look into them, so their fields are opaque. */
import type { Span } from '../base/error.ts';
import { literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Name } from '../sql/syntax.ts';
import { TEXT } from '../types/index.ts';
import { opaqueType } from '../types/opaque.ts';
import type { SqlType } from '../types/type.ts';
import type { Named } from './context.ts';
import { opaqueCall } from './standIn.ts';

/** The type of one column that stands for any number of them, as `payload.*` does. */
export const FIELDS = opaqueType('fields');

export function mayHaveFields({ category }: SqlType): boolean {
  return category === 'opaque' || category === 'json';
}

export function fieldOf(values: readonly Expr[], name: Name, span: Span): Expr {
  return opaqueCall('A field of a value', 'field', [...values, literal(name.text, TEXT)], span);
}

export function fieldAt(value: Expr, path: readonly Name[], span: Span): Expr {
  return path.reduce((outer, name) => fieldOf([outer], name, span), value);
}

export function everyField(value: Expr, span: Span): Expr {
  if (value.type === FIELDS) return value;
  return opaqueCall('Selecting every field of a value', 'fields', [value], span, FIELDS);
}

export function isOpen({ expr, showsFields }: Named): boolean {
  return showsFields === true || expr.type === FIELDS;
}

/** What a name can still mean where none of the columns has it. */
export function unlistedColumn(
  columns: readonly Named[],
  name: Name,
  span: Span,
): Expr | undefined {
  const open = columns.filter(isOpen).map(({ expr }) => ({ ...expr, span }));
  return open.length > 0 ? fieldOf(open, name, span) : undefined;
}

export function rowOf(parts: readonly Expr[], span: Span): Expr {
  return opaqueCall('A row as a value', 'row', parts, span);
}
