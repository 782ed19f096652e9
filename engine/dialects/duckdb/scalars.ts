/** The operators and functions in which DuckDB departs from PostgreSQL. */
import { refuse } from '../../base/failures.ts';
import {
  lastOptional,
  partial,
  partialOrNull,
  total,
  type OverloadMaker,
} from '../../functions/define.ts';
import { chooseScalar } from '../../functions/index.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { commonType } from '../../types/casts.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  REAL,
  TEXT,
  TIMESTAMP,
} from '../../types/index.ts';
import { divideInt64, int32, int64, remainderInt64, type Int64 } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import { countCharacters, sliceCharacters } from '../../types/text.ts';
import type { Value } from '../../types/type.ts';
import { concatenation, isNumber } from '../define.ts';
import { textOf } from './text.ts';
import { roundHalfAway } from './types.ts';

const DOUBLES = [DOUBLE, DOUBLE] as const;
const TEXTS = [TEXT, TEXT] as const;

/** Floats follow IEEE 754 and never fail. With `always`, other numbers become doubles first. */
function ofFloats(
  name: string,
  run: (a: number, b: number) => number,
  always = false,
): [string, OverloadMaker] {
  const make: OverloadMaker = (types) => {
    const type = types.length === 2 ? commonType(types) : undefined;
    if (type === REAL) return total(name, [REAL, REAL], REAL, (a, b) => Math.fround(run(a, b)));
    const isDouble = type === DOUBLE || (always && type && isNumber(type));
    return isDouble ? total(name, DOUBLES, DOUBLE, run) : undefined;
  };
  return [name, make];
}

function remainders(name: string): ScalarFunction[] {
  return [
    partialOrNull(name, [INTEGER, INTEGER], INTEGER, (a, b) => (b === 0 ? null : (a % b) | 0)),
    partialOrNull(name, [BIGINT, BIGINT], BIGINT, (a, b) =>
      b === 0 ? null : remainderInt64(a, b),
    ),
    partialOrNull(name, [NUMERIC, NUMERIC], NUMERIC, (a, b) =>
      b.value.isZero() ? null : a.remainder(b),
    ),
  ];
}

/** `//` drops the fraction only between integers. */
const FLOOR_DIVISIONS = [
  partialOrNull('//', [INTEGER, INTEGER], INTEGER, (a, b) =>
    b === 0 ? null : int32(Math.trunc(a / b)),
  ),
  partialOrNull('//', [BIGINT, BIGINT], BIGINT, (a, b) => (b === 0 ? null : divideInt64(a, b))),
  partialOrNull('//', DOUBLES, DOUBLE, (a, b) => (b === 0 ? null : a / b)),
  partialOrNull('//', [NUMERIC, NUMERIC], DOUBLE, (a, b) => {
    if (a.scale + b.scale === 0) {
      refuse("DuckDB's // on a HUGEINT or a whole DECIMAL is not supported.");
    }
    return b.value.isZero() ? null : a.value.toNumber() / b.value.toNumber();
  }),
];

function roundDouble(value: number, places = 0): number {
  const factor = 10 ** Math.abs(places);
  const rounded =
    places < 0 ? roundHalfAway(value / factor) * factor : roundHalfAway(value * factor) / factor;
  return Number.isFinite(rounded) ? rounded : value;
}

function roundWhole(value: Int64, places = 0): Int64 {
  if (places >= 0) return value;
  return int64(BigInt(Numeric.rounded(Numeric.of(value).value, places).value.toFixed(0)));
}

const ROUNDINGS = [
  total('round', [DOUBLE, INTEGER], DOUBLE, roundDouble),
  total('round', [REAL, INTEGER], REAL, (x, places) => Math.fround(roundDouble(x, places))),
  partial('round', [INTEGER, INTEGER], INTEGER, (x, places) =>
    int32(Number(roundWhole(x, places))),
  ),
  partial('round', [BIGINT, INTEGER], BIGINT, roundWhole),
  partial('round', [NUMERIC, INTEGER], NUMERIC, (x, places = 0) =>
    Numeric.rounded(x.value, Math.min(places, x.scale)),
  ),
].flatMap(lastOptional);

