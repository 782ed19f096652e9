/** MySQL's type names, casts and coercions. */
import { wordSet } from '../../sql/keywords.ts';
import type { TypeName } from '../../sql/syntax.ts';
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
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { boundedInteger, isWholeNumber } from '../../types/integer.ts';
import { parseNumber } from '../../types/literals.ts';
import { boundedNumeric } from '../../types/numeric.ts';
import type { CastContext, SqlType, Value } from '../../types/type.ts';
import { isNumber, isText, leadingNumber, ownCast } from '../define.ts';
import type { DialectCast, TypeRules } from '../dialect.ts';
import { CASELESS_TEXT, caselessVarchar } from './collation.ts';

const TEXT_NAMES = wordSet(
  'text tinytext mediumtext longtext varchar char character nchar nvarchar',
);
const isMoment = ({ category }: SqlType): boolean => category === 'moment';

function named({ name, args }: TypeName): SqlType | undefined {
  if (TEXT_NAMES.has(name)) return args.length > 0 ? caselessVarchar(args[0]) : CASELESS_TEXT;
  if (['boolean', 'bool', 'tinyint'].includes(name)) return boundedInteger('tinyint', -128, 127);
  if (name === 'real') return DOUBLE;
  if (args.length > 0) return undefined;
  if (name === 'float') return REAL;
  return ['decimal', 'numeric', 'dec'].includes(name) ? boundedNumeric(10, 0) : undefined;
}

/** Nothing, for the types whose text we do not imitate. */
export function textOf(type: SqlType): ((value: Value) => string) | undefined {
  if (type === DOUBLE)
    return (value) => DOUBLE.format(value as number).replace(/e\+?(-?)0?/, 'e$1');
  return type !== REAL && (isText(type) || isNumber(type) || isMoment(type))
    ? type.format
    : undefined;
}

function cast(from: SqlType, to: SqlType, context: CastContext): DialectCast {
  if (isText(from) && isText(to)) return 'shared';
  if (isText(to)) {
    const write = textOf(from);
    return write && ownCast(from, to.base, write);
  }
  // In strict mode, text that is stored must be a whole value of the column's type.
  if (isText(from) && context === 'assignment') return 'shared';
  if (isText(from) && to.base === DOUBLE)
    return ownCast(from as typeof TEXT, DOUBLE, leadingNumber);
  if (isText(from) && to.base === BOOLEAN)
    return ownCast(from as typeof TEXT, BOOLEAN, (text) => leadingNumber(text) !== 0);
  if (isText(from))
    return isMoment(to) || to.base.category === 'interval' || to.labels ? 'shared' : undefined;
  // A CAST that is out of range gives the nearest value, or wraps around.
  if (context === 'explicit' && to.range) return undefined;
  const isAlike = from.category === to.category || (from === BOOLEAN && isWholeNumber(to));
  return isAlike ? 'shared' : undefined;
}

const known = (types: readonly SqlType[]): SqlType[] =>
  types.filter((type) => type !== UNKNOWN_TYPE);

/** Values that have nothing else in common meet as text. */
function common(types: readonly SqlType[]): SqlType | undefined {
  const isMixedFloat = types.includes(REAL) && known(types).some((type) => type !== REAL);
  const found = commonType(types);
  if (found && !isText(found)) return isMixedFloat ? DOUBLE : found;
  return CASELESS_TEXT;
}

/** Text beside a number is compared as a double, and beside a date as a moment. */
const compared: TypeRules['compared'] = (left, right) => {
  const types = known([left.type.base, right.type.base]);
  if (!types.some(isText)) return types.every(isNumber) ? common(types) : commonType(types);
  if (types.some(isNumber)) return DOUBLE;
  return types.some(isMoment) ? TIMESTAMP : CASELESS_TEXT;
};

export const TYPES: TypeRules = {
  named,
  number: (text) => (/e/i.test(text) ? { type: DOUBLE, value: Number(text) } : parseNumber(text)),
  string: CASELESS_TEXT,
  heldAs: new Map<SqlType, SqlType>([
    [BOOLEAN, INTEGER],
    [TEXT, CASELESS_TEXT],
  ]),
  common,
  compared,
  cast,
  standIns(type) {
    if (isText(type)) return [DOUBLE, TIMESTAMP];
    if (type === BIGINT) return [DOUBLE, INTEGER, TEXT];
    if (type === INTEGER || type === NUMERIC || type === REAL) return [DOUBLE, TEXT];
    return type === DATE || type === TIMESTAMP ? [TEXT] : [];
  },
  resultText: textOf,
};
