/** What a type is. Each is one object, so `===` compares types. */
import type { ArrayValue } from './array.ts';
import type { Interval } from './intervalValue.ts';
import type { Line } from './line.ts';
import type { Numeric } from './numeric.ts';

/**
 * Integers, floats, times and dates (days from 1970) are numbers. Bigints and timestamps
 * (microseconds from 1970) are numbers while safe and bigints only beyond that, so `===` is
 * equality for them. A uuid, a bytea, JSON and an enum's label are held as their text.
 */
export type Value = null | boolean | number | bigint | string | Numeric | Interval | ArrayValue;

/** NULL is UNKNOWN. */
export type Truth = boolean | null;

/** A value as PostgreSQL prints it. */
export type Cell = string | null;

/** How a result shows the values of a type. Nothing, where that is the type's own format. */
export type ResultText = (
  type: SqlType,
  declared?: SqlType,
) => ((value: Value) => string) | undefined;

/** How freely a cast is applied: by itself, when storing into a column, or only when asked. */
export type CastContext = 'implicit' | 'assignment' | 'explicit';

export interface Cast {
  readonly canFail: boolean;
  /** Never given a NULL, and never gives one. */
  readonly run: (value: Value) => Value;
}

/** A cast, with the freest context in which it applies. */
export type Conversion = readonly [CastContext, Cast];

/** Types of one category can mostly be compared with each other. */
export type Category =
  | 'boolean'
  | 'number'
  | 'text'
  | 'moment'
  | 'time'
  | 'interval'
  | 'uuid'
  | 'bytes'
  | 'json'
  | 'enum'
  | 'array'
  | 'mixed'
  | 'opaque';

/** What SQLite converts a value to before comparing it. `open` is one that we cannot tell. */
export type Affinity = 'numeric' | 'text' | 'blob' | 'open';

interface Modifiers {
  readonly precision?: number;
  readonly scale?: number;
  readonly length?: number;
  readonly range?: readonly [min: number, max: number];
  /** Of text under COLLATE "C", for which only ASCII has letters and cases. */
  readonly isAsciiCased?: boolean;
  /** Of a SQLite column or CAST. What is computed from it has none. */
  readonly affinity?: Affinity;
  /** Of a domain: the type that it narrows, and whether it forbids NULL. */
  readonly domain?: Readonly<{ over: SqlType; notNull: boolean }>;
  /** Brings a value of the base type within the modifiers, or fails. */
  readonly fit?: (context: CastContext) => Cast;
}

/** `Held` is how its values are held. No method is ever given a NULL. */
export interface SqlType<Held extends Value = Value> extends Modifiers {
  /** As SQL spells it, modifiers included. */
  readonly name: string;
  /** The type without its modifiers, which is what expressions compute in. */
  readonly base: SqlType;
  readonly category: Category;
  /** Its values are kept as they were written, and can only be moved and tested for NULL. */
  readonly isOpaque?: boolean;
  /** Of an opaque type that may be composite, whose values are NULL to IS NULL if their fields are. */
  readonly mayBeRow?: boolean;
  /** False where equal values can be told apart: 1.0 and 1.00, 0 and -0, 1 day and 24 hours. */
  readonly equalMeansIdentical: boolean;
  /** Of a binary float: the digits that it is sure to hold. Its sums depend on their order. */
  readonly floatDigits?: number;
  /** Of an enum, in order. */
  readonly labels?: readonly string[];
  /** Of an array. */
  readonly element?: SqlType;
  /** Of a type whose values lie at a distance from each other. */
  readonly line?: Line<Held>;
  /** Texts of the values at which a query is most likely to go wrong. */
  readonly oddSamples: readonly string[];
  /** The text of its plainest values, from rank 0 on. A type with few values starts over. */
  sample(this: void, rank: number): string;
  parse(this: void, text: string): Held;
  format(this: void, value: Held): string;
  /** Its SQL, where the values of one type are not all written alike. */
  literal?(this: void, value: Held): string;
  compare(this: void, a: Held, b: Held): number;
  /**
   * Gives equal values the same Map key. Absent where the value itself will do: a Map, like SQL,
   * takes NaN as equal to itself and -0 as equal to 0.
   */
  hashKey?(this: void, value: Held): string | number | bigint | boolean;
  /** A cast that only this type knows of, which keeps a rare type out of the table of casts. */
  conversionTo?(this: void, target: SqlType): Conversion | undefined;
}

type Definition<Held extends Value> = Omit<SqlType<Held>, 'base' | 'equalMeansIdentical'> &
  Partial<Pick<SqlType, 'equalMeansIdentical'>>;

export function defineType<Held extends Value>(definition: Definition<Held>): SqlType<Held> {
  const type: SqlType<Held> = {
    equalMeansIdentical: definition.hashKey === undefined,
    ...definition,
    get base() {
      return type;
    },
  };
  return type;
}

const variants = new WeakMap<SqlType, Map<string, SqlType>>();

/** The one type of that name among those that are made from `origin`. */
export function interned(origin: SqlType, name: string, make: () => SqlType): SqlType {
  const known = variants.get(origin) ?? new Map<string, SqlType>();
  variants.set(origin, known);
  const type = known.get(name) ?? make();
  known.set(name, type);
  return type;
}

export function withModifiers(base: SqlType, name: string, modifiers: Modifiers): SqlType {
  return interned(base, name, () => ({ ...base, name, ...modifiers }));
}

/** A cast that has a result for every value. */
export function safeCast<From extends Value>(run: (value: From) => Value): Cast {
  return { canFail: false, run: run as Cast['run'] };
}

export function riskyCast<From extends Value>(run: (value: From) => Value): Cast {
  return { ...safeCast(run), canFail: true };
}

export const IDENTITY = safeCast((value: Value) => value);

export function chained(first: Cast, second: Cast | undefined): Cast {
  if (second === undefined) return first;
  return {
    canFail: first.canFail || second.canFail,
    run: (value) => second.run(first.run(value)),
  };
}
