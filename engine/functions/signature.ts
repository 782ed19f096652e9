import type { SqlErrorKind } from '../base/error.ts';
import type { SqlType, Value } from '../types/type.ts';

/**
 * - `strict`: NULL exactly when an argument is NULL. `run` is never given a NULL.
 * - `strict-or-null`: as `strict`, and may also be NULL for other arguments.
 * - `first`: NULL exactly when the first argument is (`concat_ws`).
 * - `first-or-null`: NULL when the first argument is, and maybe otherwise (`nullif`).
 * - `all`: NULL exactly when every argument is (`greatest`).
 * - `never`: never NULL (`concat`).
 * - `any-of`, `all-of`: a value compared with an array's items. NULL for a NULL array. For a NULL
 *   value, NULL or else what an empty array gives.
 * - `maybe`: nothing is known.
 */
export type NullBehaviour =
  | 'strict'
  | 'strict-or-null'
  | 'first'
  | 'first-or-null'
  | 'all'
  | 'never'
  | 'any-of'
  | 'all-of'
  | 'maybe';

/** Why something cannot run. It is planned like anything else, and refuses when it is evaluated. */
export interface Opacity {
  readonly kind: SqlErrorKind;
  readonly message: string;
  /** Even a run that never asks for its value could be wrong, so none starts. */
  readonly stopsEveryRun?: boolean;
  /** It cannot run only because another opaque value is among its arguments. */
  readonly isConsequence?: boolean;
  /** Of a name that we do not know at all. */
  readonly mayAggregate?: boolean;
  /** The plan does not hold all that was written, so like calls may mean unlike things. */
  readonly isAbridged?: boolean;
  /** The names of the columns of each whole row that it is given, which `to_jsonb` shows. */
  readonly fieldNames?: readonly (readonly string[])[];
  /** Of a function of chance: tells this call from the others. */
  readonly occurrence?: number;
  /** The name of the parameter, where all that is lacking is its value. */
  readonly parameter?: string;
}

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
  /** Its result rests on which characters are letters, and on their cases. */
  readonly readsLetters?: boolean;
  readonly run: (...args: Value[]) => Value;
  /** The steps that `run` may take beyond making its result, which are charged beforehand. */
  readonly work?: (...args: Value[]) => number;
  readonly opaque?: Opacity;
  /** It does not mean what the catalogue's entry of its name means. */
  readonly isVariant?: boolean;
  /** Its SQL, where that is not a plain call. A `postfix` operand gets any parentheses it needs. */
  readonly spell?: (operand: (index: number, place?: 'postfix') => string, count: number) => string;
}

export interface Accumulator {
  /** Rows whose first argument is NULL are skipped before they get here, unless `keepsNulls`. */
  add(value: Value, second: Value): void;
  /** May be asked between additions, as a running window does. */
  result(): Value;
  /**
   * Takes in another's values, as if they were added now. Absent where the grouping of additions
   * shows in the result, as in a sum of floats.
   */
  merge?(later: this): void;
  /** The same for many groups, where that needs no object for each. */
  forGroups?(): Accumulators;
}

/** An accumulator for each group. Groups are numbered from 0 as they are added. */
export interface Accumulators {
  addGroup(): void;
  add(group: number, value: Value, second: Value): void;
  result(group: number): Value;
}

/** One overload of an aggregate. `count(*)` is `count` with no parameters. */
export interface AggregateFunction {
  readonly name: string;
  readonly params: readonly SqlType[];
  readonly returns: SqlType;
  /**
   * 0: never NULL (count). 1: NULL exactly when given no values (sum).
   * 2: NULL when given none, and maybe also when given some (stddev, corr).
   * Infinity: nothing is known, not even that it is NULL when given none.
   */
  readonly fewestValues: number;
  readonly canFail: boolean;
  readonly dependsOnOrder: boolean;
  readonly ignoresDuplicates: boolean;
  /** It is given NULLs as values, as `array_agg` is. */
  readonly keepsNulls?: boolean;
  /** One row with no NULL argument is enough for a value, whatever `fewestValues` allows. */
  readonly picksRow?: boolean;
  /** It gives its first argument, NULL or not, from the first row in this order of its second. */
  readonly firstBy?: Readonly<{ descending: boolean; nulls: 'first' | 'last' | 'skipped' }>;
  readonly opaque?: Opacity;
  /** It does not mean what the catalogue's entry of its name means. */
  readonly isVariant?: boolean;
  readonly start: () => Accumulator;
}

/** A function that gives rows. */
export interface TableFunction {
  readonly name: string;
  readonly params: readonly SqlType[];
  readonly opaque?: Opacity;
  readonly rows: (...args: Value[]) => readonly (readonly Value[])[];
}

/** Rows are numbered from 0 in the partition's order. */
export interface Partition {
  readonly size: number;
  /** Each row's group of peers, and where each group starts. The last start is `size`. */
  readonly groupOf: readonly number[];
  readonly groupStarts: readonly number[];
  /** The first ORDER BY value. */
  sortValue(row: number): Value;
}

/** A first row, and the first row after it. It is empty unless `start < end`. */
export type Stretch = readonly [start: number, end: number];

/** Each row's frame, in order: one stretch, or the same few for every row where EXCLUDE cuts it. */
export type Frames = (row: number) => readonly Stretch[];

export interface WindowRows {
  readonly partition: Partition;
  readonly frames: Frames;
  /** Each argument's value in each row. */
  readonly args: readonly (readonly Value[])[];
  readonly ignoreNulls: boolean;
}

export interface WindowFunction {
  readonly name: string;
  /** What decides its value. Only `peers` is the same in every order of ties. */
  readonly reads: 'peers' | 'position' | 'neighbour' | 'frame edge' | 'frame row';
  /** A `count` must be positive, and an `offset` is any whole number. */
  readonly takes: readonly ('value' | 'count' | 'offset')[];
  /** How many of the last arguments may be left out. */
  readonly optional?: number;
  /** Absent where it gives back a `value`. */
  readonly returns?: SqlType;
  /** Its value for each row of one partition, which is asked for in order. */
  readonly start: (rows: WindowRows) => (row: number) => Value;
}
