import { comparatorFor } from '../types/compare.ts';
import { addDoubles } from '../types/double.ts';
import { formatPresent } from '../types/format.ts';
import { int64, type Int64 } from '../types/integer.ts';
import { Numeric } from '../types/numeric.ts';
import type { Accumulator, AggregateFunction } from './signature.ts';
import { checkTextLength } from '../types/text.ts';
import type { SqlType, Value } from '../types/type.ts';
import { andBits, orBits, xorBits } from './arithmetic.ts';
import { DOUBLE, type Held } from './define.ts';

type Traits = Partial<Omit<AggregateFunction, 'name' | 'params' | 'returns' | 'start'>>;

const TYPES = [
  ...(['boolean', 'integer', 'bigint', 'numeric', DOUBLE] as const),
  ...(['text', 'date', 'timestamp', 'interval'] as const),
];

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

class Count implements Accumulator {
  protected count = 0;

  add(_value: Value): void {
    this.count++;
  }

  result(): number {
    return this.count;
  }
}

class CountTrue extends Count {
  override add(value: boolean): void {
    if (value) this.count++;
  }
}

/** Adds plain numbers, and turns to a bigint only for what would not be safe. */
class WholeSum implements Accumulator {
  private count = 0;
  private small = 0;
  private large = 0n;
  private readonly finish: (sum: bigint, count: number) => Value;

  constructor(finish: (sum: bigint, count: number) => Value) {
    this.finish = finish;
  }

  add(value: Int64): void {
    this.count++;
    if (typeof value === 'number' && Number.isSafeInteger(this.small + value)) this.small += value;
    else this.large += BigInt(value);
  }

  result(): Value {
    return this.count === 0 ? null : this.finish(this.large + BigInt(this.small), this.count);
  }
}

/** Combines each value with the result so far. */
class Fold<T extends Value> implements Accumulator {
  private count = 0;
  private state: T | null = null;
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

/** Each value but the first brings its own separator, and a NULL separator is none. */
function joining(name: string, params: readonly SqlType[], separator = ''): AggregateFunction {
  const start = (): Accumulator => {
    let text: string | null = null;
    return {
      add(value: NonNullable<Value>, given: string | null): void {
        const before = text === null ? '' : text + (given ?? separator);
        const part = formatPresent(value, params[0]);
        checkTextLength(before.length + part.length);
        text = before + part;
      },
      result: () => text,
    };
  };
  return aggregate(name, params, 'text', start, { dependsOnOrder: true });
}

function fold<Type extends SqlType>(
  name: string,
  type: Type,
  combine: (state: Held[Type], value: Held[Type]) => Held[Type],
  traits?: Traits,
): AggregateFunction {
  return aggregate(name, [type], type, () => new Fold(combine), traits);
}

function sumAndAverage<Type extends SqlType>(
  type: Type,
  add: (sum: Held[Type], value: Held[Type]) => Held[Type],
  divide: (sum: Held[Type], count: number) => Held[Type],
): AggregateFunction[] {
  return [
    fold('sum', type, add, { canFail: true }),
    aggregate('avg', [type], type, () => new Fold(add, divide), { canFail: true }),
  ];
}

/** Of equal values the last is kept, which shows with 1.0 and 1.00. */
function extreme(name: string, type: SqlType, direction: 1 | -1): AggregateFunction {
  const compare = comparatorFor(type);
  return fold(name, type, (best, value) => (direction * compare(best, value) > 0 ? best : value), {
    ignoresDuplicates: true,
  });
}

const numericMean = (sum: Numeric, count: number): Numeric => sum.dividedBy(Numeric.of(count));
const wholeMean = (sum: bigint, count: number): Numeric => numericMean(Numeric.of(sum), count);
const wholeToNumeric = (sum: bigint): Numeric => Numeric.of(sum);

const NEVER_NULL = { fewestValues: 0 };
const IDEMPOTENT = { ignoresDuplicates: true };

export const AGGREGATES: readonly AggregateFunction[] = [
  aggregate('count', [], 'bigint', () => new Count(), NEVER_NULL),
  aggregate('count_if', ['boolean'], 'bigint', () => new CountTrue(), NEVER_NULL),
  ...TYPES.flatMap((type) => [
    aggregate('count', [type], 'bigint', () => new Count(), NEVER_NULL),
    extreme('min', type, -1),
    extreme('max', type, 1),
    fold('any_value', type, (first) => first, { ...IDEMPOTENT, dependsOnOrder: true }),
    joining('group_concat', [type], ','),
    joining('group_concat', [type, 'text']),
    joining('listagg', [type]),
    joining('listagg', [type, 'text']),
  ]),

  aggregate('sum', ['integer'], 'bigint', () => new WholeSum(int64)),
  aggregate('sum', ['bigint'], 'numeric', () => new WholeSum(wholeToNumeric)),
  aggregate('avg', ['integer'], 'numeric', () => new WholeSum(wholeMean)),
  aggregate('avg', ['bigint'], 'numeric', () => new WholeSum(wholeMean)),
  ...sumAndAverage('numeric', (sum, value) => sum.plus(value), numericMean),
  // Adding 0 turns -0 into 0.
  ...sumAndAverage(DOUBLE, addDoubles, (sum, count) => (sum + 0) / count),
  ...sumAndAverage(
    'interval',
    (sum, value) => sum.plus(value),
    (sum, count) => sum.dividedBy(count),
  ),

  fold('bool_and', 'boolean', (a, b) => a && b, IDEMPOTENT),
  fold('bool_or', 'boolean', (a, b) => a || b, IDEMPOTENT),
  fold('bit_and', 'integer', (a, b) => a & b, IDEMPOTENT),
  fold('bit_and', 'bigint', andBits, IDEMPOTENT),
  fold('bit_or', 'integer', (a, b) => a | b, IDEMPOTENT),
  fold('bit_or', 'bigint', orBits, IDEMPOTENT),
  fold('bit_xor', 'integer', (a, b) => a ^ b),
  fold('bit_xor', 'bigint', xorBits),

  joining('string_agg', ['text', 'text']),
  joining('string_agg', ['text'], ','),
];
