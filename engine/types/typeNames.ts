/** The type that a name means. */
import { SqlError } from '../base/error.ts';
import { quoted } from '../base/failures.ts';
import { didYouMean } from '../base/nearName.ts';
import type { Remark } from '../base/notes.ts';
import { arrayOf } from './array.ts';
import { fixedChar } from './char.ts';
import { inlineEnum } from './enum.ts';
import {
  BIGINT,
  BOOLEAN,
  CHAR,
  DATE,
  DOUBLE,
  INTEGER,
  INTERVAL,
  NUMERIC,
  REAL,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from './index.ts';
import { boundedInteger } from './integer.ts';
import { boundedNumeric, MOST_PRECISION } from './numeric.ts';
import { opaqueType, rowType } from './opaque.ts';
import { rareType } from './rare.ts';
import { isVarchar, varchar, asciiCased } from './text.ts';
import { roundedTime } from './time.ts';
import { roundedTimestamp } from './timestamp.ts';
import type { SqlType } from './type.ts';

/** A type as it was written, as in `numeric(5, 2)[]`. */
export interface WrittenType {
  /** It may be several words, as in `double precision` and `int unsigned`. */
  readonly name: string;
  readonly args: readonly number[];
  readonly dimensions?: number;
  readonly labels?: readonly string[];
  readonly isAsciiCased?: boolean;
}

export interface TypeReading {
  readonly declared: SqlType;
  readonly note?: Remark;
  /** For a name that no engine we know has. It is opaque, and this is the error if it is a slip. */
  readonly slip?: SqlError;
}

const MOST_LENGTH = 10_485_760;
const SECOND_PLACES = 6;
const REAL_BITS = 24;

/** Spellings, the type that they are read as, and how that reading departs from their own. */
type Spelling = readonly [names: string, declared: SqlType, how?: string];

function bounded(names: string, min: number, max: number, how?: string): Spelling {
  return [names, boundedInteger(names.split(', ')[0], min, max), how];
}

const SPELLINGS: readonly Spelling[] = [
  ['boolean, bool', BOOLEAN],
  bounded('bit', 0, 1, 'is read as an integer that is 0 or 1, as in SQL Server'),
  ['integer, int, int4, int32, mediumint, serial, serial4', INTEGER],
  bounded('smallint, int2, int16, short, smallserial, serial2', -(2 ** 15), 2 ** 15 - 1),
  // Signed in MySQL and unsigned in SQL Server.
  bounded('tinyint, int1, byte, byteint', -128, 255),
  ['bigint, int8, int64, long, bigserial, serial8, signed, signed int, signed integer', BIGINT],
  bounded('tinyint unsigned, utinyint, uint8', 0, 2 ** 8 - 1),
  bounded('smallint unsigned, usmallint, uint16', 0, 2 ** 16 - 1),
  bounded('mediumint unsigned', 0, 2 ** 24 - 1),
  bounded('int unsigned, integer unsigned, uinteger, uint32', 0, 2 ** 32 - 1),
  bounded(
    'bigint unsigned, ubigint, uint64, unsigned, unsigned int, unsigned integer',
    0,
    Infinity,
    'is read as a bigint that is not negative, so it ends at 9223372036854775807',
  ),
  [
    'hugeint, uhugeint, largeint, int128, uint128, int256, uint256',
    boundedNumeric(78, 0),
    'is read as numeric, so dividing it keeps the fraction',
  ],
  ['numeric, decimal, dec, number, bignumeric, bigdecimal, decimalv3', NUMERIC],
  ['money, smallmoney', boundedNumeric(19, 4), 'is read as numeric(19, 4), as in SQL Server'],
  ['double precision, double, float, float8, float64', DOUBLE],
  ['real, float4, float32', REAL],
  ['text, string, tinytext, mediumtext, longtext, ntext, clob, utf8, largeutf8, utf8view', TEXT],
  ['name', TEXT, 'is read as text, so it is not cut to 63 bytes'],
  [
    'varchar, character varying, char varying, nchar varying, nvarchar, varchar2, nvarchar2',
    varchar(),
  ],
  ['char, character, nchar', fixedChar(1)],
  ['bpchar, fixedstring', CHAR],
  ['date, date32, datev2', DATE],
  ['time, time without time zone', TIME],
  [
    'timestamp, timestamp without time zone, timestamp_ntz, datetime, datetime2, datetime64, ' +
      'datetimev2, smalldatetime',
    TIMESTAMP,
  ],
  [
    'timestamptz, timestamp with time zone, timestamp with local time zone, timestamp_tz, ' +
      'timestamp_ltz, datetimeoffset',
    TIMESTAMPTZ,
  ],
  ['interval', INTERVAL],
  ['uniqueidentifier', TEXT, 'is read as text, so it is compared as written'],
];

const TYPES = new Map(
  SPELLINGS.flatMap(([names, declared, how]) =>
    names.split(', ').map((name) => [name, { declared, how }] as const),
  ),
);

/** Real types that we do not model, which are therefore no slips. */
const UNMODELLED = new Set(
  (
    'array binary blob box bytes cidr circle citext daterange enum geography geometry hstore image ' +
    'inet int4range int8range line list longblob lseg ltree macaddr macaddr8 map mediumblob numrange ' +
    'object oid path point polygon record regclass regconfig regproc regtype row set struct ' +
    'timetz tinyblob tsquery tsrange tstzrange tsvector tuple varbinary varbit variant vector xid xml year'
  ).split(' '),
);

function checkBound(what: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new SqlError('bind', `The ${what} must be between ${min} and ${max}.`);
}

/** Arguments that bound nothing, such as the display width in `int(11)`, are dropped. */
function withArguments(type: SqlType, [size, scale = 0]: readonly number[]): SqlType {
  switch (type.base) {
    case NUMERIC:
      return boundedNumeric(
        checkBound('precision of numeric', size, 1, MOST_PRECISION),
        checkBound('scale of numeric', scale, -MOST_PRECISION, MOST_PRECISION),
      );
    case TEXT:
      return varchar(checkBound('length of a text type', size, 1, 2 ** 31 - 1));
    case CHAR:
      return fixedChar(checkBound('length of char', size, 1, MOST_LENGTH));
    case TIME:
      return size < SECOND_PLACES ? roundedTime(size) : type;
    case TIMESTAMP:
    case TIMESTAMPTZ:
      return size < SECOND_PLACES ? roundedTimestamp(type, size) : type;
    case INTERVAL:
      return size < SECOND_PLACES ? opaqueType(`interval(${size})`) : type;
    default:
      return type;
  }
}

function readUnmodelled(name: string): TypeReading {
  const [firstWord] = name.toLowerCase().split(/[ (<]/);
  if (UNMODELLED.has(firstWord) || TYPES.has(firstWord)) return { declared: opaqueType(name) };
  const declared = rowType(name);
  const hint = didYouMean(name, [...TYPES.keys(), 'uuid', 'bytea', 'json', 'jsonb']);
  if (hint === '') return { declared };
  return {
    declared,
    slip: new SqlError('bind', `The type ${quoted(name)} does not exist.${hint}`),
  };
}

function readElement({ name, args, labels }: WrittenType): TypeReading {
  if (labels) return { declared: inlineEnum(labels), note: ['inline-enum'] };
  const spelling = name.toLowerCase().replace(/^national /, '');
  if (spelling === 'bit' && args[0] > 1) return { declared: opaqueType(`bit(${args[0]})`) };
  const isReal = spelling === 'float' && args[0] <= REAL_BITS && args.length === 1;
  const known = TYPES.get(isReal ? 'real' : spelling);
  if (known === undefined) {
    const rare = rareType(spelling);
    return rare ? { declared: rare } : readUnmodelled(name);
  }
  const declared = args.length > 0 ? withArguments(known.declared, args) : known.declared;
  return known.how ? { declared, note: ['type-varies', spelling, known.how] } : { declared };
}

/** For a name that our own code gives. */
export function typeNamed(name: string): SqlType {
  return readElement({ name, args: [] }).declared;
}

/** `own` is the type of that name that the setup has declared, if there is one. */
export function resolveTypeName(written: WrittenType, own?: SqlType): TypeReading {
  const reading = own ? { declared: own } : readElement(written);
  let declared = written.isAsciiCased ? asciiCased(reading.declared) : reading.declared;
  for (let i = 0; i < (written.dimensions ?? 0); i++) declared = arrayOf(declared);
  return { ...reading, declared };
}

const FULL_NAMES = new Map<SqlType, string>([
  [CHAR, 'character'],
  [TIME, 'time without time zone'],
  [TIMESTAMP, 'timestamp without time zone'],
  [TIMESTAMPTZ, 'timestamp with time zone'],
]);

/** As `pg_typeof` gives it: spelt out, and without lengths or precisions. */
export function fullTypeName(type: SqlType): string {
  if (type.domain || type.range) return type.name;
  if (type.element) return `${fullTypeName(type.element)}[]`;
  return isVarchar(type) ? 'character varying' : (FULL_NAMES.get(type.base) ?? type.base.name);
}
