/** Calls of the catalogue's functions. */
import { CLOCK_READINGS } from '../../functions/clock.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { isAsciiCased, type Call } from '../../plan/expression.ts';
import { MICROS_PER_DAY } from '../../types/calendar.ts';
import { DATE, INTEGER, NUMERIC, TIME } from '../../types/index.ts';
import { isWholeNumber } from '../../types/integer.ts';
import type { Encoding } from '../encoding.ts';
import { add, between, divide, negate, subtract } from '../smt/arithmetic.ts';
import { and, any, equal, ite, not, or } from '../smt/logic.ts';
import { exactly, NO, unknown } from '../smt/term.ts';
import { approximate, isStrict, requireRepeatable } from './approximate.ts';
import { isConstant } from './constants.ts';
import { DECIMAL_ARITHMETIC, WHOLE_ARITHMETIC } from './numbers.ts';
import { areEqual, choose, domainOf, isLess, plain, type Symbolic } from './symbolic.ts';
import { textCall } from './texts.ts';

/** Beyond these days lie PostgreSQL's infinite dates, which no addition moves. */
const LAST_DAY = 2 ** 31 - 2;

function dateArithmetic(name: string, [a, b]: readonly Symbolic[]): Symbolic | undefined {
  if (name === '+' && a.type === INTEGER && b.type === DATE) return dateArithmetic(name, [b, a]);
  if (a.type !== DATE) return undefined;
  if (name === '-' && b.type === DATE) return plain(INTEGER, subtract(a.value, b.value));
  if (b.type !== INTEGER) return undefined;
  const moved = add(a.value, name === '+' ? b.value : negate(b.value));
  return plain(DATE, ite(between(a.value, -LAST_DAY, LAST_DAY), moved, a.value));
}

/** Of a strict function, for arguments that are not NULL. */
function computed(
  encoding: Encoding,
  fn: ScalarFunction,
  args: readonly Symbolic[],
): Symbolic | undefined {
  const { name, returns } = fn;
  const signature = `${name} ${args.length}`;
  if (name === 'collate') return args[0];
  if (args.every(({ type }) => type === returns)) {
    if (isWholeNumber(returns)) return WHOLE_ARITHMETIC[signature]?.(args, encoding);
    if (returns === NUMERIC) return DECIMAL_ARITHMETIC[signature]?.(args, encoding);
  }
  return signature === '+ 2' || signature === '- 2' ? dateArithmetic(name, args) : undefined;
}

/** NULLs are passed over, and the first of equal values stays. */
export function extremeOf(cells: readonly Symbolic[], isBetter: typeof isLess): Symbolic {
  return cells.reduce((best, cell) => {
    const wins = or(best.isNull, and(not(cell.isNull), isBetter(cell, best)));
    return { ...choose(wins, cell, best), isNull: and(best.isNull, cell.isNull) };
  });
}

export const isGreater: typeof isLess = (a, b) => isLess(b, a);

function exactCall(
  encoding: Encoding,
  fn: ScalarFunction,
  args: readonly Symbolic[],
): Symbolic | undefined {
  if (fn.opaque || fn.isVariant || args.every(isConstant)) return undefined;
  if (fn.name === 'least') return extremeOf(args, isLess);
  if (fn.name === 'greatest') return extremeOf(args, isGreater);
  const [a, b] = args;
  if (fn.name === 'nullif' && (a.type === b.type || isWholeNumber(a.type))) {
    return { ...a, isNull: or(a.isNull, and(not(b.isNull), areEqual(a, b))) };
  }
  const operands = args.map((arg) => ({ ...arg, isNull: NO, fails: NO }));
  const result = fn.nulls === 'strict' ? computed(encoding, fn, operands) : undefined;
  return result && { ...result, isNull: any(args.map(({ isNull }) => isNull)) };
}

/** A claim holds at any time, but a difference is run at the scenario's. */
function clockReading(encoding: Encoding, { name, returns, run }: ScalarFunction): Symbolic {
  const shown = encoding.constants.encode(run(), returns);
  if (encoding.stopsClock) return shown;
  // These do not stand still while a transaction lasts.
  const clock = name === 'statement_timestamp' || name === 'sysdate' ? name : 'the clock';
  const [instant, day] = [unknown(clock, 'Int'), exactly(MICROS_PER_DAY)];
  const isPart = returns === DATE || returns === TIME;
  const value = isPart ? divide(returns === DATE ? 'div' : 'mod', instant, day) : instant;
  encoding.prefer(equal(value, shown.value));
  return plain(returns, value);
}

export function readsClock({ fn }: Call): boolean {
  return CLOCK_READINGS.has(fn.name);
}

/** Floats round, so little is known of their sums and products, but the operands may swap. */
function inOrder({ name, opaque }: ScalarFunction, args: readonly Symbolic[]): readonly Symbolic[] {
  const [a, b] = args;
  const commutes = (name === '+' || name === '*') && !opaque && args.length === 2;
  if (!commutes || a.type !== b.type || domainOf(a.type) !== 'float') return args;
  const swaps = isLess(b, a);
  return [choose(swaps, b, a), choose(swaps, a, b)];
}

function variantOf({ fn, args }: Call): string {
  const spelling = fn.spell?.((index) => `$${index}`, args.length);
  const isAscii = fn.readsLetters === true && args.some(isAsciiCased);
  return JSON.stringify([
    spelling,
    isAscii,
    fn.isVariant,
    fn.opaque?.message,
    fn.opaque?.fieldNames,
  ]);
}

export function encodeCall(encoding: Encoding, call: Call, args: readonly Symbolic[]): Symbolic {
  const { fn, span } = call;
  const { name, returns, nulls, opaque } = fn;
  requireRepeatable(name, opaque, span);
  if (!opaque && readsClock(call)) return clockReading(encoding, fn);
  // Its answer comes from the type as it was declared, which the argument's value does not show.
  if (!opaque && name === 'pg_typeof') return encoding.constants.encode(fn.run(), returns);
  const run = opaque ? undefined : fn.run;
  const result =
    exactCall(encoding, fn, args) ??
    textCall(encoding, call, args) ??
    approximate(
      encoding,
      { name, variant: variantOf(call), returns, nulls, run, span },
      inOrder(fn, args),
    );
  // Beside a NULL, an engine need not work the other arguments out.
  const fails = isStrict(nulls)
    ? and(not(result.isNull), or(result.fails, ...args.map((arg) => arg.fails)))
    : NO;
  encoding.prefer(not(fails));
  return { ...result, fails };
}
