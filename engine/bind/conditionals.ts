/** CASE, and the functions that choose between their arguments or test them for NULL. */
import { nullIf } from '../functions/anyType.ts';
import { lacking } from '../functions/opaque.ts';
import { coalesce, compare, ifElse, is, isNot, literal } from '../plan/build.ts';
import { isUntyped, type Expr } from '../plan/expression.ts';
import type { Call, Expression } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { bind, bindError, expectArguments, type Env } from './context.ts';
import { opaqueCall } from './opaqueCalls.ts';
import { bindCondition, comparable, settled, unified } from './types.ts';

export function bindCase(syntax: Expression & { kind: 'case' }, env: Env): Expr {
  const { operand, whens, span } = syntax;
  const conditions = whens.map(({ when, span: clause }) => {
    if (!operand) return bindCondition(when, env, 'The condition of WHEN');
    const where = { start: clause.start, end: when.span.end };
    return bindCondition(
      { kind: 'comparison', operator: '=', left: operand, right: when, span: where },
      env,
      'The condition of WHEN',
    );
  });
  const last = syntax.otherwise ? bind(syntax.otherwise, env) : literal(null, UNKNOWN_TYPE);
  const values = whens.map((clause) => bind(clause.then, env));
  const [otherwise, ...results] = unified([last, ...values], 'CASE', span, env);
  const branches = conditions.map((when, i) => ({ when, result: results[i] }));
  return { kind: 'case', type: otherwise.type, branches, otherwise, span };
}

function bindAll(call: Call, env: Env, args = call.args): Expr[] {
  const bound = args.map((arg) => bind(arg, env));
  return unified(bound, call.name.text.toUpperCase(), call.span, env);
}

function bindCoalesce(call: Call, env: Env): Expr {
  expectArguments(call, 1, Infinity);
  return coalesce(bindAll(call, env), call.span);
}

function bindIfNull(call: Call, env: Env): Expr {
  expectArguments(call, 2, 2);
  return bindCoalesce(call, env);
}

/** With one argument it is MySQL's and Spark's test, and with two SQL Server's fallback. */
function bindIsNull(call: Call, env: Env): Expr {
  if (call.args.length !== 1) return bindIfNull(call, env);
  env.binder.note(call.span, 'isnull-as-test');
  return is(settled(bind(call.args[0], env)), null, call.span);
}

function bindIsNotNull(call: Call, env: Env): Expr {
  expectArguments(call, 1, 1);
  return isNot(settled(bind(call.args[0], env)), null, call.span);
}

function chosenBy(condition: Expr, call: Call, env: Env): Expr {
  const [, result, otherwise = { kind: 'null', span: call.span }] = call.args;
  const values = bindAll(call, env, [result, otherwise]);
  return ifElse(condition, values[0], values[1], call.span);
}

function bindIf(call: Call, env: Env): Expr {
  expectArguments(call, 2, 3);
  return chosenBy(bindCondition(call.args[0], env, 'The condition of IF'), call, env);
}

function bindNvl2(call: Call, env: Env): Expr {
  expectArguments(call, 3, 3);
  return chosenBy(isNot(settled(bind(call.args[0], env)), null, call.span), call, env);
}

/** ClickHouse's CASE: conditions and results by turns, then the fallback. */
function bindMultiIf(call: Call, env: Env): Expr {
  expectArguments(call, 3, Infinity);
  const { args, span } = call;
  if (args.length % 2 === 0) throw bindError('multiIf needs a last value to fall back on.', span);
  const conditions = args.filter((_, i) => i % 2 === 0).slice(0, -1);
  const results = args.filter((_, i) => i % 2 === 1);
  const [otherwise, ...values] = bindAll(call, env, [...args.slice(-1), ...results]);
  const branches = conditions.map((condition, i) => ({
    when: bindCondition(condition, env, 'A condition of multiIf'),
    result: values[i],
  }));
  return { kind: 'case', type: otherwise.type, branches, otherwise, span };
}

/** Snowflake's and Spark's IS NOT DISTINCT FROM. */
function bindEqualNull(call: Call, env: Env): Expr {
  expectArguments(call, 2, 2);
  const [left, right] = bindAll(call, env);
  return compare('IS NOT DISTINCT FROM', left, right, call.span);
}

/** A function that only steers another engine's planner, and gives its argument back. */
function bindHint(call: Call, env: Env): Expr {
  expectArguments(call, 1, 1);
  return bind(call.args[0], env);
}

function bindNullIf(call: Call, env: Env): Expr {
  expectArguments(call, 2, 2);
  const bound = call.args.map((arg) => bind(arg, env));
  const [widened, other] = comparable(bound[0], bound[1], 'NULLIF', call.span, env);
  if (env.dialect.nullIfKeepsType && !isUntyped(bound[0]) && widened.type !== bound[0].type) {
    // The comparison's type is not the result's, so the first argument is needed in both.
    const first = bind(call.args[0], env);
    return ifElse(
      compare('=', widened, other, call.span),
      literal(null, first.type),
      first,
      call.span,
    );
  }
  const fn = nullIf(bound[0].type, other.type);
  const first = fn.returns === bound[0].type ? bound[0] : widened;
  const { type } = first;
  if (type.isOpaque) {
    const opacity = lacking(`NULLIF on ${type.name}`);
    return opaqueCall('nullif', [first, other], opacity, call.span, {
      returns: type,
      nulls: 'first-or-null',
    });
  }
  return { kind: 'call', type, fn, args: [first, other], span: call.span };
}

export const CONDITIONALS: ReadonlyMap<string, (call: Call, env: Env) => Expr> = new Map([
  ['coalesce', bindCoalesce],
  ['ifnull', bindIfNull],
  ['nvl', bindIfNull],
  ['isnull', bindIsNull],
  ['isnotnull', bindIsNotNull],
  ['if', bindIf],
  ['iff', bindIf],
  ['iif', bindIf],
  ['nvl2', bindNvl2],
  ['nullif', bindNullIf],
  ['multiif', bindMultiIf],
  ['equal_null', bindEqualNull],
  ['tonullable', bindHint],
  ['materialize', bindHint],
  ['likely', bindHint],
  ['unlikely', bindHint],
]);
