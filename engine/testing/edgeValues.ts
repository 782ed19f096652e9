import fc from 'fast-check';
import { orSqlError, SqlError } from '../base/error.ts';
import { functionNames, isAggregateName } from '../functions/index.ts';
import type { AggregateFunction, ScalarFunction } from '../functions/signature.ts';
import { arrayOf } from '../types/array.ts';
import { findCast } from '../types/casts.ts';
import { DATE, DOUBLE, INTEGER, TEXT, TIMESTAMP, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import { typeNamed } from '../types/typeNames.ts';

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

const JSONS = phrases(String.raw`
  null | true | false | 1 | 1.0 | -1.50e1 | 12345678901234567890.5 | "a" | "é\n\u0041\"" | [] | {} |
  [null] | [1, "a",[2 ,3]] | {"a":null} | {"b": 1, "a" : {"b":[1,2]}} | {"ab":"x","b":2,"b":3.0}
`);

const EDGES: Record<string, readonly string[]> = {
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
  real: [...DECIMALS, ...words('-0 3e38 1e-44 16777217 123456.7 1234567 0.00001 33554450')],
  bpchar: ['', 'a', 'a  ', ' a', 'ab ', 'é😀 ', '12 ', 'a%'],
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
  timestamptz: phrases(`
    2024-02-29 12:34:56.789+02 | 2023-01-31 | 1969-12-31 23:59:59.999999-08:30 | 2024-03-01+05 |
    1999-01-08T04:05:06.5Z | 2000-12-31 24:00 UTC
  `),
  time: phrases(`
    00:00 | 4:05 pm | 12:34:56.789 | 23:59:59.999999 | 24:00 | 10:00+02 | 2024-02-29 01:02:03
  `),
  uuid: words(`
    a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 {A0EEBC999C0B4EF8BB6D6BB9BD380A12}
    0000-0000-0000-0000-0000-0000-0000-0001
  `),
  bytea: ['', 'a', 'é', '\\x', '\\x00', '\\xDE ad', '\\\\b\\001', '\\x6162'],
  json: JSONS,
  jsonb: JSONS,
  'integer[]': ['{}', '{1}', '{NULL}', '{1, 2}', '{1,null,3}', ' { "2" , 1 } '],
  'text[]': ['{}', '{a}', '{NULL,"NULL"}', '{a b ,"",\\,}', '{"a\\"b","{",é}', '{a,0}', '{1}'],
  interval: phrases(`
    0 | 1 day | 24 hours | 1 mon | -1 mon 3 days | 1 year 2 months -3 days 04:05:06.7 | 1.5 weeks |
    -00:00:01.5 | 2.7 years | 1.25 months | 100:30 | 3 4:05:06 | 1-2 | 2 hours ago | P1Y2M3DT4H5.5S |
    -14 months | 1000 years | 90 min | 10.1 mon
  `),
};

function typeCalled(name: string): SqlType {
  if (name === 'unknown') return UNKNOWN_TYPE;
  return name.endsWith('[]') ? arrayOf(typeNamed(name.slice(0, -2))) : typeNamed(name);
}

export const TYPES = Object.keys(EDGES).map(typeCalled);

export function edgeTexts({ base }: SqlType): readonly string[] {
  return EDGES[base.name] ?? base.oddSamples;
}

export function sampleOf(type: SqlType): fc.Arbitrary<Sample> {
  const text = fc.option(fc.constantFrom(...edgeTexts(type)), { freq: 12 });
  return text.map((chosen) => ({ type, text: chosen }));
}

/** Reads a sample, and converts it as passing it to a parameter of type `to` would. */
export function valueOf({ type, text }: Sample, to = type): Value {
  if (text === null) return null;
  const read = findCast(UNKNOWN_TYPE, type, 'implicit');
  const convert = findCast(type, to, 'implicit');
  if (read === undefined || convert === undefined) {
    throw new Error(`No cast of ${type.name} to ${to.name}`);
  }
  return convert.run(read.run(text));
}

export function callScalar(overload: ScalarFunction, args: readonly Value[]): Value {
  return overload.nulls.startsWith('strict') && args.includes(null) ? null : overload.run(...args);
}

export function callAggregate(overload: AggregateFunction, rows: readonly Value[][]): Value {
  const accumulator = overload.start();
  for (const [value, second = null] of rows) {
    if (value !== null || overload.keepsNulls) accumulator.add(value, second);
  }
  return accumulator.result();
}

function typeLists(length: number, types: readonly SqlType[]): SqlType[][] {
  if (length === 0) return [[]];
  return typeLists(length - 1, types).flatMap((list) => types.map((type) => [...list, type]));
}

const ARGUMENT_TYPES: SqlType[][] = [
  ...[0, 1, 2].flatMap((length) => typeLists(length, TYPES)),
  ...[3, 4].flatMap((length) => typeLists(length, [TEXT, INTEGER])),
  [TEXT, DATE, TIMESTAMP],
  [arrayOf(TEXT), TEXT, TEXT],
  [...Array<SqlType>(5).fill(INTEGER), DOUBLE],
];

export const SCALAR_NAMES = [
  ...words('+ - * / % ^ || & | # << >> ~ ~* !~ !~* -> ->> #> #>> ? @> <@ &&'),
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
    return overload === undefined || overload instanceof SqlError || overload.opaque
      ? []
      : [{ types, overload }];
  });
}
