import { fail } from '../base/failures.ts';
import { BIGINT, BOOLEAN, INTEGER, TEXT } from '../types/index.ts';
import { int32, type Int64 } from '../types/integer.ts';
import {
  checkTextLength,
  countCharacters,
  lowerCase,
  quoteText,
  sliceCharacters,
  trimEnd,
  trimStart,
  upperCase,
  utf8Length,
} from '../types/text.ts';
import { alsoPadded, lastOptional, partial, total, readingLetters } from './define.ts';
import type { ScalarFunction } from './signature.ts';

const TEXTS = [TEXT, TEXT] as const;
const LAST_CODE_POINT = 0x10ffff;

export function joinTexts(parts: readonly string[], separator = ''): string {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  checkTextLength(length + separator.length * (parts.length - 1));
  return parts.join(separator);
}

function substring(text: string, start: number, length = Infinity): string {
  if (length < 0) fail('A negative substring length is not allowed.', 'invalid-count');
  return sliceCharacters(text, start - 1, start - 1 + length);
}

function overlay(text: string, insert: string, start: number, length?: number): string {
  const rest = substring(text, int32(start + (length ?? countCharacters(insert))));
  return joinTexts([substring(text, 1, start - 1), insert, rest]);
}

function position(text: string, sought: string): number {
  const offset = text.indexOf(sought);
  return offset < 0 ? 0 : countCharacters(text.slice(0, offset)) + 1;
}

function repeat(text: string, times: number): string {
  checkTextLength(text.length * times);
  return text.repeat(Math.max(times, 0));
}

/** What it takes to bring `text` to `length`. */
function padding(text: string, length: number, fill: string): string {
  const missing = length - countCharacters(text);
  if (missing <= 0 || fill === '') return '';
  const size = countCharacters(fill);
  return repeat(fill, Math.floor(missing / size)) + sliceCharacters(fill, 0, missing % size);
}

function splitPart(text: string, separator: string, field: number): string {
  if (field === 0) fail('The field position of split_part must not be zero.', 'invalid-count');
  const fields = separator === '' ? [text] : text.split(separator);
  return fields.at(field > 0 ? field - 1 : field) ?? '';
}

function translate(text: string, from: string, to: string): string {
  const targets = Array.from(to);
  const replacements = new Map<string, string>();
  Array.from(from).forEach((character, index) => {
    if (!replacements.has(character)) replacements.set(character, targets[index] ?? '');
  });
  return joinTexts(Array.from(text, (character) => replacements.get(character) ?? character));
}

function chr(code: number): string {
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  if (code > 0 && code <= LAST_CODE_POINT && !isSurrogate) return String.fromCodePoint(code);
  return fail(`No character has the code ${code}.`);
}

function initcap(text: string): string {
  return text.replace(
    /[\p{Alphabetic}\p{Nd}]+/gu,
    (word) => upperCase(sliceCharacters(word, 0, 1)) + lowerCase(sliceCharacters(word, 1)),
  );
}

function quoteLiteral(text: string): string {
  const parts = quoteText(text).split('\\');
  return (parts.length > 1 ? 'E' : '') + joinTexts(parts, '\\\\');
}

function inBase(name: string, base: number): ScalarFunction[] {
  const digits = (value: Int64, bits: number): string =>
    BigInt.asUintN(bits, BigInt(value)).toString(base);
  return [
    total(name, [INTEGER], TEXT, (value) => digits(value, 32)),
    total(name, [BIGINT], TEXT, (value) => digits(value, 64)),
  ];
}

export const STRINGS: readonly ScalarFunction[] = [
  total('length', [TEXT], INTEGER, countCharacters),
  ...alsoPadded(total('octet_length', [TEXT], INTEGER, utf8Length)),
  total('bit_length', [TEXT], INTEGER, (text) => 8 * utf8Length(text)),
  readingLetters(total('upper', [TEXT], TEXT, upperCase)),
  readingLetters(total('lower', [TEXT], TEXT, lowerCase)),
  readingLetters(total('initcap', [TEXT], TEXT, initcap)),

  total('substr', [TEXT, INTEGER], TEXT, (text, start) => substring(text, start)),
  partial('substr', [TEXT, INTEGER, INTEGER], TEXT, substring),
  total('substring', [TEXT, INTEGER], TEXT, (text, start) => substring(text, start)),
  partial('substring', [TEXT, INTEGER, INTEGER], TEXT, substring),
  total('left', [TEXT, INTEGER], TEXT, (text, count) =>
    sliceCharacters(text, 0, count < 0 ? countCharacters(text) + count : count),
  ),
  total('right', [TEXT, INTEGER], TEXT, (text, count) =>
    sliceCharacters(text, count < 0 ? -count : countCharacters(text) - count),
  ),
  partial('split_part', [...TEXTS, INTEGER], TEXT, splitPart),

  total('strpos', TEXTS, INTEGER, position),
  total('locate', TEXTS, INTEGER, (sought, text) => position(text, sought)),
  total('starts_with', TEXTS, BOOLEAN, (text, prefix) => text.startsWith(prefix)),
  total('ends_with', TEXTS, BOOLEAN, (text, suffix) => text.endsWith(suffix)),
  total('contains', TEXTS, BOOLEAN, (text, sought) => text.includes(sought)),

  ...[
    total('ltrim', TEXTS, TEXT, (text, characters = ' ') => trimStart(text, characters)),
    total('rtrim', TEXTS, TEXT, (text, characters = ' ') => trimEnd(text, characters)),
    total('btrim', TEXTS, TEXT, (text, characters = ' ') =>
      trimEnd(trimStart(text, characters), characters),
    ),
    total('lpad', [TEXT, INTEGER, TEXT], TEXT, (text, length, fill = ' ') =>
      joinTexts([padding(text, length, fill), sliceCharacters(text, 0, length)]),
    ),
    total('rpad', [TEXT, INTEGER, TEXT], TEXT, (text, length, fill = ' ') =>
      joinTexts([sliceCharacters(text, 0, length), padding(text, length, fill)]),
    ),
    partial('overlay', [...TEXTS, INTEGER, INTEGER], TEXT, overlay),
  ].flatMap(lastOptional),

  total('replace', [...TEXTS, TEXT], TEXT, (text, from, to) =>
    from === '' ? text : joinTexts(text.split(from), to),
  ),
  total('translate', [...TEXTS, TEXT], TEXT, translate),
  total('repeat', [TEXT, INTEGER], TEXT, repeat),
  total('reverse', [TEXT], TEXT, (text) => Array.from(text).reverse().join('')),
  total('quote_literal', [TEXT], TEXT, quoteLiteral),

  total('ascii', [TEXT], INTEGER, (text) => text.codePointAt(0) ?? 0),
  partial('chr', [INTEGER], TEXT, chr),
  ...inBase('to_bin', 2),
  ...inBase('to_oct', 8),
  ...inBase('to_hex', 16),
];
