import { divisionByZero, outOfRange, refuse } from '../base/failures.ts';
import {
  addMonths,
  calendarDay,
  checkDate,
  daysInMonth,
  MICROS_PER_DAY,
  MICROS_PER_SECOND,
  momentOf,
  timestampOf,
} from './calendar.ts';
import { roundHalfToEven } from './double.ts';
import { isInt32, type Int64 } from './integer.ts';

export const DAYS_PER_MONTH = 30;
export const SECONDS_PER_DAY = MICROS_PER_DAY / MICROS_PER_SECOND;

const toMillionths = (value: number): number => roundHalfToEven(value * 1e6) / 1e6;

/** Months, days and time stay apart, since how long a month is depends on where it is added. */
export class Interval {
  readonly months: number;
  readonly days: number;
  readonly micros: number;

  constructor(months: number, days: number, micros: number) {
    if (!isInt32(months) || !isInt32(days) || !(Math.abs(micros) < 2 ** 63)) outOfRange('interval');
    if (!Number.isSafeInteger(micros)) {
      refuse('The interval is out of range: more than 2.5 million hours are not supported.');
    }
    // Adding 0 turns -0 into 0.
    this.months = months + 0;
    this.days = days + 0;
    this.micros = micros + 0;
  }

  plus(other: Interval): Interval {
    const { months, days, micros } = other;
    return new Interval(this.months + months, this.days + days, this.micros + micros);
  }

  negated(): Interval {
    return new Interval(-this.months, -this.days, -this.micros);
  }

  times(factor: number): Interval {
    if (Math.abs(factor) === Infinity) refuse('An infinite interval is not supported.');
    return this.scaled((part) => part * factor);
  }

  dividedBy(divisor: number): Interval {
    if (divisor === 0) divisionByZero();
    return this.scaled((part) => part / divisor);
  }

  /** The length in microseconds with 30 days to a month, by which intervals are compared. */
  length(): bigint {
    const days = BigInt(this.months * DAYS_PER_MONTH + this.days);
    return days * BigInt(MICROS_PER_DAY) + BigInt(this.micros);
  }

  /** A fraction of a month spills into days, and a fraction of a day into time. */
  private scaled(scale: (part: number) => number): Interval {
    const months = scale(this.months);
    const days = scale(this.days);
    const spiltDays = toMillionths((months % 1) * DAYS_PER_MONTH);
    const spiltSeconds = toMillionths(
      ((days % 1) + spiltDays - Math.trunc(spiltDays)) * SECONDS_PER_DAY,
    );
    return new Interval(
      Math.trunc(months),
      Math.trunc(days) + Math.trunc(spiltDays) + Math.trunc(spiltSeconds / SECONDS_PER_DAY),
      roundHalfToEven(scale(this.micros) + (spiltSeconds % SECONDS_PER_DAY) * MICROS_PER_SECOND),
    );
  }
}

export function addInterval(timestamp: Int64, { months, days, micros }: Interval): Int64 {
  const { date, time } = momentOf(timestamp);
  return timestampOf(checkDate(addMonths(date, months) + days), time + micros);
}

/** Whole days and the time that is left, both with the sign of `micros`. */
export function daysAndTime(micros: bigint): Interval {
  const day = BigInt(MICROS_PER_DAY);
  return new Interval(0, Number(micros / day), Number(micros % day));
}

/** The difference field by field, borrowing the days of the earlier timestamp's month. */
export function age(later: Int64, earlier: Int64): Interval {
  if (later < earlier) return age(earlier, later).negated();
  const [end, start] = [momentOf(later), momentOf(earlier)];
  const [to, from] = [calendarDay(end.date), calendarDay(start.date)];
  let months = (to.year - from.year) * 12 + to.month - from.month;
  let days = to.day - from.day;
  let micros = end.time - start.time;
  if (micros < 0) {
    micros += MICROS_PER_DAY;
    days--;
  }
  if (days < 0) {
    days += daysInMonth(from.year, from.month);
    months--;
  }
  return new Interval(months, days, micros);
}
