/** The aggregates that DuckDB has and PostgreSQL lacks, or has otherwise. */
import { fail } from '../../base/failures.ts';
import { groupBy } from '../../base/groups.ts';
import { aggregate, valueOfRow } from '../../functions/aggregates.ts';
import { orText, type OverloadMaker } from '../../functions/define.ts';
import { picking } from '../../functions/picking.ts';
import type { Accumulator, AggregateFunction } from '../../functions/signature.ts';
import { joinTexts } from '../../functions/strings.ts';
import { BIGINT, BOOLEAN, DOUBLE, NUMERIC, TEXT } from '../../types/index.ts';
import { addInt64, type Int64 } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { isNumber, isText } from '../define.ts';
import { textOf } from './text.ts';
import { roundHalfAway } from './types.ts';

type Maker = [string, OverloadMaker<AggregateFunction>];

/** Keeps each row's arguments, and works its result out from all of them. Of none it gives NULL. */
function gathering<First extends Value, Second extends Value = Value>(
  finish: (firsts: First[], seconds: Second[]) => Value,
  ofNone: Value = null,
): () => Accumulator {
  return () => {
    const firsts: First[] = [];
    const seconds: Second[] = [];
    return {
      add(first: First, second: Second): void {
        firsts.push(first);
        seconds.push(second);
      },
      result: () => (firsts.length === 0 ? ofNone : finish(firsts, seconds)),
    };
  };
}

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** The mean of the distances from the mean, each raised to the power. */
function moment(values: readonly number[], power: number): number {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** power)) / values.length;
}

function skewness(values: readonly number[]): number | null {
  const n = values.length;
  if (n < 3) return null;
  return (Math.sqrt(n * (n - 1)) / (n - 2)) * (moment(values, 3) / moment(values, 2) ** 1.5);
}

function kurtosis(values: readonly number[]): number | null {
  const [n, variance] = [values.length, moment(values, 2)];
  if (n < 4 || variance === 0) return null;
  const excess = ((n + 1) * moment(values, 4)) / variance ** 2 - 3 * (n - 1);
  return ((n - 1) * excess) / ((n - 2) * (n - 3));
}

function ofDoubles(
  name: string,
  finish: (values: number[]) => Value,
  fewestValues = 1,
): AggregateFunction {
  return aggregate(name, [DOUBLE], DOUBLE, gathering(finish), { fewestValues });
}

type Spreads = Readonly<{ x: number; y: number; both: number; meanX: number; meanY: number }>;

/** An aggregate of `(y, x)`, from the variances and the covariance of the rows that have both. */
function ofPairs(name: string, finish: (spreads: Spreads) => number | null): AggregateFunction {
  const start = gathering<number, number | null>((allYs, allXs) => {
    const ys = allYs.filter((_, i) => allXs[i] !== null);
    const xs = allXs.filter((x) => x !== null);
    if (xs.length === 0) return null;
    const [meanX, meanY] = [sum(xs) / xs.length, sum(ys) / ys.length];
    const both = sum(xs.map((x, i) => (x - meanX) * (ys[i] - meanY))) / xs.length;
    return finish({ x: moment(xs, 2), y: moment(ys, 2), both, meanX, meanY });
  });
  return aggregate(name, [DOUBLE, DOUBLE], DOUBLE, start, { fewestValues: 2 });
}

function determination({ x, y, both }: Spreads): number | null {
  if (x === 0) return null;
  return y === 0 ? 1 : both ** 2 / (x * y);
}

const countTrue = gathering<boolean>((values) => values.filter(Boolean).length);
const decimalMean = (values: Numeric[]): number =>
  values.reduce((a, b) => a.plus(b)).value.toNumber() / values.length;

export const AGGREGATES: readonly AggregateFunction[] = [
  ...['count_if', 'countif', 'sum'].map((name) => aggregate(name, [BOOLEAN], BIGINT, countTrue)),
  // DuckDB's is a 128-bit integer. A numeric would hold it too, but would divide otherwise.
  aggregate(
    'sum',
    [BIGINT],
    BIGINT,
    gathering<Int64>((values) => values.reduce(addInt64)),
    { canFail: true },
  ),
  ofDoubles('avg', (values) => sum(values) / values.length),
  aggregate('avg', [NUMERIC], DOUBLE, gathering(decimalMean)),
  ofDoubles('product', (values) => values.reduce((a, b) => a * b)),
  ofDoubles('sem', (values) => Math.sqrt(moment(values, 2)) / Math.sqrt(values.length)),
  ofDoubles('skewness', skewness, 2),
  ofDoubles('kurtosis', kurtosis, 2),
  ofPairs('corr', ({ x, y, both }) => both / (Math.sqrt(x) * Math.sqrt(y))),
  ofPairs('regr_slope', ({ x, both }) => both / x),
  ofPairs('regr_intercept', ({ x, both, meanX, meanY }) =>
    x === 0 ? null : meanY - (both / x) * meanX,
  ),
  ofPairs('regr_r2', determination),
  ofPairs('regr_avgx', ({ meanX }) => meanX),
  ofPairs('regr_avgy', ({ meanY }) => meanY),
];

