/** Making arrays, looking into them, and comparing a value with each of their items. */
import type { Span } from '../base/error.ts';
import { lacking } from '../functions/opaque.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import {
  aggregateCall,
  applied,
  call,
  cast,
  coalesce,
  coerce,
  literal,
  scalarSubquery,
  totalOf,
} from '../plan/build.ts';
import { declaredTypeOf, type Expr, type Quantified } from '../plan/expression.ts';
import type { PlanNode, SortKey } from '../plan/node.ts';
import type { ComparisonOperator } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { arrayOf, ArrayValue } from '../types/array.ts';
import { comparisonType } from '../types/casts.ts';
import { comparisonTest } from '../types/compare.ts';
import { BOOLEAN, INTEGER, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType, Truth, Value } from '../types/type.ts';
import { behind, bind, bindError, type Env } from './context.ts';
import { opaqueCall } from './opaqueCalls.ts';
import { withSettledTypes } from './reshape.ts';
import { settled, unified } from './types.ts';

const CONSTRUCTOR = 'ARRAY';

const spellArray: ScalarFunction['spell'] = (operand, count) =>
  `ARRAY[${Array.from({ length: count }, (_, i) => operand(i)).join(', ')}]`;

/** `element` is given by a cast around it, which then applies to each item. */
export function bindArray({ items, span }: SyntaxOf<'array'>, env: Env, element?: SqlType): Expr {
  const bound = items.map((item) => bind(item, env));
  if (bound.some(({ type }) => type.element ?? type.isOpaque)) {
    const opacity = lacking('An array of arrays or of opaque values');
    return opaqueCall(CONSTRUCTOR, bound, opacity, span, { nulls: 'never', spell: spellArray });
  }
  const typed = element
    ? bound.map((item) => (item.type === element ? item : cast(item, element, 'explicit')))
    : unified(bound, 'An array', span, env);
  if (typed.length === 0) {
    return literal(
      element ? new ArrayValue([]) : '{}',
      element ? arrayOf(element).base : UNKNOWN_TYPE,
      span,
    );
  }
  const fn: ScalarFunction = {
    name: CONSTRUCTOR,
    params: typed.map(({ type }) => type),
    returns: arrayOf(typed[0].type),
    nulls: 'never',
    canFail: false,
    run: (...values) => new ArrayValue(values),
    spell: spellArray,
  };
  return applied(fn, typed, span);
}

/** The items of an array that is written out in the query. */
export function writtenItems(array: Expr): readonly Expr[] | undefined {
  const { element } = array.type;
  if (!element) return undefined;
  if (array.kind === 'literal' && array.value instanceof ArrayValue) {
    return array.value.items.map((item) => literal(item, element, array.span));
  }
  if (array.kind === 'cast' && !array.to.fit) {
    return writtenItems(array.operand)?.map((item) => coerce(item, element));
  }
  return array.kind === 'call' && array.fn.name === CONSTRUCTOR ? array.args : undefined;
}

export function bindSubscript({ operand, index, span }: SyntaxOf<'subscript'>, env: Env): Expr {
  const [whole, place] = [bind(operand, env), bind(index, env)];
  if (whole.type.element && (place.type.category === 'number' || place.type === UNKNOWN_TYPE)) {
    return call('[]', [whole, coerce(place, INTEGER)], span);
  }
  const spell: ScalarFunction['spell'] = (part) => `${part(0, 'postfix')}[${part(1)}]`;
  const opacity = lacking(`A subscript of ${settled(whole).type.name}`);
  return opaqueCall('[]', [whole, place], opacity, span, { nulls: 'strict-or-null', spell });
}

function orderOf(node: PlanNode): readonly SortKey[] {
  if (node.kind === 'limit' || node.kind === 'distinct') return orderOf(node.input);
  return node.kind === 'sort' ? node.keys : [];
}

/** `ARRAY(SELECT ...)` is the subquery's `array_agg`, but empty rather than NULL without rows. */
export function bindArrayQuery({ query, span }: SyntaxOf<'arrayQuery'>, env: Env): Expr {
  const { ids } = env.binder;
  const bound = withSettledTypes(env.binder.query(query, behind(env, 'a subquery')), env);
  const { root, columns } = bound;
  if (columns.length !== 1) {
    throw bindError(`The subquery of ARRAY must have 1 column, not ${columns.length}.`, span);
  }
  const items = {
    ...aggregateCall('array_agg', columns, 'array', ids),
    orderBy: orderOf(root),
    span,
  };
  const gathered = scalarSubquery(totalOf(root, [items], span, ids), items.column, span);
  return coalesce([gathered, coerce(literal('{}', UNKNOWN_TYPE), gathered.type)], span);
}

/** `value = ANY (array)`: TRUE or FALSE if an item decides it, else NULL if one is unknown. */
export function comparedWithItems(
  value: Expr,
  operator: ComparisonOperator,
  quantifier: Quantified['quantifier'],
  array: Expr,
  span: Span,
): Expr {
  const name = `${operator} ${quantifier.toUpperCase()}`;
  const spell: ScalarFunction['spell'] = (part) => `(${part(0, 'postfix')} ${name} (${part(1)}))`;
  const nulls = quantifier === 'any' ? 'any-of' : 'all-of';
  const { element } = array.type;
  if (value.type.isOpaque || array.type.isOpaque || value.type.element) {
    const opacity = lacking(`${name} on ${settled(array).type.name}`);
    return opaqueCall(name, [value, array], opacity, span, { returns: BOOLEAN, nulls, spell });
  }
  if (!element) {
    throw bindError(`${name} needs an array or a subquery, not ${array.type.name}.`, span);
  }
  const type = comparisonType(declaredTypeOf(value), declaredTypeOf(array).element ?? element);
  if (!type) {
    throw bindError(`${name} cannot mix ${value.type.name} and ${element.name}. Add a CAST.`, span);
  }
  const holds = comparisonTest(operator, type);
  const decisive = quantifier === 'any';
  const run = (probe: Value, items: Value): Truth => {
    if (!(items instanceof ArrayValue)) return null;
    let outcome: Truth = !decisive;
    for (const item of items.items) {
      if (probe === null || item === null) outcome = null;
      else if (holds(probe, item) === decisive) return decisive;
    }
    return outcome;
  };
  const params = [type, arrayOf(type)];
  const fn: ScalarFunction = { name, params, returns: BOOLEAN, nulls, canFail: false, run, spell };
  return applied(fn, [value, array], span);
}
