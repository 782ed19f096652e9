/** Functions that are not encoded. They are uninterpreted, which keeps every proof honest. */
import { unlessFailing, type Span } from '../../base/error.ts';
import type { NullBehaviour, Opacity } from '../../functions/signature.ts';
import type { SqlType, Value } from '../../types/type.ts';
import type { Encoding } from '../encoding.ts';
import { OutOfReach } from '../outOfReach.ts';
import { all, any, or } from '../smt/logic.ts';
import { apply, NO, numberFor, uninterpreted, YES, type Term } from '../smt/term.ts';
import { isConstant } from './constants.ts';
import { assumeFits } from './ranges.ts';
import {
  areIdentical,
  hasForms,
  hasSpecials,
  madeOf,
  normalized,
  nullOf,
  sortOf,
  type Symbolic,
} from './symbolic.ts';

export interface Unencoded {
  readonly name: string;
  /** What else tells it from the other functions of that name and those types. */
  readonly variant?: string;
  readonly returns: SqlType;
  readonly nulls: NullBehaviour;
  readonly run?: (...args: Value[]) => Value;
  readonly span?: Span;
}

export function isStrict(nulls: NullBehaviour): boolean {
  return nulls === 'strict' || nulls === 'strict-or-null';
}

/** Throws for what is no function of its arguments, as far as the plan shows. */
export function requireRepeatable(name: string, opaque: Opacity | undefined, span?: Span): void {
  if (opaque?.occurrence !== undefined) {
    throw new OutOfReach(`${name} may give another value at each call.`, span);
  }
  if (opaque?.isAbridged) throw new OutOfReach(opaque.message, span);
}

/** Applies the uninterpreted function of that meaning to values. */
export function functionOf(
  meaning: string,
  args: readonly Symbolic[],
): Parameters<typeof madeOf>[1] {
  const types = args.map(({ type }) => numberFor(type)).join();
  const inputs = args.flatMap((cell) => [
    { term: cell.isNull, sort: 'Bool' as const },
    { term: cell.value, sort: sortOf(cell.type) },
    ...(hasSpecials(cell.type) ? [{ term: cell.special, sort: 'Int' as const }] : []),
    ...(hasForms(cell.type) ? [{ term: cell.form, sort: 'Int' as const }] : []),
  ]);
  const [terms, sorts] = [inputs.map(({ term }) => term), inputs.map(({ sort }) => sort)];
  return (part, sort) =>
    apply(uninterpreted(`${part} of ${meaning} (${types})`, sorts, sort), terms);
}

function nullWhen(nulls: NullBehaviour, given: readonly Term[], otherwise: Term): Term {
  switch (nulls) {
    case 'strict':
      return any(given);
    case 'strict-or-null':
      return or(any(given), otherwise);
    case 'first':
      return given[0];
    case 'first-or-null':
      return or(given[0], otherwise);
    case 'all':
      return all(given);
    case 'never':
      return NO;
    case 'any-of':
    case 'all-of':
    case 'maybe':
      return otherwise;
  }
}

function folded(
  encoding: Encoding,
  fn: Unencoded,
  args: readonly Symbolic[],
): Symbolic | undefined {
  const { run, returns } = fn;
  if (isStrict(fn.nulls) && args.some(({ isNull }) => isNull === YES)) return nullOf(returns);
  if (!run || !args.every(isConstant)) return undefined;
  const values = args.map((arg) => encoding.constants.decode(arg));
  if (!values.every((value) => value !== undefined)) return undefined;
  const result = unlessFailing(() => run(...values));
  return result === undefined ? undefined : encoding.constants.encode(result, returns);
}

export function approximate(
  encoding: Encoding,
  fn: Unencoded,
  args: readonly Symbolic[],
): Symbolic {
  const known = folded(encoding, fn, args);
  if (known) return known;
  const { name, variant = '', returns, nulls, run, span } = fn;
  const meaning = `${name} ${variant} ${nulls} ${numberFor(returns)}`;
  const at = (given: readonly Symbolic[]): Symbolic => {
    // What a strict function makes of a NULL is never read.
    const inputs = given.map((arg) => normalized(isStrict(nulls) ? { ...arg, isNull: NO } : arg));
    const cell = madeOf(returns, functionOf(meaning, inputs));
    const givenNulls = given.map(({ isNull }) => isNull);
    return { ...cell, isNull: nullWhen(nulls, givenNulls, cell.isNull) };
  };
  const result = at(args);
  assumeFits(encoding, result);
  const lemmaAt = (values: readonly Value[]): Term => {
    const given = values.map((value, i) => encoding.constants.encode(value, args[i].type));
    const truth = folded(encoding, fn, given);
    return truth ? areIdentical(at(given), truth) : YES;
  };
  encoding.approximations.push({
    name,
    span,
    args,
    result,
    isOpaque: !run,
    ...(run && { lemmaAt }),
  });
  return result;
}
