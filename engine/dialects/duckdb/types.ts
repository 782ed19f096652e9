/** DuckDB's type names, casts and coercions. */
import { invalidInput } from '../../base/failures.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { TypeName } from '../../sql/syntax.ts';
import { commonType, findCast } from '../../types/casts.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  REAL,
  TEXT,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { boundedInteger, isWholeNumber } from '../../types/integer.ts';
import { parseNumber } from '../../types/literals.ts';
import { boundedNumeric, Numeric } from '../../types/numeric.ts';
import { opaqueType } from '../../types/opaque.ts';
import { trimInput } from '../../types/text.ts';
import { defineType, IDENTITY, type SqlType, type Value } from '../../types/type.ts';
import { isNumber, isText, ownCast } from '../define.ts';
import type { DialectCast, TypeRules } from '../dialect.ts';
import { NO_DIALECT } from '../postgres.ts';
import { resultText, textOf } from './text.ts';

/** A length is accepted and ignored. */
const TEXT_NAMES = wordSet('varchar char character bpchar nchar nvarchar');
const FALLIBLE = { canFail: true };

/** Of a column that a subquery fills with a bare NULL. It can still become any type. */
const NULL_TYPE = defineType<string>({
  name: 'null',
  category: 'mixed',
  parse: (text) => invalidInput('null', text),
  format: String,
  compare: TEXT.compare,
  sample: String,
  oddSamples: [],
  conversionTo: () => ['implicit', IDENTITY],
});

function named({ name, args }: TypeName): SqlType | undefined {
  if (TEXT_NAMES.has(name) || name === 'character varying') return TEXT;
  if (name === 'tinyint' || name === 'int1') return boundedInteger('tinyint', -128, 127);
  if (name === 'signed') return INTEGER;
  if (name === 'bit') return opaqueType('bit');
  if (args.length > 0) return undefined;
  if (name === 'float') return REAL;
  return ['decimal', 'numeric', 'dec'].includes(name) ? boundedNumeric(18, 3) : undefined;
}

export function roundHalfAway(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

function parseBoolean(text: string): boolean {
  if (/^(?:t|true|y|yes|1)$/i.test(text)) return true;
  return /^(?:f|false|n|no|0)$/i.test(text) ? false : invalidInput('boolean', text);
}

/** By way of a numeric, as PostgreSQL casts one. */
function throughNumeric(from: SqlType, to: SqlType, read: (value: Value) => Numeric): DialectCast {
  const onward = findCast(NUMERIC, to.base, 'explicit');
  return onward && ownCast(from, to, (value) => onward.run(read(value)), FALLIBLE);
}

function readDecimal(text: string, to: SqlType): Numeric {
  return /\d/.test(text) ? NUMERIC.parse(trimInput(text)) : invalidInput(to.name, text);
}

function fromText(to: SqlType): DialectCast {
  if (to.base === BOOLEAN) return ownCast(TEXT, BOOLEAN, parseBoolean, FALLIBLE);
  if (isWholeNumber(to) || to.base === NUMERIC) {
    return throughNumeric(TEXT, to, (text) => readDecimal(text as string, to));
  }
  return ['array', 'json', 'bytes'].includes(to.category) ? undefined : 'shared';
}

function cast(from: SqlType, to: SqlType): DialectCast {
  if (from === NULL_TYPE) return 'shared';
  if (isText(from)) return isText(to) ? 'shared' : fromText(to);
  if (isText(to)) {
    const write = textOf(from);
    const isOwn = from.floatDigits !== undefined || from === INTERVAL;
    return write && (isOwn ? ownCast(from, TEXT, write) : 'shared');
  }
  if (from === BOOLEAN && isNumber(to) && to.base !== INTEGER) {
    return throughNumeric(from, to, (value) => Numeric.of(Number(value)));
  }
  if (isNumber(from) && to.base === BOOLEAN) {
    const zero = from.parse('0');
    return ownCast(from, BOOLEAN, (value) => from.compare(value, zero) !== 0);
  }
  if (from.floatDigits && to.base === NUMERIC) {
    const scale = to.scale ?? 0;
    const scaled = (value: Value): number => roundHalfAway((value as number) * 10 ** scale);
    return throughNumeric(from, to, (value) =>
      readDecimal(`${BigInt(finite(scaled(value)))}e-${scale}`, to),
    );
  }
  return 'shared';
}

function finite(value: number): number {
  return Number.isFinite(value) ? value : invalidInput('numeric', String(value));
}

/** Among numbers a boolean is one too. The sides of a UNION can always meet as text. */
const common: TypeRules['common'] = (given, place) => {
  if (given.every((type) => type === NULL_TYPE)) return NULL_TYPE;
  const types = given.filter((type) => type !== NULL_TYPE);
  const hasNumber = types.some(isNumber);
  const found = commonType(types.map((type) => (hasNumber && type === BOOLEAN ? INTEGER : type)));
  return found ?? (place === 'set operation' && types.includes(TEXT) ? TEXT : undefined);
};

/** Text is cast to the type of the other side, except that an enum is compared as text. */
const compared: TypeRules['compared'] = (left, right) => {
  const types = [left.type.base, right.type.base];
  const other = types.find((type) => !isText(type) && type !== NULL_TYPE);
  if (!other || !types.includes(TEXT)) return common(types, 'expression');
  return other.labels ? TEXT : other;
};

export const TYPES: TypeRules = {
  ...NO_DIALECT.types,
  named,
  sharesScale: true,
  bareNull: NULL_TYPE,
  number: (text) => (/e/i.test(text) ? { type: DOUBLE, value: Number(text) } : parseNumber(text)),
  common,
  compared,
  cast,
  standIns(type) {
    if (type === NULL_TYPE) return [INTEGER, TEXT, DOUBLE];
    if (type === BIGINT) return [DOUBLE, INTEGER];
    return isNumber(type) || type === UNKNOWN_TYPE ? [DOUBLE] : [];
  },
  resultText,
};
