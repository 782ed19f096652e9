/** SQLite's affinities: what a column or a CAST makes of a value, and what a comparison does. */
import { refuse } from '../../base/failures.ts';
import type { TypeName } from '../../sql/syntax.ts';
import { BIGINT, BOOLEAN, DOUBLE, INTEGER, TEXT, UNKNOWN_TYPE } from '../../types/index.ts';
import { int64, isWholeNumber } from '../../types/integer.ts';
import { opaqueType } from '../../types/opaque.ts';
import {
  IDENTITY,
  interned,
  safeCast,
  type Affinity,
  type CastContext,
  type SqlType,
  type Value,
} from '../../types/type.ts';
import { isNumber, isText, ownCast } from '../define.ts';
import type { DialectCast, TypeRules } from '../dialect.ts';
import { NOCASE_COLUMN, writtenCollation } from './collations.ts';
import {
  ANY,
  asInteger,
  asNumber,
  asReal,
  asText,
  isMixed,
  narrowed,
  NUMBER,
  NUMBER_OR_WORDS,
  numberIfWritten,
  readerOf,
  readNumber,
  writerOf,
  type Stored,
} from './values.ts';

function withAffinity(
  base: SqlType,
  affinity: Affinity,
  name = base.name,
  more: Partial<SqlType> = {},
): SqlType {
  return interned(base, `${name} with ${affinity} affinity`, () => ({
    ...base,
    name,
    affinity,
    ...more,
  }));
}

const NARROWING: Partial<SqlType> = {
  fit: (context) => (context === 'assignment' ? safeCast(narrowed<Value>) : IDENTITY),
};

/** The first of these parts that a name holds decides. */
function named({ name, collation }: TypeName, place: 'column' | 'cast'): SqlType {
  const isOfText = /char|clob|text/.test(name) && !name.includes('int');
  if (isOfText && collation?.toLowerCase() === 'nocase') return withAffinity(NOCASE_COLUMN, 'text');
  if (collation) return opaqueType(`${name} collate ${collation.toLowerCase()}`);
  if (name.includes('int')) return withAffinity(BIGINT, 'numeric', name);
  if (isOfText) return withAffinity(TEXT, 'text');
  if (name.includes('blob')) return opaqueType(name);
  if (/real|floa|doub/.test(name)) return withAffinity(DOUBLE, 'numeric', 'real');
  if (place === 'cast' || /^(?:dec|num)/.test(name)) {
    return withAffinity(NUMBER, 'numeric', 'numeric', NARROWING);
  }
  if (name.startsWith('bool')) return withAffinity(BIGINT, 'numeric', name);
  return withAffinity(NUMBER_OR_WORDS, 'numeric', name, NARROWING);
}

function number(text: string): { type: SqlType; value: Value } {
  const plain = text.replaceAll('_', '');
  const [, sign, hex] = /^(-?)(0x[\da-f]+)$/i.exec(plain) ?? [];
  const value = hex ? BigInt.asIntN(64, BigInt(hex) * (sign ? -1n : 1n)) : readNumber(plain);
  return typeof value === 'bigint'
    ? { type: BIGINT, value: int64(value) }
    : { type: DOUBLE, value };
}

type Convert = (value: Stored) => Stored;

function isMisfit(kept: Stored, { base }: SqlType): boolean {
  return typeof kept === 'string'
    ? isNumber(base)
    : typeof kept === 'number' && isWholeNumber(base);
}

const TO_REALS: Partial<SqlType> = {
  fit: () => safeCast((value: Stored) => (typeof value === 'bigint' ? Number(value) : value)),
};

/** A column keeps a value that its affinity cannot convert. */
const loosened: TypeRules['loosened'] = (declared, type, value) => {
  const read = readerOf(type);
  if (!read || !isMisfit(narrowed(numberIfWritten(read(value))), declared)) return undefined;
  const fitting = declared.base === DOUBLE ? TO_REALS : NARROWING;
  return withAffinity(NUMBER_OR_WORDS, 'numeric', declared.name, fitting);
};

function stored(to: SqlType): Convert {
  return (value) => {
    const kept = narrowed(numberIfWritten(value));
    if (isMisfit(kept, to)) {
      const what = typeof kept === 'string' ? 'Text' : 'A fraction';
      refuse(`${what} in a SQLite column of type ${to.name} is not supported.`);
    }
    return to.base === DOUBLE ? Number(kept) : kept;
  };
}

