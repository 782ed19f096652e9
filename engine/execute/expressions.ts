/** Expressions as closures over the registers. */
import { located, orSqlError, SqlError } from '../base/error.ts';
import { canFail } from '../facts/failure.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import { conjunctsOf } from '../plan/build.ts';
import type { Call, Case, CastExpr, Expr, Logical, Parameter } from '../plan/expression.ts';
import { expanded, isShared, standIn, type Shared } from '../plan/shared.ts';
import { ArrayValue } from '../types/array.ts';
import { NUMERIC } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import { compileCompare, compileInList } from './comparisons.ts';
import type { Compiler, Evaluate, Test } from './compiler.ts';
import { testAll } from './conjuncts.ts';
import { compileSubquery } from './subquery.ts';

const NUMERIC_WORK = 20;
const CHARACTERS_PER_WORK = 8;

function charging({ meter }: Compiler, { run, work }: ScalarFunction): ScalarFunction['run'] {
  if (!work) return run;
  return (...values) => {
    meter.work(work(...values));
    return run(...values);
  };
}

function invocation(compiler: Compiler, { fn }: Call, args: readonly Evaluate[]): Evaluate {
  const run = charging(compiler, fn);
  const isStrict = fn.nulls === 'strict' || fn.nulls === 'strict-or-null';
  if (isStrict && args.length === 2) {
    const [left, right] = args;
    return () => {
      const a = left();
      const b = right();
      return a === null || b === null ? null : run(a, b);
    };
  }
  return () => {
    const values = args.map((arg) => arg());
    return isStrict && values.includes(null) ? null : run(...values);
  };
}

function conversion({ cast: { run } }: CastExpr, operand: Evaluate): Evaluate {
  return () => {
    const value = operand();
    return value === null ? null : run(value);
  };
}

/** Gives errors their place in the text, and charges for values that are costly to make. */
function metered({ meter }: Compiler, expr: Call | CastExpr, compute: Evaluate): Evaluate {
  const { span, type } = expr;
  return () => {
    try {
      const value = compute();
      if (typeof value === 'string') meter.work(1 + Math.floor(value.length / CHARACTERS_PER_WORK));
      else if (type === NUMERIC) meter.work(NUMERIC_WORK);
      else if (value instanceof ArrayValue) meter.work(1 + value.items.length);
      return value;
    } catch (error) {
      throw located(error, span);
    }
  };
}

function compileLogical(compiler: Compiler, { kind, operands }: Logical): Evaluate {
  const decisive = kind === 'or';
  const parts = operands.map((operand) => compiler.value(operand));
  return () => {
    let outcome: Value = !decisive;
    for (const part of parts) {
      const value = part();
      if (value === decisive) return decisive;
      if (value === null) outcome = null;
    }
    return outcome;
  };
}

function compileCase(compiler: Compiler, expr: Case): Evaluate {
  const branches = expr.branches.map(({ when, result }) => ({
    when: compiler.test(when),
    result: compiler.value(result),
  }));
  const otherwise = compiler.value(expr.otherwise);
  return () => {
    for (const { when, result } of branches) if (when()) return result();
    return otherwise();
  };
}

/** Computes each argument when the body first asks for it, so what can fail stays under its CASE. */
function compileShared(compiler: Compiler, expr: Shared): Evaluate {
  const known: (Value | undefined)[] = expr.args.map(() => undefined);
  const args = expr.args.map((arg, i) => {
    const compute = compiler.value(arg);
    const run = (): Value => (known[i] === undefined ? (known[i] = compute()) : known[i]);
    return standIn(arg, { run, canFail: canFail(arg) });
  });
  const body = compiler.value(expanded(expr, args));
  return () => {
    known.fill(undefined);
    return body();
  };
}

/** A list may be given without its braces. Throws SqlError. */
export function parameterValue({ given, type }: Parameter): Value {
  if (typeof given !== 'string') return null;
  return type.parse(type.element && !/^\s*[{[]/.test(given) ? `{${given}}` : given);
}

function compileParameter(parameter: Parameter): Evaluate {
  const { text, span } = parameter;
  const value = orSqlError(() => parameterValue(parameter));
  if (!(value instanceof SqlError)) return () => value;
  return () => {
    throw new SqlError(value.kind, `The parameter ${text}: ${value.message}`, span, value.code);
  };
}

export function compileValue(compiler: Compiler, expr: Expr): Evaluate {
  switch (expr.kind) {
    case 'literal': {
      const { value } = expr;
      return () => value;
    }
    case 'column': {
      const { registers } = compiler;
      const slot = compiler.slot(expr.column);
      return () => registers[slot];
    }
    case 'call': {
      if (isShared(expr)) return compileShared(compiler, expr);
      const args = expr.args.map((arg) => compiler.value(arg));
      return metered(compiler, expr, invocation(compiler, expr, args));
    }
    case 'cast':
      return metered(compiler, expr, conversion(expr, compiler.value(expr.operand)));
    case 'parameter':
      return compileParameter(expr);
    case 'compare':
      return compileCompare(compiler, expr);
    case 'inList':
      return compileInList(compiler, expr);
    case 'and':
    case 'or':
      return compileLogical(compiler, expr);
    case 'not': {
      const operand = compiler.value(expr.operand);
      return () => {
        const value = operand();
        return value === null ? null : !value;
      };
    }
    case 'is': {
      const { test, negated } = expr;
      const operand = compiler.value(expr.operand);
      return negated ? () => operand() !== test : () => operand() === test;
    }
    case 'case':
      return compileCase(compiler, expr);
    case 'coalesce': {
      const operands = expr.operands.map((operand) => compiler.value(operand));
      return () => {
        for (const operand of operands) {
          const value = operand();
          if (value !== null) return value;
        }
        return null;
      };
    }
    case 'scalar':
    case 'exists':
    case 'quantified':
      return compileSubquery(compiler, expr);
  }
}

export function compileTest(compiler: Compiler, expr: Expr): Test {
  if (expr.kind === 'and') return testAll(compiler, conjunctsOf(expr));
  if (expr.kind === 'or') {
    const parts = expr.operands.map((operand) => compiler.test(operand));
    return () => parts.some((part) => part());
  }
  if (expr.kind === 'is' && expr.operand.kind === 'column') {
    const { registers } = compiler;
    const { test, negated } = expr;
    const slot = compiler.slot(expr.operand.column);
    return negated ? () => registers[slot] !== test : () => registers[slot] === test;
  }
  const value = compiler.value(expr);
  return () => value() === true;
}
