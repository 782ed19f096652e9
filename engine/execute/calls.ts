/** Calls and casts. They give errors their place in the text, and charge for costly values. */
import { located } from '../base/error.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import type { Call, CastExpr } from '../plan/expression.ts';
import { ArrayValue } from '../types/array.ts';
import { NUMERIC } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Meter } from './budget.ts';
import type { Compiler, Evaluate } from './compiler.ts';

const NUMERIC_WORK = 20;
const CHARACTERS_PER_WORK = 8;

type Run = ScalarFunction['run'];

/** What each value of the type costs to make, whatever its size. */
export function workOfType(type: SqlType): number {
  return type === NUMERIC ? NUMERIC_WORK : 0;
}

function paidFor(meter: Meter, type: SqlType, value: Value): Value {
  if (typeof value === 'string') meter.work(1 + Math.floor(value.length / CHARACTERS_PER_WORK));
  else if (type.element && value instanceof ArrayValue) meter.work(1 + value.items.length);
  else meter.work(workOfType(type));
  return value;
}

export function isStrict({ nulls }: ScalarFunction): boolean {
  return nulls === 'strict' || nulls === 'strict-or-null';
}

export function charging(meter: Meter, { run, work }: ScalarFunction): Run {
  if (!work) return run;
  return (...values) => {
    meter.work(work(...values));
    return run(...values);
  };
}

function strictUnary(meter: Meter, expr: Call | CastExpr, run: Run, operand: Evaluate): Evaluate {
  const { span, type } = expr;
  return () => {
    try {
      const value = operand();
      return paidFor(meter, type, value === null ? null : run(value));
    } catch (error) {
      throw located(error, span);
    }
  };
}

function strictBinary(meter: Meter, call: Call, run: Run, args: readonly Evaluate[]): Evaluate {
  const { span, type } = call;
  const [left, right] = args;
  return () => {
    try {
      const a = left();
      const b = right();
      return paidFor(meter, type, a === null || b === null ? null : run(a, b));
    } catch (error) {
      throw located(error, span);
    }
  };
}

export function compileCast(compiler: Compiler, expr: CastExpr): Evaluate {
  return strictUnary(compiler.meter, expr, expr.cast.run, compiler.value(expr.operand));
}

export function compileCall(compiler: Compiler, call: Call): Evaluate {
  const { meter } = compiler;
  const { fn, span, type } = call;
  const args = call.args.map((arg) => compiler.value(arg));
  const run = charging(meter, fn);
  const skipsNull = isStrict(fn);
  if (skipsNull && args.length === 1) return strictUnary(meter, call, run, args[0]);
  if (skipsNull && args.length === 2) return strictBinary(meter, call, run, args);
  return () => {
    try {
      const values = args.map((arg) => arg());
      return paidFor(meter, type, skipsNull && values.includes(null) ? null : run(...values));
    } catch (error) {
      throw located(error, span);
    }
  };
}
