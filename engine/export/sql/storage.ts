/** The type that another engine keeps a column in, and the literals that fill it. */
import { ArrayValue } from '../../types/array.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  REAL,
  TEXT,
  TIMESTAMP,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { Interval } from '../../types/intervalValue.ts';
import type { SqlType, Value } from '../../types/type.ts';
import type { Dialect } from './dialect.ts';
import { mysqlText } from './mysqlLimits.ts';
import { stringIn } from './quoting.ts';
import { rarerTypeName } from './rarerTypes.ts';

type Present = NonNullable<Value>;

export interface Storage {
  readonly type: string;
  readonly literal: (value: Present) => string;
  /** What that engine cannot hold. Completes "PostgreSQL ...". */
  readonly loss?: string;
  /** Of a VARCHAR with a bound: that bound and its longest value, in characters. */
  readonly text?: Readonly<{ width: number; longest: number }>;
  /** Of a DECIMAL. */
  readonly places?: number;
}

/** A double keeps any decimal of this many digits. */
const DOUBLE_DIGITS = 15;
/** Decimals up to this wide fit in 64 bits, which leaves room to multiply them. */
const NARROW_DECIMAL = 18;
const WIDEST_DECIMAL = 38;
const MYSQL = { widestDecimal: 65, mostPlaces: 30 };

const isFiniteText = (text: string): boolean => /\d$/.test(text);
const largest = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);
const digitsOf = (text: string): number => text.replaceAll(/\D/g, '').replace(/^0+/, '').length;

function asText(type: SqlType, dialect: Dialect, name: string): Storage {
  return { type: name, literal: (value) => stringIn(type.format(value), dialect) };
}

function doubleLiteral(text: string, dialect: Dialect, type: string): string {
  // Without an exponent, most engines read a decimal first and round twice.
  if (isFiniteText(text) && text !== '-0') {
    return digitsOf(text) > DOUBLE_DIGITS && !text.includes('e') ? `${text}e0` : text;
  }
  if (dialect !== 'sqlite') return `CAST('${text}' AS ${type})`;
  // SQLite turns a real NaN into NULL. Text is at least above every number and equal to itself.
  return text === 'NaN' ? "'NaN'" : text.replace('Infinity', '9e999');
}

const DOUBLE_NAMES: Partial<Record<Dialect, string>> = {
  postgres: 'DOUBLE PRECISION',
  sqlite: 'REAL',
};

function doubles(type: SqlType, texts: readonly string[], dialect: Dialect): Storage {
  const name = DOUBLE_NAMES[dialect] ?? 'DOUBLE';
  const loses = (text: string): boolean => digitsOf(text.replace(/\.?0+$/, '')) > DOUBLE_DIGITS;
  let loss: string | undefined;
  if (type === NUMERIC && texts.some(loses)) {
    loss = 'has no exact type for these numbers, so they are rounded to doubles';
  }
  if (dialect === 'sqlite' && texts.includes('NaN')) loss = 'has no NaN, so it is kept as text';
  if (dialect === 'mysql' && !texts.every(isFiniteText)) loss = 'cannot hold NaN or Infinity';
  return {
    type: name,
    literal: (value) => doubleLiteral(type.format(value), dialect, name),
    loss,
  };
}

/** The declared bounds where the dialect allows them, and else bounds that fit the values. */
function decimalType(
  { precision = Infinity, scale = 0 }: SqlType,
  texts: readonly string[],
  dialect: Dialect,
): Pick<Storage, 'type' | 'places'> | undefined {
  if (dialect === 'postgres') {
    return { type: precision === Infinity ? 'NUMERIC' : `NUMERIC(${precision}, ${scale})` };
  }
  if (dialect === 'sqlite' || !texts.every(isFiniteText)) return undefined;
  const widest = dialect === 'mysql' ? MYSQL.widestDecimal : WIDEST_DECIMAL;
  const mostPlaces = dialect === 'mysql' ? MYSQL.mostPlaces : widest;
  if (precision <= widest && scale >= 0 && scale <= Math.min(precision, mostPlaces)) {
    return { type: `DECIMAL(${precision}, ${scale})`, places: scale };
  }
  const parts = texts.map((text) => text.split('.'));
  const places = largest(parts.map((part) => part.at(1)?.length ?? 0));
  const width = places + largest(parts.map(([whole]) => digitsOf(whole)));
  if (width > widest || places > mostPlaces) return undefined;
  const digits = width <= NARROW_DECIMAL ? NARROW_DECIMAL : widest;
  return { type: `DECIMAL(${digits}, ${places})`, places };
}

