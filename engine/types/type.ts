import type { Interval } from './interval.ts';
import type { Numeric } from './numeric.ts';

/** `unknown` is the type of a bare NULL or string literal until its context gives it one. */
export type SqlType =
  | 'boolean'
  | 'integer'
  | 'bigint'
  | 'numeric'
  | 'double precision'
  | 'text'
  | 'date'
  | 'timestamp'
  | 'interval'
  | 'unknown';

/** A type as a column or a CAST declares it, with the bounds that values are fitted to. */
export interface DeclaredType {
  readonly type: SqlType;
  readonly precision?: number;
  readonly scale?: number;
  readonly length?: number;
  readonly range?: readonly [min: number, max: number];
  /** `char(n)`, whose trailing spaces do not count. */
  readonly padded?: boolean;
  /** `timestamptz`, whose input is moved to UTC. */
  readonly zoned?: boolean;
}

/**
 * Integers, doubles and dates (days from 1970) are numbers. Bigints and timestamps (microseconds
 * from 1970) are numbers while safe and bigints only beyond that, so `===` is equality for them.
 */
export type Value = null | boolean | number | bigint | string | Numeric | Interval;

/** NULL is UNKNOWN. */
export type Truth = boolean | null;

/** A value as PostgreSQL prints it. */
export type Cell = string | null;

/** How freely a cast is applied: by itself, when storing into a column, or only when asked. */
export type CastContext = 'implicit' | 'assignment' | 'explicit';

export interface Cast {
  readonly canFail: boolean;
  /** Never given a NULL, and never gives one. */
  readonly run: (value: Value) => Value;
}
