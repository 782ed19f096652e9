import { checkOverflow } from '../double.ts';
import type { Int64 } from '../integer.ts';
import { Numeric } from '../numeric.ts';
import { squareRoot } from '../numericMath.ts';
import type { Accumulator, AggregateFunction } from '../signature.ts';
import type { Value } from '../types.ts';
import { aggregate } from './aggregates.ts';
import { DOUBLE } from './define.ts';

interface Spread {
  /** 1 for a sample, whose mean has used up one value, and 0 for a whole population. */
  readonly lost: 0 | 1;
  readonly root: boolean;
}

const ZERO = Numeric.of(0);

function exactSpread({ lost, root }: Spread): Accumulator {
  let count = 0;
  let sum = ZERO;
  let squares = ZERO;
  return {
    add(value: Int64 | Numeric): void {
      const x = value instanceof Numeric ? value : Numeric.of(value);
      count++;
      sum = sum.plus(x);
      squares = squares.plus(x.times(x));
    },
    result(): Value {
      if (count <= lost) return null;
      const n = Numeric.of(count);
      const excess = n.times(squares).minus(sum.times(sum));
      if (excess.value.isZero()) return ZERO;
      const variance = excess.dividedBy(n.times(Numeric.of(count - lost)));
      return root ? squareRoot(variance, variance.scale) : variance;
    },
  };
}

/** The Youngs-Cramer update, step for step as in PostgreSQL, so that the last digits agree. */
class Moments {
  count = 0;
  sum = 0;
  /** The sum of squared distances from the mean. */
  squares = 0;

  /** Returns how far `x` is from the new mean, times the count. */
  add(x: number): number {
    this.count++;
    this.sum = checkOverflow(this.sum + x, this.sum, x);
    const distance = x * this.count - this.sum;
    if (!Number.isFinite(this.sum)) this.squares = NaN;
    else if (this.count > 1) {
      const increase = (distance * distance) / (this.count * (this.count - 1));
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
    ...(['integer', 'bigint', 'numeric'] as const).map((type) =>
      aggregate(name, [type], 'numeric', () => exactSpread(spread), {
        fewestValues,
        canFail: type === 'numeric',
      }),
    ),
    aggregate(name, [DOUBLE], DOUBLE, () => doubleSpread(spread), { fewestValues, canFail: true }),
  ];
}

export const STATISTICS: readonly AggregateFunction[] = [
  ...spreads('var_samp', { lost: 1, root: false }),
  ...spreads('var_pop', { lost: 0, root: false }),
  ...spreads('stddev_samp', { lost: 1, root: true }),
  ...spreads('stddev_pop', { lost: 0, root: true }),
];