function decimals(declared: SqlType, texts: readonly string[], dialect: Dialect): Storage {
  const decimal = decimalType(declared, texts, dialect);
  if (decimal === undefined) return doubles(NUMERIC, texts, dialect);
  const readsLongOnes = dialect === 'postgres' || dialect === 'mysql';
  return {
    ...decimal,
    literal(value) {
      const text = declared.format(value);
      const isPlain = isFiniteText(text) && (readsLongOnes || text.length <= DOUBLE_DIGITS);
      return isPlain ? text : `CAST('${text}' AS ${decimal.type})`;
    },
  };
}

function inTextColumn(type: SqlType, texts: readonly string[], dialect: Dialect): Storage {
  const name = dialect === 'postgres' || dialect === 'sqlite' ? 'TEXT' : 'VARCHAR';
  return { ...asText(type, dialect, name), ...(dialect === 'mysql' && mysqlText(texts)) };
}

function moments(type: SqlType, dialect: Dialect): Storage {
  if (dialect === 'sqlite') return asText(type, dialect, 'TEXT');
  const name = type.name.toUpperCase();
  return {
    type: dialect === 'mysql' && type === TIMESTAMP ? 'DATETIME(6)' : name,
    literal(value) {
      const text = type.format(value);
      return `${name} '${dialect === 'duckdb' ? text.replace(/^(\S+)(.*) BC$/, '$1 (BC)$2') : text}'`;
    },
  };
}

/** Only PostgreSQL reads all of its own output, such as `1 mon -2 days +03:00:00`. */
function intervalInUnits({ months, days, micros }: Interval): string {
  const parts = [`${months} months`, `${days} days`, `${micros} microseconds`];
  return parts.filter((part) => !part.startsWith('0 ')).join(' ') || '0 days';
}

function intervals(texts: readonly string[], dialect: Dialect): Storage {
  if (dialect === 'sqlite' || dialect === 'mysql' || dialect === 'presto') {
    const loss = 'cannot store intervals, so they are kept as text';
    return { ...inTextColumn(INTERVAL, texts, dialect), loss };
  }
  const spell = dialect === 'postgres' ? INTERVAL.format : intervalInUnits;
  const textOf = (value: Present): string => spell(value as Interval);
  return { type: 'INTERVAL', literal: (value) => `INTERVAL '${textOf(value)}'` };
}

/** DuckDB's lists of plain values. */
function lists(element: SqlType, values: readonly Value[]): Storage | undefined {
  const itemsOf = (value: Value): readonly Value[] =>
    value instanceof ArrayValue ? value.items : [];
  const items = storageFor(element, values.flatMap(itemsOf), 'duckdb');
  if (items.loss !== undefined) return undefined;
  const itemSql = (item: Value): string => (item === null ? 'NULL' : items.literal(item));
  return {
    type: `${items.type}[]`,
    literal: (value) => `[${itemsOf(value).map(itemSql).join(', ')}]`,
  };
}

function rarer(
  declared: SqlType,
  texts: readonly string[],
  dialect: Dialect,
  ownTypes: ReadonlySet<SqlType>,
): Storage {
  const { base } = declared;
  const name = rarerTypeName(declared, dialect, ownTypes);
  if (name !== undefined) return asText(base, dialect, name);
  if (base === REAL) return doubles(base, texts, dialect);
  const loss = `is given the values of type ${base.name} as text`;
  return { ...inTextColumn(base, texts, dialect), loss };
}

/** `ownTypes` are the user's types that the engine has been told of. */
export function storageFor(
  declared: SqlType,
  values: readonly Value[],
  dialect: Dialect,
  ownTypes: ReadonlySet<SqlType> = new Set(),
): Storage {
  const type =
    declared.category === 'text' && !declared.base.equalMeansIdentical ? TEXT : declared.base;
  const texts = (): string[] =>
    values.flatMap((value) => (value === null ? [] : [type.format(value)]));
  switch (type) {
    case BOOLEAN:
      return { type: 'BOOLEAN', literal: (value) => (value === true ? 'TRUE' : 'FALSE') };
    case INTEGER:
    case BIGINT:
      return { type: type.name.toUpperCase(), literal: (value) => type.format(value) };
    case NUMERIC:
      return decimals(declared, texts(), dialect);
    case DOUBLE:
      return doubles(type, texts(), dialect);
    case DATE:
    case TIMESTAMP:
      return moments(type, dialect);
    case INTERVAL:
      return intervals(texts(), dialect);
    case TEXT:
    case UNKNOWN_TYPE:
      return inTextColumn(TEXT, texts(), dialect);
    default:
      return (
        (dialect === 'duckdb' && type.element ? lists(type.element, values) : undefined) ??
        rarer(declared, texts(), dialect, ownTypes)
      );
  }
}
