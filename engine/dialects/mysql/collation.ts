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
  return folded(text).replace(/[\t-\r -/:-@[-`{-~]/g, (mark) =>
    String.fromCharCode(BEFORE_DIGITS.indexOf(mark)),
  );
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
