/** Comparisons of values, row values, lists and subqueries. */
import type { Span } from '../base/error.ts';
import { groupBy } from '../base/groups.ts';
import { counted } from '../base/wording.ts';
import {
  and,
  coerce,
  compare,
  compareRows,
  is,
  isNot,
  literal,
  logical,
  not,
  or,
  ref,
  repeatsSubquery,
} from '../plan/build.ts';
import { columnsIn } from '../plan/columns.ts';
import {
  declaredTypeOf,
  isUntyped,
  type CompareOperator,
  type Expr,
  type Quantified,
  isLiteral,
} from '../plan/expression.ts';
import type { PlanNode } from '../plan/node.ts';
import type { ComparisonOperator, Expression, Query } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { arrayOf } from '../types/array.ts';
import { commonType, comparisonType } from '../types/casts.ts';
import { BOOLEAN, UNKNOWN_TYPE, BIGINT } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { comparedWithItems, writtenItems } from './arrays.ts';
import { behind, bind, bindError, type Bound, type Env } from './context.ts';
import { converted } from './conversions.ts';
import { withSettledTypes, withTypes } from './reshape.ts';
import { bindRow, bindTestedParts } from './rowValues.ts';
import { bindCondition, comparable, settled, unified } from './types.ts';

const TESTS = { null: null, unknown: null, true: true, false: false };

export function bindSubquery(query: Query, env: Env): Bound {
  return withSettledTypes(env.binder.query(query, behind(env, 'a subquery')), env);
}

/** A subquery that is used as a value. */
export function bindOneRow(query: Query, env: Env): Bound {
  const bound = bindSubquery(query, env);
  const { root } = bound;
  const isCut = root.kind === 'limit' && root.count && isLiteral(root.count, 1);
  if (env.dialect.severalRows === 'error' || isCut) return bound;
  const id = env.binder.ids.node();
  return {
    ...bound,
    root: { kind: 'limit', id, span: query.span, input: root, count: literal(1, BIGINT) },
  };
}

function checkWidths(left: number, right: number, span: Span): void {
  if (left === right && left > 0) return;
  const message = `The left side has ${counted(left, 'value')} and the right side has ${right}.`;
  throw bindError(message, span);
}

function compared(
  operator: CompareOperator,
  bindSides: () => Expr[][],
  span: Span,
  env: Env,
): Expr {
  function typedSides(): Expr[][] {
    const [left, right] = bindSides();
    checkWidths(left.length, right.length, span);
    const pairs = left.map((part, i) => comparable(part, right[i], 'A comparison', span, env));
    return [0, 1].map((side) => pairs.map((pair) => pair[side]));
  }
  const sides = typedSides();
  const again = sides.some((side) => repeatsSubquery(operator, side)) ? typedSides() : sides;
  return compareRows(operator, sides[0], sides[1], span, again);
}

/** `(a, b) = (SELECT x, y ...)` is the subquery `SELECT (a, b) = (x, y) ...`. */
function comparedWithRowQuery(syntax: SyntaxOf<'comparison'>, query: Query, env: Env): Expr {
  const { ids } = env.binder;
  const { span } = syntax;
  const { root: input, columns } = bindOneRow(query, env);
  const values = columns.map((column) => ref(column));
  const expr = compared(syntax.operator, () => [bindRow(syntax.left, env), values], span, env);
  const column = ids.column('matches', BOOLEAN);
  const root: PlanNode = {
    kind: 'project',
    id: ids.node(),
    span,
    input,
    outputs: [{ column, expr }],
  };
  return { kind: 'scalar', type: BOOLEAN, query: { root, columns: [column] }, span };
}

/** Beside a row value, a bare NULL is as unknown as a row of NULLs. */
function bindPair(
  operator: CompareOperator,
  left: Expression,
  right: Expression,
  span: Span,
  env: Env,
): Expr {
  const spread = (parts: Expr[], syntax: Expression, other: Expr[]): Expr[] =>
    syntax.kind === 'null' ? other.map(() => parts[0]) : parts;
  function bindSides(): Expr[][] {
    const leftParts = bindRow(left, env);
    const rightParts = bindRow(right, env);
    return [spread(leftParts, left, rightParts), spread(rightParts, right, leftParts)];
  }
  return compared(operator, bindSides, span, env);
}

