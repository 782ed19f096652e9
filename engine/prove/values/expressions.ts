/** An expression's value, given those of its columns. */
import { unlessFailing } from '../../base/error.ts';
import { parameterValue } from '../../execute/expressions.ts';
import {
  declaredTypeOf,
  type Case,
  type Expr,
  type Is,
  type Parameter,
} from '../../plan/expression.ts';
import { BOOLEAN, OPAQUE } from '../../types/index.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { encodeSubquery } from '../operators/subquery.ts';
import { OutOfReach } from '../outOfReach.ts';
import { not, or } from '../smt/logic.ts';
import { NO, numberFor, unknown, YES } from '../smt/term.ts';
import { functionOf } from './approximate.ts';
import { encodeCall } from './calls.ts';
import { encodeCast } from './casts.ts';
import { compared, conjunction, disjunction, negation } from './comparisons.ts';
import { chosenValue } from './ranges.ts';
import { areAlike, choose, isFalse, isTrue, normalized, plain, type Symbolic } from './symbolic.ts';

/** A value of no known type is taken for a row once the plans have made or read one. */
function mayBeRow({ approximations }: Encoding, { type }: Symbolic): boolean {
  if (type !== OPAQUE) return type.mayBeRow === true;
  return approximations.some(
    ({ name, args }) => name.toLowerCase() === 'row' || args.some((arg) => arg.type.mayBeRow),
  );
}

/** A row IS NULL if all its fields are, and IS NOT NULL if none is. So it may be neither. */
function rowTested({ negated }: Is, row: Symbolic): Symbolic {
  const fields = functionOf('the NULL fields', [normalized(row)]);
  const hasNulls = or(row.isNull, fields(negated ? 'some' : 'all', 'Bool'));
  return plain(BOOLEAN, negated ? not(hasNulls) : hasNulls);
}

function tested(encoding: Encoding, is: Is, operand: Symbolic): Symbolic {
  const { test, negated } = is;
  if (test === null && mayBeRow(encoding, operand)) return rowTested(is, operand);
  const passes = test === null ? operand.isNull : test ? isTrue(operand) : isFalse(operand);
  return plain(BOOLEAN, negated ? not(passes) : passes);
}

function encodeCase({ branches, otherwise }: Case, encode: (expr: Expr) => Symbolic): Symbolic {
  const from = (index: number): Symbolic => {
    if (index === branches.length) return encode(otherwise);
    const when = encode(branches[index].when);
    const result = encode(branches[index].result);
    const chosen = isTrue(when) === YES ? result : choose(isTrue(when), result, from(index + 1));
    return { ...chosen, fails: or(when.fails, chosen.fails) };
  };
  return from(0);
}

/** A claim holds for every value, but a difference is sought with the given one first. */
function encodeParameter(encoding: Encoding, parameter: Parameter): Symbolic {
  const { name, type, given } = parameter;
  const { cell, fits, isUsual } = chosenValue(encoding, type, (part, sort) =>
    unknown(`${part} of the parameter ${numberFor(type)} ${name}`, sort),
  );
  const value = given === undefined ? undefined : unlessFailing(() => parameterValue(parameter));
  encoding.assume(fits);
  encoding.prefer(
    value === undefined ? isUsual : areAlike(cell, encoding.constants.encode(value, type)),
  );
  encoding.parameters.set(cell, parameter);
  return cell;
}

export function encodeValue(encoding: Encoding, expr: Expr, scope: Scope): Symbolic {
  const encode = (part: Expr): Symbolic => encodeValue(encoding, part, scope);
  switch (expr.kind) {
    case 'literal':
      return encoding.constants.encode(expr.value, expr.type);
    case 'column': {
      const cell = scope.get(expr.column);
      if (!cell) throw new OutOfReach(`The plan reads ${expr.column.name}, which it never makes.`);
      return cell;
    }
    case 'parameter':
      return encodeParameter(encoding, expr);
    case 'call': {
      const args = expr.args.map(encode);
      if (!expr.template) return encodeCall(encoding, expr, args);
      const { params, body } = expr.template;
      return encodeValue(encoding, body, new Map(params.map((param, i) => [param, args[i]])));
    }
    case 'cast':
      return encodeCast(encoding, encode(expr.operand), {
        ...expr,
        from: declaredTypeOf(expr.operand),
      });
    case 'compare':
      return compared(expr.operator, encode(expr.left), encode(expr.right));
    case 'inList': {
      const operand = encode(expr.operand);
      return disjunction(expr.items.map((item) => compared('=', operand, encode(item))));
    }
    case 'and':
      return conjunction(expr.operands.map(encode));
    case 'or':
      return disjunction(expr.operands.map(encode));
    case 'not':
      return negation(encode(expr.operand));
    case 'is':
      return tested(encoding, expr, encode(expr.operand));
    case 'case':
      return encodeCase(expr, encode);
    case 'coalesce':
      return expr.operands
        .map(encode)
        .reduceRight((rest, first) => choose(first.isNull, rest, { ...first, isNull: NO }));
    case 'scalar':
    case 'exists':
    case 'quantified':
      return encodeSubquery(encoding, expr, scope);
  }
}