/** A negative start counts from the end, and a negative length reaches back from the start. */
function substring(text: string, start: Int64, length: Int64 = Infinity): string {
  const from = start < 0 ? countCharacters(text) + Number(start) : Number(start) - 1;
  // There DuckDB's answer depends on whether it knows the text to be ASCII.
  if (start < 0 && from < 0 && length !== Infinity) {
    refuse("DuckDB's substring from before the start of a text is not supported.");
  }
  const to = from + Number(length);
  return sliceCharacters(text, Math.min(from, to), Math.max(from, to));
}

function splitPart(text: string, separator: string, field: number): string {
  const fields = separator === '' ? Array.from(text) : text.split(separator);
  return field === 0 ? '' : (fields.at(field > 0 ? field - 1 : field) ?? '');
}

/** Patterns are read as PostgreSQL reads them, which agrees with RE2 on what both accept. */
function matching(
  name: string,
  anchored: (pattern: string) => string,
  wanted = true,
): [string, OverloadMaker] {
  const make: OverloadMaker = (types) => {
    const match = chooseScalar('~', types);
    if (match?.returns !== BOOLEAN) return undefined;
    return partial(name, TEXTS, BOOLEAN, (text, pattern) => {
      if (/\\[bB]/.test(pattern)) refuse("\\b in one of DuckDB's patterns is not supported.");
      return match.run(text, anchored(pattern)) === wanted;
    });
  };
  return [name, make];
}

const wholly = (pattern: string): string => `^(?:${pattern})$`;

/** Every part of a moment but its epoch is a whole number. */
function wholePart(name: string): [string, OverloadMaker] {
  const make: OverloadMaker = (types) => {
    const source = types[1] === DATE ? TIMESTAMP : types[1];
    const extract = types.length === 2 ? chooseScalar('extract', [types[0], source]) : undefined;
    if (!extract) return undefined;
    const run = (part: Value, value: Value): Value => {
      if (/^(?:epoch|julian)$/i.test(part as string)) {
        refuse(`DuckDB's ${part as string} is not supported.`);
      }
      return (extract.run(part, value) as Numeric).value.trunc().toNumber() + 0;
    };
    return { ...extract, name, returns: BIGINT, run };
  };
  return [name, make];
}

/** A date is cut as a timestamp, and not as one with a time zone. */
const truncateMoment: OverloadMaker = (types) =>
  types[1] === DATE || types[1] === TIMESTAMP
    ? chooseScalar('date_trunc', [TEXT, TIMESTAMP])
    : undefined;

export const SCALARS: readonly ScalarFunction[] = [
  ...remainders('%'),
  ...remainders('mod'),
  ...FLOOR_DIVISIONS,
  ...ROUNDINGS,
  ...['^', 'pow', 'power'].map((name) =>
    total(name, DOUBLES, DOUBLE, (base, exponent) => (base === 1 ? 1 : base ** exponent)),
  ),
  total('trunc', [INTEGER], INTEGER, (x) => x),
  total('trunc', [BIGINT], BIGINT, (x) => x),
  total('sign', [DOUBLE], INTEGER, (x) => Math.sign(x) || 0),
  total('sign', [NUMERIC], INTEGER, (x) => x.compare(Numeric.of(0))),
  total('signbit', [DOUBLE], BOOLEAN, (x) => x < 0 || Object.is(x, -0)),
  total('isnan', [DOUBLE], BOOLEAN, Number.isNaN),
  total('isinf', [DOUBLE], BOOLEAN, (x) => Math.abs(x) === Infinity),
  total('isfinite', [DOUBLE], BOOLEAN, Number.isFinite),
  ...['substr', 'substring'].flatMap((name) =>
    lastOptional(partial(name, [TEXT, BIGINT, BIGINT], TEXT, substring)),
  ),
  total('split_part', [...TEXTS, INTEGER], TEXT, splitPart),
];

export const SCALAR_MAKERS: readonly [string, OverloadMaker][] = [
  ['truncate moment', truncateMoment],
  ofFloats('+', (a, b) => a + b),
  ofFloats('-', (a, b) => a - b),
  ofFloats('*', (a, b) => a * b),
  ofFloats('/', (a, b) => a / b, true),
  ofFloats('%', (a, b) => a % b),
  ofFloats('mod', (a, b) => a % b),
  concatenation('||', 'strict', textOf),
  concatenation('concat', 'never', textOf),
  concatenation('concat_ws', 'first', textOf),
  matching('~', wholly),
  matching('!~', wholly, false),
  matching('regexp_full_match', wholly),
  matching('regexp_matches', (pattern) => pattern),
  ...['extract', 'date_part', 'datepart'].map(wholePart),
];