export function bindComparison(syntax: SyntaxOf<'comparison'>, env: Env): Expr {
  const { operator, left, right, span } = syntax;
  if (left.kind === 'row' && right.kind === 'subquery') {
    return comparedWithRowQuery(syntax, right.query, env);
  }
  return bindPair(operator, left, right, span, env);
}

/** A row value is distinct from a bare NULL even when all its parts are NULL. */
export function bindDistinctFrom(syntax: SyntaxOf<'distinctFrom'>, env: Env): Expr {
  const { left, right, negated, span } = syntax;
  const operator = negated ? 'IS NOT DISTINCT FROM' : 'IS DISTINCT FROM';
  const test = bindPair(operator, left, right, span, env);
  const kinds = [left.kind, right.kind];
  const isRowAndNull = kinds.includes('row') && kinds.includes('null');
  return isRowAndNull ? literal(!negated, BOOLEAN, span) : test;
}

/** A row value IS NULL when all its parts are, and IS NOT NULL when none is. */
export function bindIs({ operand, test, negated, span }: SyntaxOf<'is'>, env: Env): Expr {
  const operands =
    test === 'null'
      ? bindTestedParts(operand, env)
      : [bindCondition(operand, env, `The operand of IS ${test.toUpperCase()}`)];
  const tests = operands.map((part) => (negated ? isNot : is)(part, TESTS[test], span));
  return and(tests, span);
}

export function bindBetween(syntax: SyntaxOf<'between'>, env: Env): Expr {
  const { operand, low, high, span } = syntax;
  const range = (from: Expression, to: Expression): Expr =>
    and([bindPair('>=', operand, from, span, env), bindPair('<=', operand, to, span, env)], span);
  const test = syntax.symmetric ? or([range(low, high), range(high, low)], span) : range(low, high);
  return syntax.negated ? not(test, span) : test;
}

/** Whether one type for the whole list gives what comparing item by item would. */
function canShareType(operand: Expr, items: readonly Expr[]): boolean {
  const type = commonType([operand, ...items].map((each) => each.type));
  if (type !== undefined && !type.floatDigits && type.category !== 'text') return true;
  if (type === undefined) return operand.type !== UNKNOWN_TYPE;
  return items.every(
    (item) => comparisonType(declaredTypeOf(operand), declaredTypeOf(item)) === type,
  );
}

function listTest(operand: Expr, items: readonly Expr[], span: Span, env: Env): Expr {
  const [first, ...rest] =
    items.length === 1
      ? comparable(operand, items[0], 'IN', span, env)
      : unified([operand, ...items], 'IN', span, env);
  return { kind: 'inList', type: BOOLEAN, operand: first, items: rest, span };
}

/** Each item is compared as `=` would compare it. Those that need the same type stay one list. */
function bindItemByItem({ operand, items, span }: SyntaxOf<'inList'>, env: Env): Expr {
  const [probe, ...bound] = [operand, ...items].map((each) => bind(each, env));
  // An item's own affinity does not count.
  const plain = (item: Expr): Expr =>
    declaredTypeOf(item).affinity ? literal(null, item.type) : item;
  const typeOf = (item: Expr): SqlType => comparable(probe, plain(item), 'IN', span, env)[0].type;
  const tests = [...groupBy(bound, typeOf)].map(([type, list], i): Expr => {
    const [first, ...rest] = [i === 0 ? probe : bind(operand, env), ...list].map((each) =>
      converted(each, type, env.dialect),
    );
    return { kind: 'inList', type: BOOLEAN, operand: first, items: rest, span };
  });
  return or(tests, span);
}

