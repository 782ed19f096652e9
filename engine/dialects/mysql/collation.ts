/**
 * MySQL's default collation, as a type. Joins, groups, keys and sorts all follow a type's `compare`
 * and `hashKey`, and no rule puts one value for an equal one unless `equalMeansIdentical`.
 */
import { TEXT } from '../../types/index.ts';
import { compareText, cutTo } from '../../types/text.ts';
import { defineType, IDENTITY, withModifiers, type SqlType } from '../../types/type.ts';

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
    .replace(/[\u0300-\u036f]/g, '');
  return Array.from(bare, (character) => EXPANSIONS.get(character) ?? character).join('');
}

function sortKey(text: string): string {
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
