/** Expressions as closures over the registers. */
import { orSqlError, SqlError } from '../base/error.ts';
import { canFail } from '../facts/failure.ts';
import { conjunctsOf } from '../plan/build.ts';
import type { Case, Expr, Logical, Parameter } from '../plan/expression.ts';
import { expanded, isShared, standIn, type Shared } from '../plan/shared.ts';
import type { Value } from '../types/type.ts';
import { compileCall, compileCast } from './calls.ts';
import { compileCompare, compileInList } from './comparisons.ts';
import type { Compiler, Evaluate, Test } from './compiler.ts';
import { testAll } from './conjuncts.ts';
import { compileSubquery } from './subquery.ts';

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
    case 'call':
      return isShared(expr) ? compileShared(compiler, expr) : compileCall(compiler, expr);
    case 'cast':
      return compileCast(compiler, expr);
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
