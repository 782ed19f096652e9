/**
 * MySQL's default collation, as a type. Joins, groups, keys and sorts all follow a type's `compare`
 * and `hashKey`, and no rule puts one value for an equal one unless `equalMeansIdentical`.
 */
import { TEXT } from '../../types/index.ts';
import { compareText, cutTo, trimEnd } from '../../types/text.ts';
import {
  chained,
  defineType,
  IDENTITY,
  safeCast,
  withModifiers,
  type SqlType,
} from '../../types/type.ts';

/** ASCII's spaces and punctuation, in the order of the Unicode Collation Algorithm. */
const BEFORE_DIGITS = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';
/** Control characters other than spaces, which a comparison passes over. */
const UNWEIGHTED = /(?![\t-\r])\p{Cc}/gu;
const EXPANSIONS = new Map(
  Object.entries({ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', đ: 'd', ł: 'l', ς: 'σ' }),
);

/** Without case and accents. */
export function folded(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase();
  const bare = text
    .normalize('NFKD')
    .toLowerCase()
    // The breve makes a letter of its own.
    .replaceAll('и\u0306', 'й')
    .replace(/[\u0300-\u036f]/g, '');
  return Array.from(bare, (character) => EXPANSIONS.get(character) ?? character).join('');
}

function sortKey(text: string): string {
  if (/^[a-z\d]*$/.test(text)) return text;
  return folded(text)
    .replace(UNWEIGHTED, '')
    .replace(/[\t-\r -/:-@[-`{-~]/g, (mark) => String.fromCharCode(BEFORE_DIGITS.indexOf(mark)));
}

export const CASELESS_TEXT: SqlType<string> = defineType<string>({
  ...TEXT,
  name: 'caseless text',
  equalMeansIdentical: false,
  compare: (a, b) => (a === b ? 0 : compareText(sortKey(a), sortKey(b))),
  hashKey: sortKey,
  conversionTo: (target) => (target === TEXT ? ['implicit', IDENTITY] : undefined),
});

export function caselessVarchar(length: number): SqlType {
  const name = `varchar(${length})`;
  const fit: SqlType['fit'] = (context) => cutTo(length, name, context);
  return withModifiers(CASELESS_TEXT, name, { length, fit });
}

/** A CHAR gives its text back without the spaces at its end. */
export function caselessChar(length: number): SqlType {
  const name = `char(${length})`;
  const unpadded = safeCast((text: string) => trimEnd(text, ' '));
  const fit: SqlType['fit'] = (context) => chained(unpadded, cutTo(length, name, context));
  return withModifiers(CASELESS_TEXT, name, { length, fit });
}

function exactText(name: string, key: (text: string) => string): SqlType<string> {
  return defineType<string>({
    ...TEXT,
    name,
    equalMeansIdentical: false,
    compare: (a, b) => compareText(key(a), key(b)),
    hashKey: key,
  });
}

/** What BINARY gives. UTF-8's bytes are in the order of their code points. */
export const BYTES = exactText('binary text', (text) => text);
/** The collation `utf8mb4_bin`, which takes no account of spaces at the end. */
export const CASED_TEXT = exactText('cased text', (text) => trimEnd(text, ' '));

/** The collation that wins where these types meet. */
export function collationOf(types: readonly SqlType[]): SqlType {
  return [BYTES, CASED_TEXT].find((type) => types.includes(type)) ?? CASELESS_TEXT;
}

/** It can be compared, sorted and matched by LIKE, but no function here would keep its collation. */
export const isCased = ({ base }: SqlType): boolean => base === BYTES || base === CASED_TEXT;
