/** SQLite's affinities, as far as typed columns carry them. */
import { refuse } from '../../base/failures.ts';
import type { TypeName } from '../../sql/syntax.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  INTEGER,
  NUMERIC,
  TEXT,
  UNKNOWN_TYPE,
} from '../../types/index.ts';
import { isWholeNumber } from '../../types/integer.ts';
import { parseNumber } from '../../types/literals.ts';
import { opaqueType } from '../../types/opaque.ts';
import type { CastContext, SqlType, Value } from '../../types/type.ts';
import { isNumber, isText, leadingNumber, ownCast } from '../define.ts';
import type { DialectCast, TypeRules } from '../dialect.ts';

/** A name has the affinity of the first of these that it holds. Dates are kept as their text. */
const AFFINITIES: readonly (readonly [RegExp, SqlType])[] = [
  [/int/, BIGINT],
  [/char|clob|text/, TEXT],
  [/real|floa|doub/, DOUBLE],
];

function named({ name }: TypeName, place: 'column' | 'cast'): SqlType {
  const type = AFFINITIES.find(([pattern]) => pattern.test(name))?.[1];
  if (type) return type;
  if (place === 'column' && /^(?:date|time)/.test(name)) return TEXT;
  return place === 'column' && name.startsWith('bool') ? BIGINT : opaqueType(name);
}

function realText(value: number): string {
  const text = DOUBLE.format(Number(value.toPrecision(15)) + 0);
  return text.includes('.') ? text : text.replace(/e|$/, '.0$&');
}

export function textOf(type: SqlType): ((value: Value) => string) | undefined {
  if (type === DOUBLE) return (value) => realText(value as number);
  return isText(type) || isWholeNumber(type) ? type.format : undefined;
}

function cast(from: SqlType, to: SqlType, context: CastContext): DialectCast {
  if (isText(to)) {
    const write = textOf(from);
    return write && ownCast(from, TEXT, write);
  }
  if (from === BOOLEAN || (isWholeNumber(from) && isNumber(to))) return 'shared';
  if (context === 'assignment') {
    const stored = (value: Value): Value => {
      const number = Number(value);
      const fits =
        value !== '' && (to === DOUBLE ? Number.isFinite(number) : Number.isSafeInteger(number));
      return fits ? number : refuse("A value of another type than its column's is not supported.");
    };
    return ownCast(from, to, stored, { canFail: true });
  }
  if (to === BOOLEAN) return ownCast(TEXT, BOOLEAN, (text) => leadingNumber(text) !== 0);
  return from === TEXT && to === DOUBLE ? ownCast(TEXT, DOUBLE, leadingNumber) : undefined;
}

/** Each value keeps its own type in SQLite, so only values of one type can share a column. */
function common(types: readonly SqlType[]): SqlType | undefined {
  const [first = TEXT, ...rest] = new Set(types.filter((type) => type !== UNKNOWN_TYPE));
  if (rest.length === 0) return first;
  return [first, ...rest].every(isWholeNumber) ? BIGINT : undefined;
}

const compared: TypeRules['compared'] = (left, right) => {
  const types = [left.type.base, right.type.base];
  return common(types) ?? (types.every(isNumber) ? DOUBLE : undefined);
};

export const TYPES: TypeRules = {
  named,
  number(text) {
    const exact = parseNumber(text);
    return exact.type === NUMERIC ? { type: DOUBLE, value: Number(text) } : exact;
  },
  string: TEXT,
  heldAs: new Map([[BOOLEAN, INTEGER]]),
  common,
  compared,
  cast,
  standIns: (type) => (isNumber(type) ? [DOUBLE, TEXT] : []),
  resultText: textOf,
};
