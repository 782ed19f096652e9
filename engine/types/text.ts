import { fail } from '../base/failures.ts';
import { checkLimit } from '../base/limits.ts';
import {
  defineType,
  interned,
  riskyCast,
  safeCast,
  withModifiers,
  type Cast,
  type CastContext,
  type SqlType,
} from './type.ts';

const SURROGATE = /[\ud800-\udfff]/;
const NOT_ASCII = /[\u0080-\uffff]/;
const SPACES = ' \t\n\r\f\v';

export function checkTextLength(length: number): void {
  checkLimit('textCharacters', length);
}

/** How many UTF-16 units the character at `offset` takes. */
export function widthAt(text: string, offset: number): number {
  return (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
}

export function countCharacters(text: string): number {
  if (!SURROGATE.test(text)) return text.length;
  let count = 0;
  for (let offset = 0; offset < text.length; offset += widthAt(text, offset)) count++;
  return count;
}

function offsetOf(text: string, characters: number): number {
  let offset = 0;
  for (let seen = 0; seen < characters && offset < text.length; seen++) {
    offset += widthAt(text, offset);
  }
  return offset;
}

/** Like `slice`, in characters. A negative position is the start of the text. */
export function sliceCharacters(text: string, start: number, end = Infinity): string {
  if (SURROGATE.test(text)) return text.slice(offsetOf(text, start), offsetOf(text, end));
  return text.slice(Math.max(start, 0), Math.max(end, 0));
}

/** The C collation: code point order, in which surrogate pairs come after every other unit. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let offset = 0; offset < shared; offset++) {
    if (a.charCodeAt(offset) !== b.charCodeAt(offset)) {
      return (a.codePointAt(offset) ?? 0) - (b.codePointAt(offset) ?? 0);
    }
  }
  return a.length - b.length;
}

export function trimStart(text: string, characters: string): string {
  let start = 0;
  for (const character of text) {
    if (!characters.includes(character)) break;
    start += character.length;
  }
  return text.slice(start);
}

export function trimEnd(text: string, characters: string): string {
  let end = text.length;
  while (end > 0) {
    const start = end - widthAt(text, end - 2);
    if (!characters.includes(text.slice(start, end))) break;
    end = start;
  }
  return text.slice(0, end);
}

/** Drops the white space that input of any type may have around it, which is ASCII only. */
export function trimInput(text: string): string {
  return trimEnd(trimStart(text, SPACES), SPACES);
}

// PostgreSQL changes case one character for one, whatever its neighbours are.

function upperCharacter(character: string): string {
  if (character === 'ß') return 'ẞ';
  const upper = character.toUpperCase();
  return upper.length === character.length ? upper : character;
}

export function upperCase(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(/./gsu, upperCharacter) : text.toUpperCase();
}

export function lowerCase(text: string): string {
  return text.replaceAll('İ', 'i').replaceAll('Σ', 'σ').toLowerCase();
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function zeroPadded(value: number, width: number): string {
  return String(value).padStart(width, '0');
}

export const TEXT = defineType<string>({
  name: 'text',
  category: 'text',
  parse: (text) => text,
  format: (text) => text,
  compare: compareText,
  sample: (rank) => (rank === 0 ? '' : String(rank)),
  oddSamples: ['', ' ', 'A', 'a ', '%', 'é'],
});

/** The type of a bare NULL, string or parameter, until its context gives it one. */
export const UNKNOWN_TYPE = defineType<string>({ ...TEXT, name: 'unknown' });

/** A CAST cuts text to length. Storing it may only drop spaces. */
export function cutTo(length: number, type: string, context: CastContext): Cast {
  if (context === 'explicit') return safeCast((text: string) => sliceCharacters(text, 0, length));
  return riskyCast((text: string) => {
    const kept = sliceCharacters(text, 0, length);
    const losesText = /[^ ]/.test(text.slice(kept.length));
    return losesText ? fail(`The value is too long for type ${type}.`) : kept;
  });
}

/** It differs from text only beside a `char(n)`, whose way of comparing it takes on. */
export function varchar(length?: number): SqlType {
  if (length === undefined) return withModifiers(TEXT, 'varchar', {});
  const name = `varchar(${length})`;
  return withModifiers(TEXT, name, { length, fit: (context) => cutTo(length, name, context) });
}

export function isVarchar(type: SqlType): boolean {
  return type.domain ? isVarchar(type.domain.over) : type.name.startsWith('varchar');
}

export function asciiCased(type: SqlType): SqlType {
  if (type.category !== 'text' || type.isAsciiCased) return type;
  return interned(type, 'C', () => ({ ...type, isAsciiCased: true }));
}

export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}
