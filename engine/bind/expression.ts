import { located } from '../base/error.ts';
import { dialectNoteFor } from '../functions/index.ts';
import { call, cast, literal, logical, not } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Expression } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { BOOLEAN, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import { parseNumber } from '../types/literals.ts';
import { resolveTypeName } from '../types/typeNames.ts';
import { bindCall } from './calls.ts';
import {
  bindBetween,
  bindComparison,
  bindDistinctFrom,
  bindInList,
  bindInQuery,
  bindIs,
  bindQuantified,
  bindSubquery,
} from './comparisons.ts';
import { bindCase } from './conditionals.ts';
import { bind, bindError, unsupported, type Env } from './context.ts';
import { bindName } from './names.ts';
import { bindRowText } from './rowValues.ts';
import { bindCondition } from './types.ts';

function bindCast({ operand, type, span }: SyntaxOf<'cast'>, env: Env): Expr {
  const isRow = operand.kind === 'row';
  const bound = isRow ? bindRowText(operand, env) : bind(operand, env);
  try {
    const { declared, note, slip } = resolveTypeName(type, env.binder.schema.findType?.(type));
    if (slip) throw slip;
    if (isRow && declared.base !== TEXT) {
      throw bindError(`A row value cannot become ${declared.name}.`, span);
    }
    if (note) env.binder.note(note, type.span);
    return cast(bound, declared, 'explicit', span);
  } catch (error) {
    throw located(error, type.span);
  }
}

function bindOperator({ operator, operands, span }: SyntaxOf<'operator'>, env: Env): Expr {
  if (operator === '||') {
    const message = '|| was read as joining text, NULL if either side is. In MySQL it means OR.';
    env.binder.note(message, span);
  }
  const note = dialectNoteFor(operator);
  if (note) env.binder.note(note, span);
  const args = operands.map((operand) => bind(operand, env));
  return call(operator, args, span);
}

function bindLike(
  { operator, operand, pattern, escape, negated, span }: SyntaxOf<'like'>,
  env: Env,
): Expr {
  const args = [operand, pattern, ...(escape ? [escape] : [])].map((arg) => bind(arg, env));
  const test = call(operator, args, span);
  return negated ? not(test, span) : test;
}

function bindScalarSubquery({ query, span }: SyntaxOf<'subquery'>, env: Env): Expr {
  const { root, columns } = bindSubquery(query, env);
  if (columns.length !== 1) {
    throw bindError(`A subquery used as a value must have 1 column, not ${columns.length}.`, span);
  }
  return { kind: 'scalar', type: columns[0].type, query: { root, columns }, span };
}

export function bindExpression(syntax: Expression, env: Env): Expr {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'null':
      return literal(null, UNKNOWN_TYPE, span);
    case 'boolean':
      return literal(syntax.value, BOOLEAN, span);
    case 'string':
      return literal(syntax.value, UNKNOWN_TYPE, span);
    case 'number': {
      const { value, type } = parseNumber(syntax.text);
      return literal(value, type, span);
    }
    case 'name':
      return bindName(syntax.parts, span, env, true);
    case 'star':
      throw unsupported('Using a whole row (*) as a value', span);
    case 'default':
      throw bindError('DEFAULT is only allowed as a whole value of INSERT or UPDATE.', span);
    case 'row':
      throw unsupported('A row value outside a comparison', span);
    case 'array':
      throw unsupported('An array outside ANY, ALL and unnest', span);
    case 'parameter':
      throw unsupported('A parameter', span);
    case 'subscript':
      throw unsupported('A subscript', span);
    case 'arrayQuery':
      throw unsupported('ARRAY with a subquery', span);
    case 'opaque':
      throw unsupported(syntax.what, span);
    case 'operator':
      if (syntax.operator === '&&') return bind({ ...syntax, kind: 'and' }, env);
      return bindOperator(syntax, env);
    case 'comparison':
      return bindComparison(syntax, env);
    case 'distinctFrom':
      return bindDistinctFrom(syntax, env);
    case 'and':
    case 'or': {
      const what = `An operand of ${syntax.kind.toUpperCase()}`;
      const operands = syntax.operands.map((operand) => bindCondition(operand, env, what));
      return logical(syntax.kind, operands, span);
    }
    case 'not':
      return not(bindCondition(syntax.operand, env, 'The operand of NOT'), span);
    case 'is':
      return bindIs(syntax, env);
    case 'between':
      return bindBetween(syntax, env);
    case 'like':
      return bindLike(syntax, env);
    case 'inList':
      return bindInList(syntax, env);
    case 'inQuery':
      return bindInQuery(syntax, env);
    case 'quantified':
      return bindQuantified(syntax, env);
    case 'exists': {
      const { root } = bindSubquery(syntax.query, env);
      return { kind: 'exists', type: BOOLEAN, query: { root, columns: [] }, span };
    }
    case 'subquery':
      return bindScalarSubquery(syntax, env);
    case 'case':
      return bindCase(syntax, env);
    case 'cast':
      if (syntax.orNull) throw unsupported('TRY_CAST', span);
      if (syntax.type.dimensions) throw unsupported('An array type', span);
      return bindCast(syntax, env);
    case 'call':
      if (syntax.unrunnable) throw unsupported(syntax.unrunnable, span);
      if (syntax.withinGroup) throw unsupported('WITHIN GROUP', span);
      return bindCall(syntax, env);
  }
}
