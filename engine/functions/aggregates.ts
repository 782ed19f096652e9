import { addDoubles } from '../types/double.ts';
import {
  BIGINT,
  BOOLEAN,
  CHAR,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  REAL,
  TEXT,
} from '../types/index.ts';
import { int64, type Int64 } from '../types/integer.ts';
import { Numeric } from '../types/numeric.ts';
import { toReal } from '../types/real.ts';
import { checkTextLength } from '../types/text.ts';
import type { SqlType, Value } from '../types/type.ts';
import { andBits, orBits, xorBits } from './arithmetic.ts';
import { orText, type OverloadMaker } from './define.ts';
import type { Accumulator, AggregateFunction } from './signature.ts';
import { Count, CountTrue, NumericSum, WholeSum } from './totals.ts';

type Traits = Partial<Omit<AggregateFunction, 'name' | 'params' | 'returns' | 'start'>>;

export function aggregate(
  name: string,
  params: readonly SqlType[],
  returns: SqlType,
  start: () => Accumulator,
  traits: Traits = {},
): AggregateFunction {
  const usual = {
    fewestValues: 1,
    canFail: false,
    dependsOnOrder: false,
    ignoresDuplicates: false,
  };
  return { name, params, returns, start, ...usual, ...traits };
}

/** Combines each value with the result so far. */
class Fold<T extends Value> implements Accumulator {
  protected count = 0;
  protected state: T | null = null;
  private readonly combine: (state: T, value: T) => T;
  private readonly finish?: (state: T, count: number) => T;

  constructor(combine: (state: T, value: T) => T, finish?: (state: T, count: number) => T) {
    this.combine = combine;
    this.finish = finish;
  }

  add(value: T): void {
    this.count++;
    this.state = this.state === null ? value : this.combine(this.state, value);
  }

  result(): Value {
    return this.state !== null && this.finish ? this.finish(this.state, this.count) : this.state;
  }
}

class AssociativeFold<T extends Value> extends Fold<T> {
  merge(later: this): void {
    if (later.state === null) return;
    this.add(later.state);
    this.count += later.count - 1;
  }
}

/** Each value but the first brings its own separator, and a NULL separator is none. */
function joining(name: string, params: readonly SqlType[], separator = ''): AggregateFunction {
  const start = (): Accumulator => {
    let text: string | null = null;
    return {
      add(value: NonNullable<Value>, given: string | null): void {
        const before = text === null ? '' : text + (given ?? separator);
        const part = params[0].format(value);
        checkTextLength(before.length + part.length);
        text = before + part;
      },
      result: () => text,
    };
  };
  return aggregate(name, params, TEXT, start, { dependsOnOrder: true });
}

function fold<Form extends Value>(
  name: string,
  type: SqlType<Form>,
  combine: (state: Form, value: Form) => Form,
  traits?: Traits,
): AggregateFunction {
  return aggregate(name, [type], type, () => new AssociativeFold(combine), traits);
}

function sumAndAverage<Form extends Value>(
  type: SqlType<Form>,
  add: (sum: Form, value: Form) => Form,
  divide: (sum: Form, count: number) => Form,
): AggregateFunction[] {
  const Sum = type.floatDigits ? Fold : AssociativeFold;
  return [
    aggregate('sum', [type], type, () => new Sum(add), { canFail: true }),
    aggregate('avg', [type], type, () => new Sum(add, divide), { canFail: true }),
  ];
}

/** Of equal values PostgreSQL keeps the last (1.0, 1.00), but the first `char(n)` or array. */
function extreme(name: string, type: SqlType, direction: 1 | -1): AggregateFunction {
  const { compare } = type;
  const tie = type === CHAR || type.element ? -1 : 0;
  const better = (best: Value, value: Value): Value =>
    direction * compare(best, value) > tie ? best : value;
  return fold(name, type, better, IDEMPOTENT);
}

const addReals = (sum: number, value: number): number => toReal(sum + value);
const numericMean = (sum: Numeric, count: number): Numeric => sum.dividedBy(Numeric.of(count));
const asItIs = (sum: Numeric): Numeric => sum;
const wholeMean = (sum: Int64, count: number): Numeric => numericMean(Numeric.of(sum), count);
const wholeToNumeric = (sum: Int64): Numeric => Numeric.of(sum);
const wholeToBigint = (sum: Int64): Int64 => (typeof sum === 'number' ? sum : int64(sum));

