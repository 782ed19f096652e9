/** The casts that have a formula. The others are uninterpreted. */
import { MICROS_PER_DAY } from '../../types/calendar.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  REAL,
  TEXT,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../../types/index.ts';
import { isWholeNumber } from '../../types/integer.ts';
import type { Cast, SqlType } from '../../types/type.ts';
import type { Span } from '../../base/error.ts';
import type { Encoding } from '../encoding.ts';
import { between, divide, multiply, oneIf, round } from '../smt/arithmetic.ts';
import { and, equal, not, or } from '../smt/logic.ts';
import { exactly, NO, ZERO } from '../smt/term.ts';
import { approximate } from './approximate.ts';
import { isConstant } from './constants.ts';
import { isInRange } from './ranges.ts';
import { choose, isFinite, plain, type Symbolic } from './symbolic.ts';

const isTimestamp = (type: SqlType): boolean => type === TIMESTAMP || type === TIMESTAMPTZ;

/** Between types without modifiers. */
function converted(cell: Symbolic, to: SqlType): Symbolic | undefined {
  const { type: from, value } = cell;
  const day = exactly(MICROS_PER_DAY);
  const keepsValue =
    from === to ||
    (isWholeNumber(from) && (isWholeNumber(to) || to === NUMERIC)) ||
    ((from === INTEGER || from === REAL) && to === DOUBLE) ||
    (isTimestamp(from) && isTimestamp(to));
  if (keepsValue) return { ...cell, type: to };
  if (from === NUMERIC && isWholeNumber(to)) {
    return { ...plain(to, round(value, 0)), fails: not(isFinite(cell)) };
  }
  if (from === BOOLEAN && to === INTEGER) return plain(to, oneIf(value));
  if (from === INTEGER && to === BOOLEAN) return plain(to, not(equal(value, ZERO)));
  if (from === DATE && isTimestamp(to)) return plain(to, multiply(day, value));
  return isTimestamp(from) && to === DATE ? plain(to, divide('div', value, day)) : undefined;
}

/** Within the modifiers of `to`. `from` may show that it is there already. */
function fitted(cell: Symbolic, from: SqlType, to: SqlType): Symbolic | undefined {
  if (to.domain) return fitted(cell, from, to.domain.over);
  if (isWholeNumber(to) && (to.range ?? !to.fit)) {
    return { ...cell, fails: or(cell.fails, not(isInRange(cell.value, to))) };
  }
  if (!to.fit) return cell;
  if (to.base === NUMERIC && to.scale !== undefined) {
    return { ...cell, value: round(cell.value, to.scale), form: exactly(Math.max(0, to.scale)) };
  }
  const isShort = from.base === TEXT && (from.length ?? Infinity) <= (to.length ?? -1);
  return to.base === TEXT && isShort ? cell : undefined;
}

export interface Conversion {
  /** With its modifiers, as is `to`. */
  readonly from: SqlType;
  readonly to: SqlType;
  readonly cast: Cast;
  readonly span?: Span;
}

export function encodeCast(
  encoding: Encoding,
  operand: Symbolic,
  { from, to, cast, span }: Conversion,
): Symbolic {
  const value = { ...operand, isNull: NO, fails: NO };
  const inBase = isConstant(operand) ? undefined : converted(value, to.base);
  const exact = inBase && fitted(inBase, from, to);
  const isReadable = !from.isOpaque && !to.isOpaque;
  const fn = { name: `a cast to ${to.name}`, returns: to.base, nulls: 'strict', span } as const;
  let result =
    exact ?? approximate(encoding, { ...fn, ...(isReadable && { run: cast.run }) }, [operand]);
  if (from.base === BIGINT && to === DOUBLE) {
    const isExact = between(operand.value, -(2 ** 53), 2 ** 53);
    result = choose(isExact, plain(DOUBLE, operand.value), result);
  }
  const fails = or(operand.fails, and(not(operand.isNull), result.fails));
  return { ...result, isNull: operand.isNull, fails };
}
