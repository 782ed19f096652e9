/** Known values as symbolic ones, and back. */
import { unlessFailing } from '../../base/error.ts';
import { NUMERIC, REAL, TEXT } from '../../types/index.ts';
import { int64, type Int64 } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { decimalOf, ratioOfDecimal, ratioOfFloat, type Ratio } from '../smt/ratio.ts';
import { exactly, numberFor, ratioIn, truth, YES, ZERO, unknown } from '../smt/term.ts';
import { Ranking } from './ranking.ts';
import { domainOf, madeOf, nullOf, plain, SPECIAL, termsOf, type Symbolic } from './symbolic.ts';

const SPECIAL_VALUES = new Map<number, number>([
  [SPECIAL.minusInfinity, -Infinity],
  [SPECIAL.infinity, Infinity],
  [SPECIAL.notANumber, NaN],
]);
/** The solver may choose a fraction that has no end in decimals. */
const MOST_PLACES = 30;
const FLOAT_PLACES = 400;

function special(type: SqlType, value: number): Symbolic {
  const [code] = [...SPECIAL_VALUES].filter(([, each]) => Object.is(each, value))[0];
  return { ...plain(type, ZERO), special: exactly(code) };
}

function ofDecimal({ value, scale }: Numeric): Symbolic {
  if (!value.isFinite()) return special(NUMERIC, value.toNumber());
  return { ...plain(NUMERIC, exactly(ratioOfDecimal(value.toFixed()))), form: exactly(scale) };
}

function ofFloat(type: SqlType, value: number): Symbolic {
  if (!Number.isFinite(value)) return special(type, value);
  const form = exactly(Number(Object.is(value, -0)));
  return { ...plain(type, exactly(ratioOfFloat(value))), form };
}

function decimalWith(number: Ratio, form: number): Numeric {
  const { value } = NUMERIC.parse(decimalOf(number, Math.max(MOST_PLACES, form)));
  return Numeric.exactly(value, Math.max(value.decimalPlaces(), form));
}

export function isConstant(cell: Symbolic): boolean {
  return cell.isNull === YES || termsOf(cell).every(({ operator }) => operator === 'constant');
}

export class Constants {
  private readonly rankings = new Map<SqlType, Ranking>();

  rankingOf({ base }: SqlType): Ranking {
    const ranking = this.rankings.get(base) ?? new Ranking(base);
    this.rankings.set(base, ranking);
    if (base === TEXT) ranking.rankOf('');
    return ranking;
  }

  encode(value: Value, { base: type }: SqlType): Symbolic {
    if (value === null) return nullOf(type);
    switch (domainOf(type)) {
      case 'boolean':
        return plain(type, truth(value === true));
      case 'whole':
        return plain(type, exactly(type.labels?.indexOf(value as string) ?? (value as Int64)));
      case 'decimal':
        return ofDecimal(value as Numeric);
      case 'float':
        return ofFloat(type, value as number);
      case 'ranked':
        return this.ranked(value, type);
    }
  }

  private ranked(value: Value, type: SqlType): Symbolic {
    const rank = unlessFailing(() => this.rankingOf(type).rankOf(value));
    if (rank) return { ...plain(type, exactly(rank.place)), form: exactly(rank.form) };
    const name = `literal ${numberFor(type)} ${type.format(value)}`;
    const unread = madeOf(type, (part, sort) => unknown(`${part} of ${name}`, sort));
    return { ...unread, isNull: truth(false) };
  }

  /** The nearest value to a constant, or nothing where its type has none or knows of none. */
  decode(cell: Symbolic): Value | undefined {
    const { type } = cell;
    if (cell.isNull === YES) return null;
    const number = ratioIn(cell.value);
    if (!number) return cell.value === YES;
    const [code, form] = [cell.special, cell.form].map((term) => Number(ratioIn(term)?.over));
    const nonFinite = SPECIAL_VALUES.get(code);
    return unlessFailing(() => {
      switch (domainOf(type)) {
        case 'decimal':
          return nonFinite === undefined ? decimalWith(number, form) : Numeric.of(nonFinite);
        case 'float': {
          const float =
            number.over === 0n && form === 1 ? -0 : Number(decimalOf(number, FLOAT_PLACES));
          return nonFinite ?? (type === REAL ? Math.fround(float) : float);
        }
        case 'ranked': {
          const { at } = this.rankingOf(type).around(number);
          return at?.values[form] ?? at?.values[0];
        }
        default: {
          const whole = int64(number.over);
          // A round trip through text checks the type's range.
          return type.labels ? type.labels[Number(whole)] : type.parse(type.format(whole));
        }
      }
    });
  }
}
