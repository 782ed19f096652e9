import type { SqlType, Value } from '../types/type.ts';

/**
 * - `strict`: NULL exactly when an argument is NULL. `run` is never given a NULL.
 * - `strict-or-null`: as `strict`, and may also be NULL for other arguments.
 * - `first`: NULL exactly when the first argument is (`concat_ws`).
 * - `first-or-null`: NULL when the first argument is, and maybe otherwise (`nullif`).
 * - `all`: NULL exactly when every argument is (`greatest`).
 * - `never`: never NULL (`concat`).
 */
export type NullBehaviour =
  'strict' | 'strict-or-null' | 'first' | 'first-or-null' | 'all' | 'never';

/** One overload of a function or operator. An operator's name is its symbol. */
export interface ScalarFunction {
  readonly name: string;
  /** One type for each argument of the call that was resolved, also where it is variadic. */
  readonly params: readonly SqlType[];
  readonly returns: SqlType;
  readonly nulls: NullBehaviour;
  /** Completes "because ...", for what stands in for a default, a trigger or a constraint. */
  readonly nullReason?: string;
  /** Whether any arguments make `run` throw, overflow included, but not the text length limit. */
  readonly canFail: boolean;
  /** Whether it cannot fail after all, given the arguments that are constants: `a / 2`. */
  readonly isSafeWith?: (constants: readonly (Value | undefined)[]) => boolean;
  readonly run: (...args: Value[]) => Value;
}

export interface Accumulator {
  /** Rows whose first argument is NULL are skipped before they get here. */
  add(value: Value, second: Value): void;
  /** May be asked between additions, as a running window does. */
  result(): Value;
}

/** One overload of an aggregate. `count(*)` is `count` with no parameters. */
export interface AggregateFunction {
  readonly name: string;
  readonly params: readonly SqlType[];
  readonly returns: SqlType;
  /**
   * 0: never NULL (count). 1: NULL exactly when given no values (sum).
   * 2: NULL when given none, and maybe also when given some (stddev, corr).
   */
  readonly fewestValues: number;
  readonly canFail: boolean;
  readonly dependsOnOrder: boolean;
  readonly ignoresDuplicates: boolean;
  readonly start: () => Accumulator;
}
