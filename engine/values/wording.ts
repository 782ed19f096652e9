/** Putting things into words, for the engine and the page alike. */

/** Prose in which identifiers and SQL stand apart, so that no user's text is ever parsed. */
export type Phrase = readonly (string | Readonly<{ code: string; nullable?: boolean }>)[];

export function plainText(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === 'string' ? part : part.code)).join('');
}

/** As in "1 row" and "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
