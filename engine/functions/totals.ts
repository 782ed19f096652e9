/** The accumulators of counts and exact sums, which most queries use and so are made cheap. */
import type { Int64 } from '../types/integer.ts';
import { isShort, Numeric, SHORT_DIGITS } from '../types/numeric.ts';
import type { Value } from '../types/type.ts';
import type { Accumulator, Accumulators } from './signature.ts';

type Finish = (sum: Int64, count: number) => Value;

class Counts implements Accumulators {
  private readonly counts: number[] = [];

  addGroup(): void {
    this.counts.push(0);
  }

  add(group: number): void {
    this.counts[group]++;
  }

  result(group: number): number {
    return this.counts[group];
  }
}

export class Count implements Accumulator {
  private count = 0;

  add(): void {
    this.count++;
  }

  merge(later: this): void {
    this.count += later.count;
  }

  result(): number {
    return this.count;
  }

  forGroups(): Accumulators {
    return new Counts();
  }
}

export class CountTrue implements Accumulator {
  private count = 0;

  add(value: boolean): void {
    if (value) this.count++;
  }

  merge(later: this): void {
    this.count += later.count;
  }

  result(): number {
    return this.count;
  }
}

/** Nothing, where a double might not hold it exactly. */
function safeSum(sum: number, value: Int64): number | undefined {
  return typeof value === 'number' && Number.isSafeInteger(sum + value) ? sum + value : undefined;
}

function finished(finish: Finish, count: number, small: number, large?: bigint): Value {
  return count === 0 ? null : finish(large ? large + BigInt(small) : small, count);
}

class WholeSums implements Accumulators {
  private readonly counts: number[] = [];
  private readonly smalls: number[] = [];
  private readonly larges = new Map<number, bigint>();
  private readonly finish: Finish;

  constructor(finish: Finish) {
    this.finish = finish;
  }

  addGroup(): void {
    this.counts.push(0);
    this.smalls.push(0);
  }

  add(group: number, value: Int64): void {
    const { smalls, larges } = this;
    this.counts[group]++;
    const sum = safeSum(smalls[group], value);
    if (sum === undefined) larges.set(group, (larges.get(group) ?? 0n) + BigInt(value));
    else smalls[group] = sum;
  }

  result(group: number): Value {
    const large = this.larges.size > 0 ? this.larges.get(group) : undefined;
    return finished(this.finish, this.counts[group], this.smalls[group], large);
  }
}

/** Adds plain numbers, and turns to a bigint only for what would not be safe. */
export class WholeSum implements Accumulator {
  private count = 0;
  private small = 0;
  private large = 0n;
  private readonly finish: Finish;

  constructor(finish: Finish) {
    this.finish = finish;
  }

  add(value: Int64): void {
    this.count++;
    this.increase(value);
  }

  merge(later: this): void {
    this.count += later.count;
    this.large += later.large;
    this.increase(later.small);
  }

  result(): Value {
    return finished(this.finish, this.count, this.small, this.large);
  }

  forGroups(): Accumulators {
    return new WholeSums(this.finish);
  }

  private increase(value: Int64): void {
    const sum = safeSum(this.small, value);
    if (sum === undefined) this.large += BigInt(value);
    else this.small = sum;
  }
}

/** Adds short values of one scale as plain numbers, and makes a Numeric only of what is left. */
export class NumericSum implements Accumulator {
  private count = 0;
  private units = 0;
  private scale = 0;
  private rest = Numeric.of(0);
  private readonly finish: (sum: Numeric, count: number) => Value;

  constructor(finish: (sum: Numeric, count: number) => Value) {
    this.finish = finish;
  }

  add(value: Numeric): void {
    this.count++;
    const units = this.units + value.unitsAt(this.scale);
    if (isShort(units)) {
      this.units = units;
      return;
    }
    this.rest = this.total().plus(value);
    this.units = 0;
    this.scale = Math.min(this.rest.scale, SHORT_DIGITS);
  }

  merge(later: this): void {
    this.add(later.total());
    this.count += later.count - 1;
  }

  result(): Value {
    return this.count === 0 ? null : this.finish(this.total(), this.count);
  }

  private total(): Numeric {
    return this.rest.plus(Numeric.short(this.units, this.scale));
  }
}
