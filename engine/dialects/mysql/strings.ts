/** MySQL's string functions. Those that search follow the collation, and those that edit do not. */
import { refuse } from '../../base/failures.ts';
import {
  lastOptional,
  partial,
  partialOrNull,
  total,
  type OverloadMaker,
} from '../../functions/define.ts';
import { chooseScalar } from '../../functions/index.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import { BIGINT, BOOLEAN, DOUBLE, INTEGER, TEXT } from '../../types/index.ts';
import type { Int64 } from '../../types/integer.ts';
import {
  checkTextLength,
  countCharacters,
  lowerCase,
  sliceCharacters,
  upperCase,
  utf8Length,
} from '../../types/text.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { concatenation, foldingLike, isNumber, isText } from '../define.ts';
import { alsoNamed, coercing, neverFailing, type Makers } from './coercing.ts';
import { BYTES, CASELESS_TEXT, folded, isCased } from './collation.ts';
import { textOf } from './values.ts';

const TEXTS = [TEXT, TEXT] as const;
const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** For what goes a character at a time, and so takes no ß for ss. */
function foldedSingly(text: string): string {
  return text.replaceAll(/[A-Z]+|[^\0-\x7f]/gu, (part) => {
    const bare = folded(part);
    return bare.length === part.length ? bare : lowerCase(part);
  });
}

/** Position 0 is nowhere, and a negative one counts from the end. */
function substring(text: string, position: Int64, length: Int64 = Infinity): string {
  const start = position > 0 ? Number(position) - 1 : countCharacters(text) + Number(position);
  if (position === 0 || start < 0 || length <= 0) return '';
  return sliceCharacters(text, start, start + Number(length));
}

function locate(sought: string, text: string, position: Int64 = 1): number {
  const start = Number(position) - 1;
  if (start < 0 || start > countCharacters(text)) return 0;
  const letters = Array.from(sliceCharacters(text, start), folded);
  let before = letters.join('').indexOf(folded(sought));
  if (before < 0) return 0;
  // One character may have become several letters.
  let passed = 0;
  while (before > 0) before -= letters[passed++].length;
  return start + passed + 1;
}

function substringIndex(text: string, delimiter: string, count: Int64): string {
  if (delimiter === '' || count === 0) return '';
  const parts = text.split(delimiter);
  return (count > 0 ? parts.slice(0, Number(count)) : parts.slice(Number(count))).join(delimiter);
}

function repeated(text: string, count: Int64): string {
  if (text === '' || count <= 0) return '';
  checkTextLength(text.length * Number(count));
  return text.repeat(Number(count));
}

function padding(name: string, join: (text: string, pad: string) => string): ScalarFunction {
  return partialOrNull(name, [TEXT, BIGINT, TEXT], TEXT, (text, length, filler) => {
    if (length < 0) return null;
    const missing = Number(length) - countCharacters(text);
    if (missing <= 0) return sliceCharacters(text, 0, Number(length));
    const pad = repeated(filler, Math.ceil(missing / countCharacters(filler)));
    return join(text, sliceCharacters(pad, 0, missing));
  });
}

/** TRIM takes off a whole string, again and again, where PostgreSQL takes off any of its characters. */
function trimming(name: string, ends: Readonly<{ start?: true; end?: true }>): ScalarFunction[] {
  const run = (text: string, unwanted: string = ' '): string => {
    if (unwanted === '') return text;
    const step = unwanted.length;
    let [start, end] = [0, text.length];
    if (ends.start) while (text.startsWith(unwanted, start)) start += step;
    if (ends.end) while (end - step >= start && text.endsWith(unwanted, end)) end -= step;
    return text.slice(start, end);
  };
  return lastOptional(total(name, TEXTS, TEXT, run));
}

function insert(text: string, position: Int64, length: Int64, added: string): string {
  if (position < 1 || position > countCharacters(text)) return text;
  const start = Number(position) - 1;
  const rest = length < 0 ? '' : sliceCharacters(text, start + Number(length));
  return sliceCharacters(text, 0, start) + added + rest;
}

function replace(text: string, sought: string, replacement: string): string {
  if (sought === '') return text;
  const parts = text.split(sought);
  checkTextLength(text.length + (parts.length - 1) * (replacement.length - sought.length));
  return parts.join(replacement);
}

const hex = (text: string): string =>
  Array.from(bytesOf(text), (byte) => byte.toString(16).padStart(2, '0'))
    .join('')
    .toUpperCase();

const isSameText = (a: string, b: string): boolean => CASELESS_TEXT.compare(a, b) === 0;

const elt: OverloadMaker = (types) => ({
  name: 'elt',
  params: types.map((_, i) => (i === 0 ? BIGINT : TEXT)),
  returns: TEXT,
  nulls: 'first-or-null',
  canFail: false,
  run: (place, ...texts) => texts[Number(place) - 1] ?? null,
});

/** The place of the first argument among the others, compared as text only if all are text. */
const field: OverloadMaker = (types) => {
  const type = types.some(isNumber) ? DOUBLE : CASELESS_TEXT;
  const { compare }: SqlType = type;
  const run = (sought: Value, ...items: Value[]): number =>
    sought === null
      ? 0
      : items.findIndex((item) => item !== null && compare(item, sought) === 0) + 1;
  const params = types.map(() => type);
  return { name: 'field', params, returns: INTEGER, nulls: 'never', canFail: false, run };
};

