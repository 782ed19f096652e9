import { dialectNoteFor } from '../functions/index.ts';
import { lacking } from '../functions/opaque.ts';
import { literal, logical, not } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Expression } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { BOOLEAN, UNKNOWN_TYPE } from '../types/index.ts';
import { bindArray, bindArrayQuery, bindSubscript } from './arrays.ts';
import { bindCall } from './calls.ts';
import { bindCast, bindType } from './casts.ts';
import {
  bindBetween,
  bindComparison,
  bindDistinctFrom,
  bindInList,
  bindInQuery,
  bindIs,
  bindQuantified,
  bindSubquery,
  bindOneRow,
} from './comparisons.ts';
import { bindCase } from './conditionals.ts';
import { bind, bindError, unsupported, type Env } from './context.ts';
import { fieldOf } from './fields.ts';
import { callIn } from './functionCalls.ts';
import { bindName } from './names.ts';
import { bindOpaqueArguments, opaqueCall, opaqueRow } from './opaqueCalls.ts';
import { bindParameter } from './parameters.ts';
import { bindRow } from './rowValues.ts';
import { bindStarAsValue } from './star.ts';
import { bindCondition, expectType } from './types.ts';

function bindOpaque({ what, label, operands, type, span }: SyntaxOf<'opaque'>, env: Env): Expr {
  const args = bindOpaqueArguments(operands, env);
  const returns = type && bindType(type, env).declared;
  // With nothing to look into, the label is all its text, as that of a macro is.
  const isText = operands.length === 0;
  const opacity = {
    ...lacking(what),
    stopsEveryRun: isText,
    mayAggregate: isText,
    isAbridged: true,
  };
  return opaqueCall(label, args, opacity, span, {
    returns,
    spell: isText ? () => label : undefined,
  });
}

/** Between arrays it asks whether they overlap. Otherwise it is MySQL's AND. */
function bindAmpersands(syntax: SyntaxOf<'operator'>, env: Env): Expr {
  const args = syntax.operands.map((operand) => bind(operand, env));
  const isOverlap =
    args.some(({ type }) => type.element ?? type.isOpaque) &&
    args.every(({ type }) => type !== BOOLEAN);
  if (isOverlap || env.dialect.name) return callIn(env.dialect, '&&', args, syntax.span);
  const conditions = args.map((arg, i) =>
    syntax.operands[i].kind === 'number'
      ? bindCondition(syntax.operands[i], env, 'An operand of &&')
      : expectType(arg, BOOLEAN, 'An operand of &&'),
  );
  return logical('and', conditions, syntax.span);
}

function bindOperator({ operator, operands, span }: SyntaxOf<'operator'>, env: Env): Expr {
  const args = operands.map((operand) => bind(operand, env));
  if (operator === '||' && args.every(({ type }) => !type.element && type.category !== 'json')) {
    env.binder.note(span, 'pipes-as-concat');
  }
  const note = env.dialect.name ? undefined : dialectNoteFor(operator);
  if (note) env.binder.note(span, ...note);
  return callIn(env.dialect, operator, args, span);
}

function bindLike(
  { operator, operand, pattern, escape, negated, span }: SyntaxOf<'like'>,
  env: Env,
): Expr {
  const args = [operand, pattern, ...(escape ? [escape] : [])].map((arg) => bind(arg, env));
  const test = expectType(callIn(env.dialect, operator, args, span), BOOLEAN, 'LIKE');
  return negated ? not(test, span) : test;
}

function bindScalarSubquery({ query, span }: SyntaxOf<'subquery'>, env: Env): Expr {
  const { root, columns } = bindOneRow(query, env);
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
      return literal(syntax.value, env.dialect.types.string, span);
    case 'number': {
      const { value, type } = env.dialect.types.number(syntax.text);
      return literal(value, type, span);
    }
    case 'name':
      return bindName(syntax.parts, span, env, true);
    case 'star':
      return bindStarAsValue(syntax, env);
    case 'default':
      throw bindError('DEFAULT is only allowed as a whole value of INSERT or UPDATE.', span);
    case 'row':
      return opaqueRow(bindRow(syntax, env), span);
    case 'array':
      return bindArray(syntax, env);
    case 'parameter':
      return bindParameter(syntax, env);
    case 'subscript':
      return bindSubscript(syntax, env);
    case 'arrayQuery':
      return bindArrayQuery(syntax, env);
    case 'opaque':
      if (syntax.isJoinMark) throw unsupported(syntax.what, span);
      return syntax.field === undefined
        ? bindOpaque(syntax, env)
        : fieldOf([bind(syntax.operands[0], env)], { text: syntax.field }, span);
    case 'operator':
      return syntax.operator === '&&' ? bindAmpersands(syntax, env) : bindOperator(syntax, env);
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
      return bindCast(syntax, env);
    case 'call':
      return bindCall(syntax, env);
  }
}
