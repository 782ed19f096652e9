import type { Span } from '../base/error.ts';

/**
 * - `word`: a keyword or a bare name, in lower case.
 * - `quoted`: a name in double quotes, as written.
 * - `delimited`: a name in backticks or brackets, or dbt's `ref` or `source`, in lower case.
 * - `number`: in decimal digits, and maybe with a type suffix, as in `1l`.
 * - `parameter`: `$1`, `?` or `@name`.
 * - `bits`: a bit string or a hexadecimal one, as written.
 * - `macro`: any other Jinja value, without its braces.
 * - `command`: a psql backslash command, to the end of its line.
 * - `invalid` and `unsupported`: text that cannot be read. The token's text says why.
 */
export type TokenKind =
  | 'word'
  | 'quoted'
  | 'delimited'
  | 'string'
  | 'number'
  | 'symbol'
  | 'parameter'
  | 'bits'
  | 'macro'
  | 'command'
  | 'invalid'
  | 'unsupported'
  | 'end';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** The value, with quotes and escapes resolved. */
  readonly text: string;
  /** The text of a word or symbol, and otherwise empty, so that `'from'` never matches FROM. */
  readonly key: string;
  /** Of a quotation or comment that is never closed: what would open it again in another text. */
  readonly reopener?: string;
}

export const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_$]*/uy;

export function makeToken(kind: TokenKind, text: string, start: number, end: number): Token {
  return { kind, text, key: kind === 'word' || kind === 'symbol' ? text : '', start, end };
}

/** The rest of the text, after a quote or a comment mark that nothing closes. */
export function unclosed(why: string, text: string, start: number, reopener: string): Token {
  return { ...makeToken('invalid', why, start, text.length), reopener };
}

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** What a sticky pattern matches at `position`. */
export function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.test(text) ? text.slice(position, pattern.lastIndex) : undefined;
}