const NEVER_NULL = { fewestValues: 0 };
const IDEMPOTENT = { ignoresDuplicates: true };

function ofOne(make: (type: SqlType) => AggregateFunction): OverloadMaker<AggregateFunction> {
  return (types) => (types.length === 1 ? make(orText(types[0])) : undefined);
}

function joiningAny(name: string, separator?: string): OverloadMaker<AggregateFunction> {
  return ([type, ...rest]) => {
    if (rest.length === 0) return type && joining(name, [orText(type)], separator);
    const isSeparator = rest.length === 1 && rest[0].category === 'text';
    return isSeparator ? joining(name, [orText(type), TEXT]) : undefined;
  };
}

const count: OverloadMaker<AggregateFunction> = (types) =>
  types.length > 1
    ? undefined
    : aggregate('count', types.map(orText), BIGINT, () => new Count(), NEVER_NULL);

const anyValue = (type: SqlType): AggregateFunction =>
  fold('any_value', type, (first) => first, { ...IDEMPOTENT, dependsOnOrder: true });

/** The value in the first row that it is given, or in the last, be it NULL or not. */
export function valueOfRow(
  name: string,
  type: SqlType,
  which: 'first' | 'last',
): AggregateFunction {
  const start = (): Accumulator => {
    let kept: Value | undefined;
    return {
      add(value) {
        if (kept === undefined || which === 'last') kept = value;
      },
      result: () => kept ?? null,
    };
  };
  const traits = { fewestValues: 2, dependsOnOrder: true, keepsNulls: true, picksRow: true };
  return aggregate(name, [type], type, start, traits);
}

export const AGGREGATES_OF_ANY_TYPE: ReadonlyMap<
  string,
  OverloadMaker<AggregateFunction>
> = new Map([
  ['count', count],
  ['min', ofOne((type) => extreme('min', type, -1))],
  ['max', ofOne((type) => extreme('max', type, 1))],
  ['any_value', ofOne(anyValue)],
  ['group_concat', joiningAny('group_concat', ',')],
  ['listagg', joiningAny('listagg')],
]);

export const AGGREGATES: readonly AggregateFunction[] = [
  aggregate('count_if', [BOOLEAN], BIGINT, () => new CountTrue(), NEVER_NULL),
  aggregate('sum', [INTEGER], BIGINT, () => new WholeSum(wholeToBigint)),
  aggregate('sum', [BIGINT], NUMERIC, () => new WholeSum(wholeToNumeric)),
  aggregate('avg', [INTEGER], NUMERIC, () => new WholeSum(wholeMean)),
  aggregate('avg', [BIGINT], NUMERIC, () => new WholeSum(wholeMean)),
  aggregate('sum', [NUMERIC], NUMERIC, () => new NumericSum(asItIs), { canFail: true }),
  aggregate('avg', [NUMERIC], NUMERIC, () => new NumericSum(numericMean), { canFail: true }),
  // Adding 0 turns -0 into 0.
  ...sumAndAverage(DOUBLE, addDoubles, (sum, count) => (sum + 0) / count),
  aggregate('sum', [REAL], REAL, () => new Fold(addReals), { canFail: true }),
  ...sumAndAverage(
    INTERVAL,
    (sum, value) => sum.plus(value),
    (sum, count) => sum.dividedBy(count),
  ),

  fold('bool_and', BOOLEAN, (a, b) => a && b, IDEMPOTENT),
  fold('bool_or', BOOLEAN, (a, b) => a || b, IDEMPOTENT),
  fold('bit_and', INTEGER, (a, b) => a & b, IDEMPOTENT),
  fold('bit_and', BIGINT, andBits, IDEMPOTENT),
  fold('bit_or', INTEGER, (a, b) => a | b, IDEMPOTENT),
  fold('bit_or', BIGINT, orBits, IDEMPOTENT),
  fold('bit_xor', INTEGER, (a, b) => a ^ b),
  fold('bit_xor', BIGINT, xorBits),

  joining('string_agg', [TEXT, TEXT]),
  joining('string_agg', [TEXT], ','),
];