/** PostgreSQL brings the constants of a list to one type, and compares the other items singly. */
function bindValueList({ operand, items, span }: SyntaxOf<'inList'>, env: Env): Expr {
  const [probe, ...bound] = [operand, ...items].map((each) => bind(each, env));
  const constants = bound.filter((item) => columnsIn(item).length === 0);
  if (constants.length === bound.length || canShareType(probe, bound)) {
    return listTest(probe, bound, span, env);
  }
  const singles = bound.filter((item) => columnsIn(item).length > 0).map((item) => [item]);
  const lists = constants.length > 0 ? [constants, ...singles] : singles;
  // A subquery may stand in a plan only once, so each test binds the operand afresh.
  const tests = lists.map((list, i) =>
    listTest(i === 0 ? probe : bind(operand, env), list, span, env),
  );
  return or(tests, span);
}

export function bindInList(syntax: SyntaxOf<'inList'>, env: Env): Expr {
  const { operand, items, negated, span } = syntax;
  const [first] = items;
  if (items.length === 1 && first.kind === 'parameter' && first.isList) {
    const test = comparedWithArray(operand, '=', 'any', bind(first, env), span, env);
    return negated ? not(test, span) : test;
  }
  const matches = (item: Expression): Expr => bindPair('=', operand, item, span, env);
  const bindList = env.dialect.inLists === 'one type' ? bindValueList : bindItemByItem;
  const test = operand.kind === 'row' ? or(items.map(matches), span) : bindList(syntax, env);
  return negated ? not(test, span) : test;
}

function quantified(
  operand: Expression,
  operator: ComparisonOperator,
  quantifier: Quantified['quantifier'],
  source: Query,
  span: Span,
  env: Env,
): Expr {
  const parts = bindRow(operand, env);
  const bound = bindSubquery(source, env);
  checkWidths(parts.length, bound.columns.length, span);
  const types = parts.map(
    (part, i) => comparable(part, ref(bound.columns[i]), 'A comparison', span, env)[0].type,
  );
  const operands = parts.map((part, i) => converted(part, types[i], env.dialect));
  const { root, columns } = withTypes(bound, types, env);
  const query = { root, columns };
  return { kind: 'quantified', type: BOOLEAN, operands, operator, quantifier, query, span };
}

export function bindInQuery(
  { operand, query, negated, span }: SyntaxOf<'inQuery'>,
  env: Env,
): Expr {
  const test = quantified(operand, '=', 'any', query, span, env);
  return negated ? not(test, span) : test;
}

export function bindQuantified(syntax: SyntaxOf<'quantified'>, env: Env): Expr {
  const { operand, operator, quantifier, source, span } = syntax;
  if (source.kind === 'query' || source.kind === 'subquery') {
    const query = source.kind === 'query' ? source : source.query;
    return quantified(operand, operator, quantifier, query, span, env);
  }
  if (operand.kind === 'row' && source.kind === 'array') {
    const tests = source.items.map((item) => bindPair(operator, operand, item, span, env));
    return logical(quantifier === 'any' ? 'or' : 'and', tests, span);
  }
  return comparedWithArray(operand, operator, quantifier, bind(source, env), span, env);
}

/** An array that is written out becomes plain comparisons, which the rules know how to simplify. */
function comparedWithArray(
  operand: Expression,
  operator: ComparisonOperator,
  quantifier: Quantified['quantifier'],
  source: Expr,
  span: Span,
  env: Env,
): Expr {
  const probe = bind(operand, env);
  const array = isUntyped(source) ? coerce(source, arrayOf(settled(probe).type)) : source;
  const items = writtenItems(array);
  if (!items) return comparedWithItems(probe, operator, quantifier, array, span);
  // A subquery may stand in a plan only once, so each test binds the operand afresh.
  const tests = items.map((item, i) => {
    const [left, right] = comparable(
      i === 0 ? probe : bind(operand, env),
      item,
      'A comparison',
      span,
      env,
    );
    return compare(operator, left, right, span);
  });
  return logical(quantifier === 'any' ? 'or' : 'and', tests, span);
}
