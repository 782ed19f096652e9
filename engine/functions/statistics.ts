import { checkOverflow } from '../types/double.ts';
import { BIGINT, DOUBLE, INTEGER, NUMERIC } from '../types/index.ts';
import type { Int64 } from '../types/integer.ts';
import { Numeric } from '../types/numeric.ts';
import type { Value } from '../types/type.ts';
import { aggregate } from './aggregates.ts';
import { squareRoot } from './numericMath.ts';
import type { Accumulator, AggregateFunction } from './signature.ts';

interface Spread {
  /** 1 for a sample, whose mean has used up one value, and 0 for a whole population. */
  readonly lost: 0 | 1;
  readonly root: boolean;
}

class ExactSpread implements Accumulator {
  private count = 0;
  private sum = Numeric.of(0);
  private squares = Numeric.of(0);
  private readonly spread: Spread;

  constructor(spread: Spread) {
    this.spread = spread;
  }

  add(value: Int64 | Numeric): void {
    const x = value instanceof Numeric ? value : Numeric.of(value);
    this.count++;
    this.sum = this.sum.plus(x);
    this.squares = this.squares.plus(x.times(x));
  }

  merge(later: this): void {
    this.count += later.count;
    this.sum = this.sum.plus(later.sum);
    this.squares = this.squares.plus(later.squares);
  }

  result(): Value {
    const { count, sum, squares, spread } = this;
    if (count <= spread.lost) return null;
    const n = Numeric.of(count);
    const excess = n.times(squares).minus(sum.times(sum));
    if (excess.value.isZero()) return Numeric.of(0);
    const variance = excess.dividedBy(n.times(Numeric.of(count - spread.lost)));
    return spread.root ? squareRoot(variance, variance.scale) : variance;
  }
}

/** The Youngs-Cramer update, step for step as in PostgreSQL, so that the last digits agree. */
class Moments {
  count = 0;
  sum = 0;
  /** The sum of squared distances from the mean. */
  squares = 0;

  /** Returns how far `x` is from the new mean, times the count. */
  add(x: number, divide = (square: number, by: number): number => square / by): number {
    this.count++;
    this.sum = checkOverflow(this.sum + x, this.sum, x);
    const distance = x * this.count - this.sum;
    if (!Number.isFinite(this.sum)) this.squares = NaN;
    else if (this.count > 1) {
      const increase = divide(distance * distance, this.count * (this.count - 1));
      this.squares = checkOverflow(this.squares + increase, x);
    }
    return distance;
  }
}

function doubleSpread({ lost, root }: Spread): Accumulator {
  const moments = new Moments();
  return {
    add: (x: number) => moments.add(x),
    result(): Value {
      if (moments.count <= lost) return null;
      const variance = moments.squares / (moments.count - lost);
      return root ? Math.sqrt(variance) : variance;
    },
  };
}

function spreads(name: string, spread: Spread): AggregateFunction[] {
  const fewestValues = spread.lost + 1;
  return [
    ...([INTEGER, BIGINT, NUMERIC] as const).map((type) =>
      aggregate(name, [type], NUMERIC, () => new ExactSpread(spread), {
        fewestValues,
        canFail: type === NUMERIC,
      }),
    ),
    aggregate(name, [DOUBLE], DOUBLE, () => doubleSpread(spread), { fewestValues, canFail: true }),
  ];
}

interface Pairs {
  readonly x: Moments;
  readonly y: Moments;
  /** The sum of the products of both distances from the means. */
  readonly products: number;
}

/** How PostgreSQL divides for pairs, which rounds differently. */
const timesInverse = (value: number, by: number): number => value * (1 / by);

/** An aggregate of `(y, x)`, which leaves out rows where either is NULL. */
function ofPairs(name: string, finish: (pairs: Pairs) => number | null): AggregateFunction {
  const start = (): Accumulator => {
    const pairs = { x: new Moments(), y: new Moments(), products: 0 };
    return {
      add(y: number, x: number | null): void {
        if (x === null) return;
        const product = pairs.x.add(x, timesInverse) * pairs.y.add(y, timesInverse);
        const { count } = pairs.x;
        if (!Number.isFinite(x) || !Number.isFinite(y)) pairs.products = NaN;
        else if (count > 1) pairs.products += timesInverse(product, count * (count - 1));
      },
      result: () => (pairs.x.count === 0 ? null : finish(pairs)),
    };
  };
  return aggregate(name, [DOUBLE, DOUBLE], DOUBLE, start, { fewestValues: 2, canFail: true });
}

function correlation({ x, y, products }: Pairs): number | null {
  if (x.squares === 0 || y.squares === 0) return null;
  const both = x.squares * y.squares;
  const isInRange = both !== 0 && both !== Infinity;
  const scale = isInRange ? Math.sqrt(both) : Math.sqrt(x.squares) * Math.sqrt(y.squares);
  return Math.max(-1, Math.min(products / scale, 1));
}

export const STATISTICS: readonly AggregateFunction[] = [
  ...spreads('var_samp', { lost: 1, root: false }),
  ...spreads('var_pop', { lost: 0, root: false }),
  ...spreads('stddev_samp', { lost: 1, root: true }),
  ...spreads('stddev_pop', { lost: 0, root: true }),
  ofPairs('covar_pop', ({ x, products }) => products / x.count),
  ofPairs('covar_samp', ({ x, products }) => (x.count < 2 ? null : products / (x.count - 1))),
  ofPairs('corr', correlation),
  ofPairs('regr_slope', ({ x, products }) => (x.squares === 0 ? null : products / x.squares)),
  ofPairs('regr_intercept', ({ x, y, products }) =>
    x.squares === 0 ? null : (y.sum - (x.sum * products) / x.squares) / x.count,
  ),
];
