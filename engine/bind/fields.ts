/** Structs and whole rows. We cannot look into them, so their fields are opaque. */
import type { Span } from '../base/error.ts';
import { lacking, opaqueFunction, type OpaqueTraits } from '../functions/opaque.ts';
import type { Opacity } from '../functions/signature.ts';
import { applied, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import { quoteName } from '../sql/names.ts';
import type { Name } from '../sql/syntax.ts';
import { TEXT } from '../types/index.ts';
import { opaqueType } from '../types/opaque.ts';
import type { SqlType } from '../types/type.ts';
import type { Named } from './context.ts';
import { settled } from './types.ts';

/** The type of one column that stands for any number of them, as `payload.*` does. */
export const FIELDS = opaqueType('fields');

export function mayHaveFields({ category }: SqlType): boolean {
  return category === 'opaque' || category === 'json';
}

function opaquePart(
  name: string,
  opacity: Opacity,
  values: readonly Expr[],
  span: Span,
  traits?: OpaqueTraits,
): Expr {
  const args = values.map(settled);
  const params = args.map(({ type }) => type);
  return applied(opaqueFunction(name, params, opacity, traits), args, span);
}

/** A field of one of the values. That of a NULL is NULL. */
export function fieldOf(values: readonly Expr[], name: Pick<Name, 'text'>, span: Span): Expr {
  const args = [...values, literal(name.text, TEXT)];
  const nulls = values.length === 1 ? 'strict-or-null' : 'maybe';
  const spell: OpaqueTraits['spell'] = (operand) =>
    values.length === 1 ? `${operand(0, 'postfix')}.${quoteName(name.text)}` : quoteName(name.text);
  return opaquePart('field', lacking('A field of a value'), args, span, { nulls, spell });
}

export function fieldAt(value: Expr, path: readonly Name[], span: Span): Expr {
  return path.reduce((outer, name) => fieldOf([outer], name, span), value);
}

export function everyField(value: Expr, span: Span): Expr {
  if (value.type === FIELDS) return value;
  return opaquePart('fields', lacking('Selecting every field of a value'), [value], span, {
    returns: FIELDS,
  });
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

/** Unlike `ROW(...)`, a table's whole row is NULL where a join pads it. */
export function rowOf(columns: readonly Named[], span: Span): Expr {
  const fieldNames = [columns.map(({ name }) => name)];
  const parts = columns.map(({ expr }) => expr);
  return opaquePart('row', { ...lacking('A whole row as a value'), fieldNames }, parts, span);
}
