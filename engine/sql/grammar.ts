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
  /** The operators that bind otherwise than `POWER` has it. A prefix one is named as `prefix ~`. */
  readonly powers: ReadonlyMap<string, number>;
  /** Whether text is compared byte by byte, so that a binary COLLATE changes nothing. */
  readonly comparesBytes: boolean;
  /** Whether quotes leave a name's case without meaning, so that no spelling is the better match. */
  readonly namesIgnoreCase?: boolean;
  /** Whether INTERSECT binds no tighter than UNION, nor JOIN than a comma. */
  readonly chainsFromLeft?: boolean;
  /** Whether `a GLOB b` is `glob(b, a)`. */
  readonly hasGlob?: boolean;
  /** Each is applied by the dialect's function `collate <name>`. */
  readonly collations?: ReadonlySet<string>;
  /** Whether `'a' 'b'` is one string even on one line. */
  readonly joinsStrings?: boolean;
  /** Whether FULL is no keyword, so that `t FULL JOIN u` gives `t` an alias. */
  readonly fullIsAlias?: boolean;
  /** Whether `0x41` is a string of bytes rather than a number. */
  readonly hexIsBytes?: boolean;
  /** Whether `CONVERT(x, type)` and `BINARY x` are casts. */
  readonly hasCastWords?: boolean;
  /** Standard forms that the engine has not, so that no fix may write them. */
  readonly lacks?: ReadonlySet<'distinct from' | 'nulls last'>;
  /** Readings that need a note elsewhere, and are simply what this dialect does. */
  readonly ownReadings: ReadonlySet<Note['code']>;
}
