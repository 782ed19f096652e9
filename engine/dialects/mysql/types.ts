/** MySQL's type names, and the types in which its values meet. */
import { outOfRange } from '../../base/failures.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { TypeName } from '../../sql/syntax.ts';
import { dateOf, timestampOf } from '../../types/calendar.ts';
import { commonType } from '../../types/casts.ts';
import { inlineEnum } from '../../types/enum.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  REAL,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { boundedInteger, type Int64 } from '../../types/integer.ts';
import { parseNumber } from '../../types/literals.ts';
import { boundedNumeric } from '../../types/numeric.ts';
import { opaqueType } from '../../types/opaque.ts';
import { roundedTime } from '../../types/time.ts';
import { roundedTimestamp } from '../../types/timestamp.ts';
import { chained, interned, riskyCast, type SqlType } from '../../types/type.ts';
import { isNumber, isText } from '../define.ts';
import type { TypeRules } from '../dialect.ts';
import { cast, isMoment, isTemporal, UNSIGNED, VALID_DATE, VALID_DATETIME } from './casts.ts';
import {
  BYTES,
  CASED_TEXT,
  CASELESS_TEXT,
  caselessChar,
  caselessVarchar,
  collationOf,
} from './collation.ts';
import { textOf } from './values.ts';

const TEXT_NAMES = wordSet('text tinytext mediumtext longtext varchar nvarchar');
const CHAR_NAMES = wordSet('char character nchar');
const DECIMAL_NAMES = wordSet('decimal numeric dec fixed');
const MOST_DECIMAL_DIGITS = 65;
const MOST_SECOND_PLACES = 6;

/** MySQL stores no NaN, no infinity and no -0, so the search must not offer them. */
function finite(type: SqlType): SqlType {
  const oddSamples = type.oddSamples.filter((text) => !/^(?:NaN|-?Infinity|-0)$/.test(text));
  return interned(type, 'finite', () => ({ ...type, oddSamples }));
}

const END_OF_TIMESTAMPS = 2 ** 31 * 1_000_000;

/** Unlike a DATETIME, a TIMESTAMP counts seconds from 1970 in 31 bits. */
function unixTimestamp(places: number): SqlType {
  const rounded = roundedTimestamp(TIMESTAMP, places);
  const inRange = riskyCast((moment: Int64) =>
    moment >= 1_000_000 && moment < END_OF_TIMESTAMPS ? moment : outOfRange('timestamp'),
  );
  return interned(rounded, 'from 1970', () => ({
    ...rounded,
    fit: (context) => chained(inRange, rounded.fit?.(context)),
    sample: (rank) => TIMESTAMP.format(timestampOf(dateOf(2000, 1, 1) + rank, 0)),
  }));
}

const PLAIN_TYPES = new Map<string, SqlType>([
  ...['boolean', 'bool', 'tinyint'].map(
    (name) => [name, boundedInteger('tinyint', -128, 127)] as const,
  ),
  ['mediumint', boundedInteger('mediumint', -(2 ** 23), 2 ** 23 - 1)],
  ['bit', opaqueType('bit')],
  ['valid date', VALID_DATE],
  ['valid datetime', VALID_DATETIME],
]);

function floating(name: string, args: readonly number[]): SqlType {
  // With a scale, a float is rounded when it is stored and padded when it is shown.
  if (args.length > 1) return opaqueType(`${name}(${args.join(', ')})`);
  return finite(name === 'float' && (args.at(0) ?? 0) <= 24 ? REAL : DOUBLE);
}

/** Nothing, where text is compared without case. For a column, older collations pass with a note. */
function collated(collation: string, place: 'column' | 'cast'): SqlType | undefined {
  if (collation === 'binary' || collation === 'utf8mb4_0900_bin') return BYTES;
  if (collation.endsWith('_bin')) return CASED_TEXT;
  const isCaseless =
    collation === 'utf8mb4_0900_ai_ci' || (place === 'column' && /(?<!_as)_ci$/.test(collation));
  return isCaseless ? undefined : opaqueType(`text collate ${collation}`);
}

const named: TypeRules['named'] = ({ name, args, labels, collation }: TypeName, place) => {
  const size = args.at(0);
  const isTextual = TEXT_NAMES.has(name) || CHAR_NAMES.has(name);
  const special = collation && isTextual && collated(collation.toLowerCase(), place);
  if (special) return special;
  if (name === 'binary' && place === 'cast' && size === undefined) return BYTES;
  if (labels) return inlineEnum(labels);
  if (CHAR_NAMES.has(name) && place === 'column') return caselessChar(size ?? 1);
  if (isTextual) {
    return size === undefined || name === 'text' ? CASELESS_TEXT : caselessVarchar(size);
  }
  if (name.startsWith('unsigned') && place === 'cast') return UNSIGNED;
  if (['float', 'real', 'double', 'double precision'].includes(name)) return floating(name, args);
  if (DECIMAL_NAMES.has(name) && (size ?? 0) <= MOST_DECIMAL_DIGITS) {
    return finite(boundedNumeric(size || 10, args.at(1) ?? 0));
  }
  const places = Math.min(size ?? 0, MOST_SECOND_PLACES);
  if (name === 'datetime') return roundedTimestamp(TIMESTAMP, places);
  if (name === 'timestamp' && place === 'column') return unixTimestamp(places);
  return name === 'time' ? roundedTime(places) : PLAIN_TYPES.get(name);
};

const known = (types: readonly SqlType[]): SqlType[] =>
  types.filter((type) => type !== UNKNOWN_TYPE);

/** Values that have nothing else in common meet as text. */
function common(types: readonly SqlType[]): SqlType | undefined {
  const isMixedFloat = types.includes(REAL) && known(types).some((type) => type !== REAL);
  const found = commonType(types);
  if (found && !isText(found) && !found.labels) return isMixedFloat ? DOUBLE : found;
  return types.includes(TIME) && types.some(isMoment) ? undefined : collationOf(types);
}

/** Text beside a number is compared as a double, and beside a date as a moment. */
const compared: TypeRules['compared'] = (left, right) => {
  const sides = [left, right];
  const types = known(sides.map(({ type }) => type.base));
  const temporal = types.find(isTemporal);
  if (types.every(isNumber) || types.every(isTemporal)) return common(types);
  if (!temporal) return types.some(isNumber) ? DOUBLE : collationOf(types);
  if (!types.some(isNumber)) return temporal === TIME ? TIME : TIMESTAMP;
  // A constant is read as the column's kind of value. Otherwise the moment becomes a number.
  const isConstant = sides.some(({ type, origin }) => isNumber(type) && origin === 'constant');
  return isConstant && temporal !== DATE ? temporal : NUMERIC;
};

export const TYPES: TypeRules = {
  named,
  number: (text) => (/e/i.test(text) ? { type: DOUBLE, value: Number(text) } : parseNumber(text)),
  string: CASELESS_TEXT,
  heldAs: new Map<SqlType, SqlType>([
    [BOOLEAN, INTEGER],
    [TEXT, CASELESS_TEXT],
    [TIMESTAMPTZ, TIMESTAMP],
    [UNSIGNED, NUMERIC],
  ]),
  common,
  compared,
  cast,
  standIns(type) {
    if (isTemporal(type)) return [type === DATE ? BIGINT : NUMERIC];
    return isText(type) || type === REAL || type.labels ? [DOUBLE] : [];
  },
  sharesScale: true,
  resultText: (type, declared) => textOf(declared ?? type),
};
