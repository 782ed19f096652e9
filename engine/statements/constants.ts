/** The values of single expressions. Literals skip the binder, since scripts hold millions. */
import { locating } from '../base/error.ts';
import { findUserType } from '../catalog/userTypes.ts';
import type { Expression, TypeName } from '../sql/syntax.ts';
import { findCast } from '../types/casts.ts';
import { BOOLEAN, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import { resolveTypeName } from '../types/typeNames.ts';
import { bind, selectOf } from './evaluate.ts';
import { requireScalar } from './restrictions.ts';
import type { Session } from './session.ts';

export interface TypedValue {
  readonly type: SqlType;
  readonly value: Value;
}

export function resolveType(session: Session, type: TypeName): SqlType {
  const { span } = type;
  const own = findUserType(session.catalog, type);
  return locating(span, () => {
    const { declared, note, slip } = resolveTypeName(
      type,
      own?.type ?? session.dialect.types.named(type, 'column'),
    );
    if (slip && !session.forgives(slip)) throw slip;
    if (slip) session.note(span, 'unknown-type', slip.message);
    if (note) session.note(span, ...note);
    return declared;
  });
}

function literalValue(session: Session, expression: Expression): TypedValue | undefined {
  switch (expression.kind) {
    case 'null':
      return { type: UNKNOWN_TYPE, value: null };
    case 'boolean':
      return { type: BOOLEAN, value: expression.value };
    case 'number':
      return session.dialect.types.number(expression.text);
    case 'string':
      return { type: UNKNOWN_TYPE, value: expression.value };
    case 'cast': {
      const literal = literalValue(session, expression.operand);
      if (!literal) return undefined;
      const declared = resolveType(session, expression.type);
      const from = literal.type === UNKNOWN_TYPE ? TEXT : literal.type;
      if (session.dialect.types.cast(from, declared, 'explicit') !== 'shared') return undefined;
      // The binder knows what a domain makes of NULL.
      const cast = declared.domain ? undefined : findCast(literal.type, declared, 'explicit');
      const { value } = literal;
      return cast && { type: declared.base, value: value === null ? null : cast.run(value) };
    }
    case 'name':
      if (expression.parts.length > 1 || !expression.parts[0].doubleQuoted) return undefined;
      if (session.dialect.grammar?.doubleQuotes === 'name') return undefined;
      session.note(expression.span, 'value-in-double-quotes');
      return { type: UNKNOWN_TYPE, value: expression.parts[0].text };
    default:
      return undefined;
  }
}

export function valueOf(session: Session, expression: Expression): TypedValue {
  return locating(expression.span, () => {
    const literal = literalValue(session, expression);
    if (literal) return literal;
    requireScalar(expression, 'VALUES');
    const query = bind(session, selectOf([expression], expression.span), 'stored');
    return { type: query.columns[0].type, value: query.run()[0][0] };
  });
}
