/** Putting things into words, for the engine and the page alike. */

/** Prose in which identifiers and SQL stand apart, so that no user's text is ever parsed. */
export type Phrase = readonly (string | Readonly<{ code: string; nullable?: boolean }>)[];

export function plainText(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === 'string' ? part : part.code)).join('');
}

/** As in "1,200", whatever the reader's locale. */
export function numeral(count: number): string {
  // The first use of a locale takes a frame's time to load it.
  if (Number.isSafeInteger(count)) return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
  return count.toLocaleString('en-US');
}

/** As in "1 row" and "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalized(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

/** Text that is longer than `most` is cut and ends in "…". No emoji is cut in half. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Surrogate}$/u, '')}…` : text;
}
