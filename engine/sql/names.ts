import type { Grammar } from './grammar.ts';
import { CLAUSE_WORDS, RESERVED, RESERVED_ELSEWHERE, wordSet } from './keywords.ts';
import type { Name } from './syntax.ts';

/** Names that mean something else at the start of a select item or a column definition. */
const AMBIGUOUS = wordSet('between exists index interval key row top values');

const KEYWORD_SETS = [RESERVED, RESERVED_ELSEWHERE, CLAUSE_WORDS, AMBIGUOUS];

/** The name as SQL, in quotes only if it needs them. */
export function quoteName(name: string, grammar?: Grammar): string {
  const bare = /^[a-z_][a-z0-9_]*$/.test(name) && !KEYWORD_SETS.some((words) => words.has(name));
  const quote = grammar?.doubleQuotes === 'text' ? '`' : '"';
  return bare ? name : quote + name.replaceAll(quote, quote + quote) + quote;
}

/** What `quoteName`'s text is read back as: backticks do not keep the case. */
export function nameAsRead(name: string, grammar?: Grammar): string {
  return grammar?.doubleQuotes === 'text' ? name.toLowerCase() : name;
}

/** The exact matches, or else those that differ only in case, as most dialects allow. */
export function findByName<T extends { name: string }>(items: readonly T[], name: Name): T[] {
  const exact = name.ignoresCase ? [] : items.filter((item) => item.name === name.text);
  if (exact.length > 0 || name.isExact) return exact;
  const folded = name.text.toLowerCase();
  return items.filter((item) => item.name.toLowerCase() === folded);
}

/** For a name that is looked for in several places in turn: an exact match in any comes first. */
export function exactIfAmong(name: Name, ...places: (readonly { name: string }[])[]): Name {
  const isExact = places.some((items) => items.some((item) => item.name === name.text));
  return isExact && !name.ignoresCase ? { ...name, isExact } : name;
}