function conversion(from: SqlType, to: SqlType, context: CastContext): Convert | undefined {
  const { base } = to;
  if (isText(base)) return asText;
  if (base === ANY) return (value) => value;
  if (!readerOf(base)) return undefined;
  if (context === 'assignment') return stored(to);
  if (base === NUMBER_OR_WORDS) return numberIfWritten;
  if (base === NUMBER) {
    return (value) => (typeof value === 'string' ? narrowed(asNumber(value)) : value);
  }
  if (context === 'implicit' && !isNumber(from)) return undefined;
  return base === DOUBLE ? asReal : asInteger;
}

function cast(from: SqlType, to: SqlType, context: CastContext): DialectCast {
  // A CAST would have to keep the collation.
  if (context === 'explicit' && isText(from) && from !== TEXT && isText(to)) return undefined;
  const isExact = (isWholeNumber(from) && isWholeNumber(to)) || (isText(from) && isText(to));
  if (isExact || from === to.base) return 'shared';
  const read = readerOf(from);
  if (read && to === BOOLEAN) return ownCast(from, to, (value) => asReal(read(value)) !== 0);
  const convert = conversion(from, to, context);
  if (!read || !convert) return undefined;
  const write = writerOf(to);
  const fn = ownCast(from, to, (value) => write(convert(read(value))), {
    canFail: context === 'assignment',
  });
  // A value that only moves to a wider type stays what it was.
  const isWidening = to.base === ANY || (context === 'implicit' && isNumber(from) && !isText(to));
  return isWidening ? { ...fn, spell: (operand) => operand(0, 'postfix') } : fn;
}

/** Each value keeps its own storage class, so this is the narrowest type that holds them all. */
export function common(types: readonly SqlType[]): SqlType | undefined {
  const known = [...new Set(types)].filter((type) => type !== UNKNOWN_TYPE);
  if (known.length < 2) return known.at(0) ?? ANY;
  if (!known.every(readerOf)) return undefined;
  if (known.every(isWholeNumber)) return BIGINT;
  // After plain text, a column's collation counts only if that text is no column.
  if (known.every(isText)) {
    return writtenCollation(known) ?? (known[0] === TEXT ? undefined : known[0]);
  }
  if (known.some((type) => isText(type) && type !== TEXT)) return undefined;
  return known.every(isNumber) ? NUMBER : ANY;
}

const mayBeText = (type: SqlType): boolean => isText(type) || isMixed(type);

const compared: TypeRules['compared'] = (left, right) => {
  // What is computed from a column has neither its affinity nor its collation.
  const bases = [left.type, right.type].map((type) => (type === NOCASE_COLUMN ? TEXT : type.base));
  // A column on the left decides the collation, even if it declares none.
  if (bases[0] === TEXT && bases[1] === NOCASE_COLUMN) {
    return left.origin === 'column' && left.type.affinity ? TEXT : NOCASE_COLUMN;
  }
  const isAlike = bases.every(isText) || !bases.some(mayBeText) || bases.includes(UNKNOWN_TYPE);
  const isCollated = bases.some((type) => isText(type) && type !== TEXT);
  if (isAlike || isCollated || !bases.every(readerOf)) return common(bases);
  const affinities = [left.type.affinity, right.type.affinity];
  if (affinities.includes('numeric')) return NUMBER_OR_WORDS;
  if (affinities.includes('open')) {
    refuse("SQLite's affinity of a set operation's column is not supported. Add a CAST.");
  }
  return affinities.includes('text') && affinities.includes(undefined) ? TEXT : common(bases);
};

/** Beside a computed value, SQLite goes by how that is written, which we do not follow. */
const combined: TypeRules['combined'] = (type, sides) => {
  const known = sides.filter((side) => side !== UNKNOWN_TYPE);
  const [first, ...others] = new Set(known.map(({ affinity }) => affinity));
  if (others.length === 0) return first ? withAffinity(type, first) : type;
  const isOpen = known.some(({ affinity = 'open' }) => affinity === 'open');
  return withAffinity(type, isOpen ? 'open' : 'blob');
};

export const TYPES: TypeRules = {
  named,
  number,
  string: TEXT,
  bareNull: ANY,
  untypedColumn: withAffinity(ANY, 'blob'),
  loosened,
  heldAs: new Map([[BOOLEAN, INTEGER]]),
  // What CASE or COALESCE makes of a column has lost the column's collation.
  common: (types, place) =>
    common(types.map((type) => (place === 'expression' && type === NOCASE_COLUMN ? TEXT : type))),
  combined,
  compared,
  cast,
  standIns(type) {
    if (type === INTEGER || type === UNKNOWN_TYPE) return [BIGINT, TEXT];
    return isText(type) ? [] : [TEXT];
  },
  resultText: (type) => (type === DOUBLE ? (value) => asText(value as number) : undefined),
};