function ofAnyType(
  name: string,
  count: number,
  make: (params: SqlType[]) => AggregateFunction | undefined,
): Maker {
  return [name, (types) => (types.length === count ? make(types.map(orText)) : undefined)];
}

function equalValues(values: readonly Value[], { hashKey }: SqlType): Value[][] {
  return [...groupBy(values, (value) => hashKey?.(value) ?? value).values()];
}

const mode = ofAnyType('mode', 1, ([type]) => {
  const commonest = (values: Value[]): Value =>
    equalValues(values, type).reduce((best, each) => (each.length > best.length ? each : best))[0];
  return aggregate('mode', [type], type, gathering(commonest), { dependsOnOrder: true });
});

const entropy = ofAnyType('entropy', 1, ([type]) => {
  const bits = (values: Value[]): number =>
    sum(
      equalValues(values, type).map(
        ({ length }) => (length / values.length) * Math.log2(values.length / length),
      ),
    );
  return aggregate('entropy', [type], DOUBLE, gathering(bits, 0), { fewestValues: 0 });
});

/** A negative fraction counts from the greatest value. */
function ranked(values: readonly Value[], type: SqlType, fraction: Value): [Value[], number] {
  if (fraction === null || !(Math.abs(fraction as number) <= 1)) {
    fail('A quantile must be between -1 and 1.');
  }
  const sorted = values.toSorted(type.compare);
  return [(fraction as number) < 0 ? sorted.reverse() : sorted, Math.abs(fraction as number)];
}

function discrete(values: readonly Value[], type: SqlType, given: Value): Value {
  const [sorted, fraction] = ranked(values, type, given);
  const { length } = sorted;
  return sorted[Math.max(1, length - Math.floor(length - length * fraction)) - 1];
}

/** Between two decimals it stays at their scale, and drops what is left of the step. */
function continuous(values: readonly Value[], type: SqlType, given: Value): Value {
  const [sorted, fraction] = ranked(values, type, given);
  const place = (sorted.length - 1) * fraction;
  const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  const part = place % 1;
  if (part === 0) return low;
  if (!(low instanceof Numeric && high instanceof Numeric)) {
    return (low as number) * (1 - part) + (high as number) * part;
  }
  const scale = Math.max(low.scale, high.scale);
  const units = roundHalfAway(high.minus(low).value.toNumber() * 10 ** scale);
  return low.plus(NUMERIC.parse(`${Math.trunc(units * part)}e-${scale}`));
}

function quantile(name: string, pick: typeof discrete, fixed?: number): Maker {
  return ofAnyType(name, fixed ? 1 : 2, ([given]) => {
    if (pick === continuous && !isNumber(given)) return undefined;
    const type = pick === continuous && given !== NUMERIC ? DOUBLE : given;
    const start = gathering((values, [fraction]) => pick(values, type, fixed ?? fraction));
    return aggregate(name, fixed ? [type] : [type, DOUBLE], type, start, { canFail: !fixed });
  });
}

const joining: OverloadMaker<AggregateFunction> = (types) => {
  const [type, ...rest] = types.map(orText);
  const write = textOf(type);
  if (!write || rest.length > 1 || !rest.every(isText)) return undefined;
  const start = gathering<Value, string | null>((values, [separator]) =>
    joinTexts(values.map(write), separator ?? ','),
  );
  return aggregate('string_agg', [type, ...rest], TEXT, start, { dependsOnOrder: true });
};

export const AGGREGATE_MAKERS: readonly Maker[] = [
  ['string_agg', joining],
  ofAnyType('first', 1, ([type]) => valueOfRow('first', type, 'first')),
  ofAnyType('last', 1, ([type]) => valueOfRow('last', type, 'last')),
  mode,
  entropy,
  quantile('median', continuous, 0.5),
  quantile('quantile_cont', continuous),
  quantile('quantile_disc', discrete),
  quantile('quantile', discrete),
  picking('arg_max_null', 1, true),
  picking('arg_min_null', -1, true),
];
