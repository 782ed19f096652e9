/** How a chosen dialect is spelt. Without a grammar, the lexer guesses from what stands nearby. */
import type { Note } from '../base/notes.ts';

export interface Grammar {
  /** With `name or text`, one that names no column is text. */
  readonly doubleQuotes: 'name' | 'text' | 'name or text';
  readonly bracketsQuoteNames: boolean;
  readonly backslashEscapes: boolean;
  readonly hashStartsComment: boolean;
  /** Whether `--` needs a space after it, so that `1--1` is 2. */
  readonly dashesNeedSpace: boolean;
  readonly commentsNest: boolean;
  /** Whether what stands in a comment that opens with `/*!` is read. */
  readonly versionedComments: boolean;
  /** Symbols that are read as a keyword, as MySQL's `||` is read as OR. */
  readonly keywordSymbols: ReadonlyMap<string, string>;
  /** The infix operators that bind otherwise than `POWER` has it. */
  readonly powers: ReadonlyMap<string, number>;
  /** Whether text is compared byte by byte, so that a binary COLLATE changes nothing. */
  readonly comparesBytes: boolean;
  /** Readings that need a note elsewhere, and are simply what this dialect does. */
  readonly ownReadings: ReadonlySet<Note['code']>;
}
