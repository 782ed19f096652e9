/** SQLite's sums, which take text too, and `group_concat`. */
import { outOfRange } from '../../base/failures.ts';
import { aggregate } from '../../functions/aggregates.ts';
import { orText, type OverloadMaker } from '../../functions/define.ts';
import type { Accumulator, AggregateFunction } from '../../functions/signature.ts';
import { BIGINT, DOUBLE, TEXT } from '../../types/index.ts';
import { isInt64, isWholeNumber } from '../../types/integer.ts';
import { checkTextLength } from '../../types/text.ts';
import type { SqlType, Value } from '../../types/type.ts';
import {
  asReal,
  asText,
  NUMBER,
  numberIfWritten,
  readerOf,
  writerOf,
  type Stored,
} from './values.ts';

type Maker = [string, OverloadMaker<AggregateFunction>];

/** Integers are added exactly, and reals with the error of each addition kept beside them. */
class Sum {
  count = 0;
  private whole = 0n;
  private hasReals = false;
  private reals = 0;
  private error = 0;

  add(value: Stored): void {
    this.count++;
    const number = numberIfWritten(value);
    if (typeof number === 'bigint') {
      this.whole += number;
      return;
    }
    const [before, term] = [this.reals, asReal(number)];
    this.hasReals = true;
    this.reals += term;
    this.error +=
      Math.abs(before) > Math.abs(term) ? before - this.reals + term : term - this.reals + before;
  }

  get real(): number {
    return Number(this.whole) + this.reals + (Number.isFinite(this.error) ? this.error : 0);
  }

  get value(): Stored {
    if (this.hasReals) return this.real;
    return isInt64(this.whole) ? this.whole : outOfRange('integer');
  }
}

function summing(
  name: string,
  returning: (param: SqlType) => SqlType,
  finish: (sum: Sum) => Stored | null,
  traits?: Parameters<typeof aggregate>[4],
): Maker {
  const make: Maker[1] = (types) => {
    const param = types.length === 1 ? orText(types[0]) : undefined;
    const read = param && readerOf(param);
    if (!read) return undefined;
    const write = writerOf(returning(param));
    const start = (): Accumulator => {
      const sum = new Sum();
      return {
        add: (value) => sum.add(read(value)),
        result() {
          const result = finish(sum);
          return result === null ? null : write(result);
        },
      };
    };
    return aggregate(name, [param], returning(param), start, traits);
  };
  return [name, make];
}

function sumType(param: SqlType): SqlType {
  if (isWholeNumber(param)) return BIGINT;
  return param === DOUBLE ? DOUBLE : NUMBER;
}

/** A NULL separator is an empty one. */
function joining(name: string): Maker {
  const make: Maker[1] = (types) => {
    const params = types.map(orText);
    const readers = params.flatMap((type) => readerOf(type) ?? []);
    if (readers.length < params.length || params.length > 2) return undefined;
    const textAt = (at: number, value: Value): string =>
      value === null ? '' : asText(readers[at](value));
    const start = (): Accumulator => {
      let joined: string | null = null;
      return {
        add(value, separator) {
          const before =
            joined === null ? '' : joined + (params.length > 1 ? textAt(1, separator) : ',');
          joined = before + textAt(0, value);
          checkTextLength(joined.length);
        },
        result: () => joined,
      };
    };
    return aggregate(name, params, TEXT, start, { dependsOnOrder: true });
  };
  return [name, make];
}

export const AGGREGATES: readonly Maker[] = [
  summing('sum', sumType, (sum) => (sum.count > 0 ? sum.value : null), { canFail: true }),
  summing(
    'avg',
    () => DOUBLE,
    (sum) => (sum.count > 0 ? sum.real / sum.count : null),
  ),
  summing(
    'total',
    () => DOUBLE,
    (sum) => sum.real,
    { fewestValues: 0 },
  ),
  joining('group_concat'),
  joining('string_agg'),
];
