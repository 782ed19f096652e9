import fc from 'fast-check';
import { findCast } from '../types/casts.ts';
import { orSqlError, SqlError } from '../base/error.ts';
import { functionNames, isAggregateName } from '../functions/index.ts';
import type { AggregateFunction, ScalarFunction } from '../functions/signature.ts';
import type { SqlType, Value } from '../types/type.ts';

/** A value as the text that a type reads it from. */
export interface Sample {
  readonly type: SqlType;
  readonly text: string | null;
}

const words = (text: string): string[] => text.trim().split(/\s+/);
const phrases = (text: string): string[] => text.trim().split(/\s*\|\s*/);

const INTEGERS = words('0 1 -1 2 -2 3 5 7 10 12 -13 31 64 233 2024 46341 2147483647 -2147483648');
const DECIMALS = words(`
  0 0.00 1 -1 1.0 1.50 0.5 -0.5 2.5 -2.5 0.1 0.95 1.000001 2 3 -7 10 9999.9999 10000 -0.00012 1e-20
  123456789.987654321 2147483647.5 1e15 1e23 9223372036854775807.5 NaN Infinity -Infinity
`);
const TEXTS = [
  ..."| |  a b |x\ny| 12 |it's|hello wORLD|a,b,,c|,|\uffff".split('|'),
  ...words(`
    a b ab abc abcabc ABC é😀a 😀 Éßİ ΟΔΟΣ % _ a% %b% _b_ %_c \\ a\\% 1 -5 1.5 1e3 0x1F 1_000 t no
    ^a c$ [a-c]+ (a)(b) \\w+ \\d . b* a|b (ab)+ [^[:alpha:]] x{2} \\1-\\& g i ( [
    year month day hour minute second milliseconds week quarter decade century millennium epoch
    dow isodow doy isoyear YYYY-MM-DD HH24:MI:SS.US FMMonth,FMDD"th" Dy/mon/yy/HH/am Day.Q.IW.DDD
  `),
];

export const EDGE_TEXTS: Record<SqlType, readonly string[]> = {
  boolean: ['t', 'f'],
  integer: INTEGERS,
  bigint: [
    ...INTEGERS,
    ...words(`
      3037000500 9007199254740991 9007199254740992 -9007199254740993 9223372036854775807
      -9223372036854775808
    `),
  ],
  numeric: DECIMALS,
  'double precision': [...DECIMALS, ...words('-0 1e308 -1e308 1e-308 5e-324 0.30000000000000004')],
  text: TEXTS,
  unknown: [...words('1 2.5 a t 2024-02-29 year'), '1 day'],
  date: phrases(`
    2024-02-29 | 2023-01-31 | 1970-01-01 | 1969-12-31 | 2000-01-01 | 2021-01-03 | 0099-03-01 |
    9999-12-31 | 20240301 | Jan 8, 1999 | 1/2/2003 | 8-March-2001 | 2024/1/5
  `),
  timestamp: phrases(`
    2024-02-29 12:34:56.789 | 2023-01-31 | 1969-12-31 23:59:59.999999 | 2000-12-31 24:00 |
    1999-01-08T04:05:06.5Z | 1600-03-01 01:02:03.000004 | 9999-12-31 11:59 pm | 2020-06-15 08:00+02
  `),
  interval: phrases(`
    0 | 1 day | 24 hours | 1 mon | -1 mon 3 days | 1 year 2 months -3 days 04:05:06.7 | 1.5 weeks |
    -00:00:01.5 | 2.7 years | 1.25 months | 100:30 | 3 4:05:06 | 1-2 | 2 hours ago | P1Y2M3DT4H5.5S |
    -14 months | 1000 years | 90 min | 10.1 mon
  `),
};

export const TYPES = Object.keys(EDGE_TEXTS) as SqlType[];

export function sampleOf(type: SqlType): fc.Arbitrary<Sample> {
  const text = fc.option(fc.constantFrom(...EDGE_TEXTS[type]), { freq: 12 });
  return text.map((chosen) => ({ type, text: chosen }));
}

/** Reads a sample, and converts it as passing it to a parameter of type `to` would. */
export function valueOf({ type, text }: Sample, to = type): Value {
  if (text === null) return null;
  const read = findCast('unknown', { type }, 'implicit');
  const convert = findCast(type, { type: to }, 'implicit');
  if (read === undefined || convert === undefined) throw new Error(`No cast of ${type} to ${to}`);
  return convert.run(read.run(text));
}

export function callScalar(overload: ScalarFunction, args: readonly Value[]): Value {
  return overload.nulls.startsWith('strict') && args.includes(null) ? null : overload.run(...args);
}

export function callAggregate(overload: AggregateFunction, rows: readonly Value[][]): Value {
  const accumulator = overload.start();
  for (const [value, second = null] of rows) if (value !== null) accumulator.add(value, second);
  return accumulator.result();
}

function typeLists(length: number, types: readonly SqlType[]): SqlType[][] {
  if (length === 0) return [[]];
  return typeLists(length - 1, types).flatMap((list) => types.map((type) => [...list, type]));
}

const ARGUMENT_TYPES: SqlType[][] = [
  ...[0, 1, 2].flatMap((length) => typeLists(length, TYPES)),
  ...[3, 4].flatMap((length) => typeLists(length, ['text', 'integer'])),
  [...Array<SqlType>(5).fill('integer'), 'double precision'],
];

export const SCALAR_NAMES = [
  ...words('+ - * / % ^ || & | # << >> ~ ~* !~ !~*'),
  ...functionNames().filter((name) => !isAggregateName(name)),
];

export const AGGREGATE_NAMES = functionNames().filter(isAggregateName);

/** Each list of argument types that a function takes, with the overload that it gets. */
export function acceptedCalls<T extends ScalarFunction | AggregateFunction>(
  name: string,
  resolve: (name: string, types: readonly SqlType[]) => T | undefined,
): { types: SqlType[]; overload: T }[] {
  return ARGUMENT_TYPES.flatMap((types) => {
    const overload = orSqlError(() => resolve(name, types));
    return overload === undefined || overload instanceof SqlError ? [] : [{ types, overload }];
  });
}
