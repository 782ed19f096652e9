import { SqlError } from '../base/error.ts';
import { quoted, refuse } from '../base/failures.ts';
import { didYouMean } from '../base/nearName.ts';
import type { DeclaredType } from './type.ts';

interface TypeReading {
  readonly declared: DeclaredType;
  readonly note?: string;
}

const SMALLINT_MAX = 32_767;
const MOST_PRECISION = 1_000;
const TIMESTAMP_PLACES = 6;
const REAL_BITS = 24;

const whole = (min: number, max: number): DeclaredType => ({
  type: max < 2 ** 31 ? 'integer' : 'bigint',
  range: [min, max],
});

const SINGLE_PRECISION = 'is read as double precision, so it keeps more digits than 4 bytes do';

/** Spellings, the type that they are read as, and how that reading departs from their own. */
const SPELLINGS: readonly (readonly [names: string, declared: DeclaredType, how?: string])[] = [
  ['boolean, bool', { type: 'boolean' }],
  ['bit', whole(0, 1), 'is read as an integer that is 0 or 1, as in SQL Server'],
  ['integer, int, int4, int32, mediumint, serial, serial4', { type: 'integer' }],
  ['smallint, int2, int16, short, smallserial, serial2', whole(-SMALLINT_MAX - 1, SMALLINT_MAX)],
  // Signed in MySQL and unsigned in SQL Server.
  ['tinyint, int1, byte, byteint', whole(-128, 255)],
  [
    'bigint, int8, int64, long, bigserial, serial8, signed, signed int, signed integer',
    { type: 'bigint' },
  ],
  ['tinyint unsigned, utinyint, uint8', whole(0, 2 ** 8 - 1)],
  ['smallint unsigned, usmallint, uint16', whole(0, 2 ** 16 - 1)],
  ['mediumint unsigned', whole(0, 2 ** 24 - 1)],
  ['int unsigned, integer unsigned, uinteger, uint32', whole(0, 2 ** 32 - 1)],
  [
    'bigint unsigned, ubigint, uint64, unsigned, unsigned int, unsigned integer',
    whole(0, Infinity),
    'is read as a bigint that is not negative, so it ends at 9223372036854775807',
  ],
  [
    'hugeint, uhugeint, largeint, int128, uint128, int256, uint256',
    { type: 'numeric', precision: 78, scale: 0 },
    'is read as numeric, so dividing it keeps the fraction',
  ],
  ['numeric, decimal, dec, number, bignumeric, bigdecimal, decimalv3', { type: 'numeric' }],
  [
    'money, smallmoney',
    { type: 'numeric', precision: 19, scale: 4 },
    'is read as numeric(19, 4), as in SQL Server',
  ],
  ['double precision, double, float, float8, float64', { type: 'double precision' }],
  ['real, float4, float32', { type: 'double precision' }, SINGLE_PRECISION],
  [
    'text, varchar, character varying, char varying, nchar varying, nvarchar, varchar2, nvarchar2, string, ' +
      'tinytext, mediumtext, longtext, ntext, clob, name, utf8, largeutf8, utf8view',
    { type: 'text' },
  ],
  [
    'char, character, nchar',
    { type: 'text', length: 1, padded: true },
    'is read as text without trailing spaces, where PostgreSQL pads it with them',
  ],
  ['bpchar, fixedstring', { type: 'text', padded: true }, 'is read as text, without padding'],
  ['uuid, uniqueidentifier', { type: 'text' }, 'is read as text, so it is compared as written'],
  ['date, date32, datev2', { type: 'date' }],
  [
    'timestamp, timestamp without time zone, timestamp_ntz, datetime, datetime2, datetime64, ' +
      'datetimev2, smalldatetime',
    { type: 'timestamp' },
  ],
  [
    'timestamptz, timestamp with time zone, timestamp with local time zone, timestamp_tz, ' +
      'timestamp_ltz, datetimeoffset',
    { type: 'timestamp', zoned: true },
    'is read as a timestamp in UTC, and is printed without "+00"',
  ],
  ['interval', { type: 'interval' }],
];

const TYPES = new Map(
  SPELLINGS.flatMap(([names, declared, how]) =>
    names.split(', ').map((name) => [name, { declared, how }] as const),
  ),
);

const UNSUPPORTED = new Set(
  (
    'array binary blob box bytea bytes cidr circle citext enum geography geometry hstore inet ' +
    'int4range int8range daterange numrange tsrange tstzrange json jsonb line list longblob lseg ' +
    'macaddr map mediumblob object oid path point polygon record regclass regtype row set struct ' +
    'time timetz tinyblob tsquery tsvector tuple varbinary varbit variant vector xml year'
  ).split(' '),
);

function checkBound(what: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new SqlError('bind', `The ${what} must be between ${min} and ${max}.`);
}

/** Arguments that bound nothing, such as the display width in `int(11)`, are dropped. */
function withBounds(declared: DeclaredType, args: readonly number[]): DeclaredType {
  if (args.length === 0) return declared;
  const [size, scale = 0] = args;
  switch (declared.type) {
    case 'numeric':
      return {
        type: 'numeric',
        precision: checkBound('precision of numeric', size, 1, MOST_PRECISION),
        scale: checkBound('scale of numeric', scale, -MOST_PRECISION, MOST_PRECISION),
      };
    case 'text':
      return { ...declared, length: checkBound('length of a text type', size, 1, 2 ** 31 - 1) };
    case 'timestamp':
      return size < TIMESTAMP_PLACES ? { ...declared, precision: size } : declared;
    case 'interval':
      return refuse('An interval type with a precision is not supported.');
    default:
      return declared;
  }
}

/** `name` may be several words, as in `double precision` and `int unsigned`. */
export function resolveTypeName(name: string, args: readonly number[]): TypeReading {
  const spelling = name.toLowerCase().replace(/^national /, '');
  const isReal = spelling === 'float' && args[0] <= REAL_BITS;
  const known = TYPES.get(isReal ? 'real' : spelling);
  if (known === undefined) {
    const [firstWord] = spelling.split(' ');
    if (UNSUPPORTED.has(firstWord) || TYPES.has(firstWord) || spelling.endsWith(']')) {
      refuse(`The type ${quoted(name)} is not supported.`);
    }
    const hint = didYouMean(spelling, TYPES.keys());
    throw new SqlError('bind', `The type ${quoted(name)} does not exist.${hint}`);
  }
  if (spelling === 'bit' && args[0] > 1) refuse('Bit strings are not supported.');
  const declared = withBounds(known.declared, args);
  if (known.how === undefined) return { declared };
  return { declared, note: `The type ${spelling} ${known.how}.` };
}

function nameOfRange([min, max]: readonly [number, number]): string | undefined {
  const spelling = SPELLINGS.find(([, { range }]) => range?.[0] === min && range[1] === max);
  return spelling?.[0].split(', ')[0];
}

/** A spelling that `resolveTypeName` reads as the same type. */
export function formatDeclaredType(declared: DeclaredType): string {
  const { type, precision, scale = 0, length, range, padded, zoned } = declared;
  if (range !== undefined) return nameOfRange(range) ?? type;
  if (length !== undefined) return `${padded ? 'char' : 'varchar'}(${length})`;
  if (padded) return 'bpchar';
  const name = zoned ? 'timestamptz' : type;
  if (precision === undefined) return name;
  return type === 'numeric' ? `numeric(${precision}, ${scale})` : `${name}(${precision})`;
}
