/** Decides which cells are NULL. In a text column, most forms leave that open. */
import type { RawTable } from './model.ts';
import { listOf, quote, type Reading } from './reading.ts';

/** Nobody means these as text. */
const MARKER = /^(?:[(<[{«]null[)>\]}»]|\\N|[∅␀¤])$/i;
const NULL_WORD = /^null$/i;
/** These are as often text as they are a missing value. */
const MISSING_WORD = /^(?:#?n\/?a|none|nil|<na>|NaT|[-–—])$/i;
const LONGEST_SPELLING = 6;

/** How a cell spells NULL, if it may be one. A blank cell spells it as empty text. */
export function nullSpelling(table: RawTable, cell: string, quoted: boolean): string | undefined {
  if (table.certainNull !== undefined) {
    return cell === table.certainNull && !quoted ? cell : undefined;
  }
  const text = cell.trim();
  return mayBeNull(text) ? text : undefined;
}

export function mayBeNull(text: string): boolean {
  if (text.length > LONGEST_SPELLING) return false;
  return text === '' || MARKER.test(text) || NULL_WORD.test(text) || MISSING_WORD.test(text);
}

/** The names of the columns in which each possible spelling of NULL occurs. */
export type Spellings = Map<string, string[]>;

/**
 * Gives the spellings that are NULL in text columns. In a column of numbers or dates a spelling
 * can only be NULL, so those columns show the habit of the tool that wrote the table.
 */
export function chooseTextNulls(
  table: RawTable,
  inText: Spellings,
  inOthers: Spellings,
  reading: Reading,
): Set<string> {
  if (table.certainNull !== undefined) return new Set([table.certainNull]);
  for (const [word, columns] of inOthers) {
    if (MISSING_WORD.test(word)) {
      reading.warn(`Read ${quote(word)} as NULL in ${listOf('column', columns.map(quote))}.`);
    }
  }
  const usual = usualSpelling(table, inText, inOthers);
  const nulls = new Set<string>();
  for (const [spelling, columns] of inText) {
    const guess =
      spelling === usual || MARKER.test(spelling) || (spelling === '' && inOthers.has(''));
    const isSettled =
      (spelling === '' && !guess && inOthers.has(usual)) ||
      (MARKER.test(spelling) && inOthers.has(spelling)) ||
      (MISSING_WORD.test(spelling) && !inOthers.has(spelling));
    if (isSettled ? guess : askIsNull(spelling, columns, guess, reading)) nulls.add(spelling);
  }
  return nulls;
}

function usualSpelling(table: RawTable, inText: Spellings, inOthers: Spellings): string {
  const isSpecial = (text: string): boolean => MARKER.test(text) || NULL_WORD.test(text);
  const certain = [...inOthers.keys()];
  const possible = [...inText.keys()];
  return (
    certain.find(isSpecial) ??
    (inOthers.has('') ? '' : undefined) ??
    certain.find((word) => table.fromDatabase || word === 'NA') ??
    table.usualNull ??
    possible.find((text) => MARKER.test(text)) ??
    (inText.has('') ? '' : possible.find(isSpecial)) ??
    ''
  );
}

function askIsNull(spelling: string, columns: string[], guess: boolean, reading: Reading): boolean {
  const where = listOf('column', columns.map(quote));
  const isBlank = spelling === '';
  const answer = reading.ask({
    id: `null:${spelling}`,
    label: isBlank ? 'Blank text cells' : `${quote(spelling)} in text cells`,
    doubt: `This format cannot tell NULL from ${isBlank ? 'empty text' : `the text ${quote(spelling)}`} in ${where}.`,
    options: { null: 'NULL', text: isBlank ? 'empty text' : 'text' },
    guess: guess ? 'null' : 'text',
  });
  return answer === 'null';
}
