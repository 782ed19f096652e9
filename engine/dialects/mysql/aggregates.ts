/** The aggregates that MySQL has otherwise than PostgreSQL. */
import { aggregate } from '../../functions/aggregates.ts';
import { orText, type OverloadMaker } from '../../functions/define.ts';
import { chooseAggregate } from '../../functions/index.ts';
import type { Accumulator, AggregateFunction } from '../../functions/signature.ts';
import { BIGINT, DOUBLE, NUMERIC, TEXT } from '../../types/index.ts';
import { isWholeNumber, type Int64 } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import type { Value } from '../../types/type.ts';
import { CASELESS_TEXT } from './collation.ts';
import { asShown, isExact, unroundedQuotient } from './numbers.ts';
import { textOf, unsigned } from './values.ts';

type Entry = readonly [string, OverloadMaker<AggregateFunction>];

/** The default of `group_concat_max_len`. */
const MOST_JOINED_BYTES = 1024;

function mean(name: string, finish: (mean: Numeric) => Numeric): Entry {
  const start = (): Accumulator => {
    let sum = Numeric.of(0);
    let count = 0;
    return {
      add(value: Numeric): void {
        sum = sum.plus(value);
        count++;
      },
      result: () => (count === 0 ? null : finish(unroundedQuotient(sum, Numeric.of(count)))),
    };
  };
  const make: Entry[1] = (types) => {
    if (types.length !== 1) return undefined;
    return isExact(types[0])
      ? aggregate(name, [NUMERIC], NUMERIC, start)
      : chooseAggregate('avg', [DOUBLE]);
  };
  return [name, make];
}

const groupConcat: Entry[1] = ([type, ...rest]) => {
  const write = type && rest.length === 1 ? textOf(orText(type)) : undefined;
  if (!write) return undefined;
  const start = (): Accumulator => {
    let text: string | null = null;
    return {
      add(value: Value, separator: string): void {
        if (text === null) text = write(value);
        else if (text.length < MOST_JOINED_BYTES) text += separator + write(value);
      },
      result() {
        if (text === null || text.length * 3 <= MOST_JOINED_BYTES) return text;
        return text.slice(
          0,
          new TextEncoder().encodeInto(text, new Uint8Array(MOST_JOINED_BYTES)).read,
        );
      },
    };
  };
  return aggregate('group_concat', [orText(type), TEXT], TEXT, start, { dependsOnOrder: true });
};

/** Of no rows these give what changes no bit, and never NULL. */
function bitwise(name: string, empty: bigint, combine: (a: bigint, b: bigint) => bigint): Entry {
  const start = (): Accumulator => {
    let bits = empty;
    return {
      add(value: Int64): void {
        bits = combine(bits, BigInt(value));
      },
      result: () => unsigned(bits),
    };
  };
  const fn = aggregate(name, [BIGINT], NUMERIC, start, { fewestValues: 0 });
  return [name, (types) => (types.length === 1 && isWholeNumber(types[0]) ? fn : undefined)];
}

/** All are worked out in doubles, and the short names are those of the whole population. */
const SPREADS = Object.entries({
  std: 'stddev_pop',
  stddev: 'stddev_pop',
  stddev_pop: 'stddev_pop',
  stddev_samp: 'stddev_samp',
  variance: 'var_pop',
  var_pop: 'var_pop',
  var_samp: 'var_samp',
}).map(([name, meant]): Entry => [
  name,
  (types) => (types.length === 1 ? chooseAggregate(meant, [DOUBLE]) : undefined),
]);

/** An ENUM sorts by the places of its labels, but its extremes are those of their text. */
const extremeLabel = (name: string): Entry => [
  name,
  (types) => (types.at(0)?.labels ? chooseAggregate(name, [CASELESS_TEXT]) : undefined),
];

export const AGGREGATES: readonly Entry[] = [
  mean('avg', asShown),
  mean('unrounded avg', (unrounded) => unrounded),
  ['group_concat', groupConcat],
  bitwise('bit_and', -1n, (a, b) => a & b),
  bitwise('bit_or', 0n, (a, b) => a | b),
  bitwise('bit_xor', 0n, (a, b) => a ^ b),
  ...SPREADS,
  extremeLabel('min'),
  extremeLabel('max'),
];
