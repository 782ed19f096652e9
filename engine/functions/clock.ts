/** A scenario's one moment, and the functions that read it. */
import { SqlError, unlessFailing } from '../base/error.ts';
import { quoted } from '../base/failures.ts';
import { momentOf } from '../types/calendar.ts';
import { DATE, TIME, TIMESTAMP, TIMESTAMPTZ } from '../types/index.ts';
import type { Int64 } from '../types/integer.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { ScalarFunction } from './signature.ts';

export class Clock {
  private instant: Int64 | undefined;
  private wasRead = false;

  /** Without `now`, it stops at the real time when it is first read. */
  constructor(now?: string) {
    if (now === undefined) return;
    this.instant = unlessFailing(() => TIMESTAMPTZ.parse(now));
    if (this.instant === undefined) {
      const example = '2024-02-29 12:00:00+00';
      throw new SqlError(
        'bind',
        `The clock must be a time such as ${example}, not ${quoted(now)}.`,
      );
    }
  }

  read(): Int64 {
    this.wasRead = true;
    this.instant ??= Math.floor(Date.now() / 1000) * 1_000_000;
    return this.instant;
  }

  show(): string {
    return TIMESTAMPTZ.format(this.read());
  }

  /** What it showed, if anything has read it. */
  get reading(): string | undefined {
    return this.wasRead ? this.show() : undefined;
  }
}

interface Reading {
  readonly returns: SqlType;
  readonly of: (instant: Int64) => Value;
}

const whole = (instant: Int64): Int64 => instant;

const READINGS: readonly (readonly [names: string, reading: Reading])[] = [
  [
    'now current_timestamp transaction_timestamp statement_timestamp',
    { returns: TIMESTAMPTZ, of: whole },
  ],
  [
    'localtimestamp getdate getutcdate sysdate sysdatetime utc_timestamp current_datetime',
    { returns: TIMESTAMP, of: whole },
  ],
  ['current_date curdate today', { returns: DATE, of: (instant) => momentOf(instant).date }],
  ['localtime curtime', { returns: TIME, of: (instant) => momentOf(instant).time }],
];

export const CLOCK_READINGS: ReadonlyMap<string, Reading> = new Map(
  READINGS.flatMap(([names, reading]) => names.split(' ').map((name) => [name, reading] as const)),
);

export function clockFunction(
  name: string,
  { returns, of }: Reading,
  clock: Clock,
): ScalarFunction {
  const value = of(clock.read());
  // PostgreSQL takes no parentheses after these.
  const spell = /^(current_|local)/.test(name) ? (): string => name : undefined;
  return { name, params: [], returns, nulls: 'never', canFail: false, run: () => value, spell };
}