/** ICU's patterns and PostgreSQL's agree but for these. */
function commonPattern(pattern: string, text: string): string {
  if (/\\[bBmMyYAZzhpPQ]|\(\?[a-z]|[*+?}][?+]|\[\[:[<>]/.test(pattern) || /[\n\r]/.test(text)) {
    refuse("This regular expression of MySQL's, or one across lines, is not supported.");
  }
  return pattern;
}

function matching(name: string): readonly [string, OverloadMaker] {
  const make: OverloadMaker = (types) => {
    const caseless = types.length === 2 ? chooseScalar('~*', TEXTS) : undefined;
    const run = (text: string, pattern: string): boolean =>
      caseless?.run(text, commonPattern(pattern, text)) === true;
    return caseless && partial(name, TEXTS, BOOLEAN, run);
  };
  return [name, make];
}

/** Under BINARY, `_` stands for one byte. */
const bytewise = (text: string): string =>
  Array.from(bytesOf(text), (byte) => String.fromCharCode(byte)).join('');

const like: OverloadMaker = (types) => {
  const cased = types.some(isCased);
  const asIs = (text: string): string => text;
  const [, make] = foldingLike(
    cased ? (types.includes(BYTES) ? bytewise : asIs) : foldedSingly,
    '\\',
  );
  const fn = make(types.map(() => TEXT));
  return fn && { ...fn, params: types.map((type) => (isCased(type) ? type : TEXT)) };
};

/** It replaces every match, whatever its case. */
function replacing(types: readonly SqlType[]): ScalarFunction | undefined {
  const shared =
    types.length === 3 ? chooseScalar('regexp_replace', [...TEXTS, ...TEXTS]) : undefined;
  if (!shared) return undefined;
  return partial('regexp_replace', [...TEXTS, TEXT], TEXT, (text, pattern, replacement) => {
    // A group is $1 there, and engines differ on which of two alternatives they take.
    if (/[$\\]/.test(replacement) || pattern.includes('|')) {
      refuse("MySQL's REGEXP_REPLACE with groups or alternatives is not supported.");
    }
    return text && (shared.run(text, commonPattern(pattern, text), replacement, 'gi') as string);
  });
}

export const STRING_FUNCTIONS: Makers = [
  ['regexp_replace', replacing],
  concatenation('concat', 'strict', textOf),
  concatenation('concat_ws', 'first', textOf),
  ['like', like],
  ['elt', elt],
  ['field', field],
  matching('~'),
  [
    'hex',
    (types) =>
      types.length === 1 && isText(types[0]) ? total('hex', [TEXT], TEXT, hex) : undefined,
  ],
  matching('regexp_like'),
  ...coercing([
    ...alsoNamed(total('length', [TEXT], INTEGER, utf8Length), 'octet_length'),
    total('bit_length', [TEXT], INTEGER, (text) => 8 * utf8Length(text)),
    ...alsoNamed(total('char_length', [TEXT], INTEGER, countCharacters), 'character_length'),
    ...alsoNamed(total('upper', [TEXT], TEXT, upperCase), 'ucase'),
    ...alsoNamed(total('lower', [TEXT], TEXT, lowerCase), 'lcase'),
    total('reverse', [TEXT], TEXT, (text) => Array.from(text).reverse().join('')),
    total('left', [TEXT, BIGINT], TEXT, (text, count) => substring(text, 1, count)),
    total('right', [TEXT, BIGINT], TEXT, (text, count) =>
      count <= 0 ? '' : sliceCharacters(text, Math.max(countCharacters(text) - Number(count), 0)),
    ),
    ...['substring', 'substr', 'mid'].flatMap((name) =>
      lastOptional(total(name, [TEXT, BIGINT, BIGINT], TEXT, substring)),
    ),
    total('substring_index', [...TEXTS, BIGINT], TEXT, substringIndex),
    ...lastOptional(total('locate', [...TEXTS, BIGINT], INTEGER, locate)),
    ...alsoNamed(
      total('instr', TEXTS, INTEGER, (text, sought) => locate(sought, text)),
      'position',
    ),
    total('find_in_set', TEXTS, INTEGER, (sought, list) =>
      list === '' ? 0 : list.split(',').findIndex((item) => isSameText(item, sought)) + 1,
    ),
    total('strcmp', TEXTS, INTEGER, (a, b) => Math.sign(CASELESS_TEXT.compare(a, b))),
    total('replace', [...TEXTS, TEXT], TEXT, replace),
    total('insert', [TEXT, BIGINT, BIGINT, TEXT], TEXT, insert),
    total('repeat', [TEXT, BIGINT], TEXT, repeated),
    total('space', [BIGINT], TEXT, (count) => repeated(' ', count)),
    neverFailing(padding('lpad', (text, pad) => pad + text)),
    neverFailing(padding('rpad', (text, pad) => text + pad)),
    ...trimming('btrim', { start: true, end: true }),
    ...trimming('ltrim', { start: true }),
    ...trimming('rtrim', { end: true }),
    total('ascii', [TEXT], INTEGER, (text) => bytesOf(text).at(0) ?? 0),
    total('ord', [TEXT], BIGINT, (text) =>
      bytesOf(sliceCharacters(text, 0, 1)).reduce((code, byte) => code * 256 + byte, 0),
    ),
  ]),
];
