/** SQLite's functions of text. */
import { refuse } from '../../base/failures.ts';
import { chooseScalar } from '../../functions/index.ts';
import { joinTexts } from '../../functions/strings.ts';
import { BIGINT, TEXT } from '../../types/index.ts';
import { foldingLike, isText } from '../define.ts';
import { OR_NULL, strict, withNulls, type Maker } from './anyValues.ts';
import { lower, upper, WRITTEN_COLLATIONS } from './collations.ts';
import { printf } from './printf.ts';
import { asInteger, asLiteral, asText, type Stored } from './values.ts';

const charactersOf = (value: Stored): string[] => Array.from(asText(value));
const bytesOf = (value: Stored): Uint8Array => new TextEncoder().encode(asText(value));

const textsOf = (values: readonly (Stored | null)[]): string[] =>
  values.flatMap((value) => (value === null ? [] : asText(value)));

/** A negative start counts from the end, and a negative length takes what comes before. */
function substring(text: Stored, from: Stored, length: Stored = Infinity): string {
  const characters = charactersOf(text);
  const [place, count] = [from, length].map((value) => Number(asInteger(value)));
  const start = place < 0 ? characters.length + place : place - 1;
  const ends = count < 0 ? [start + count, start] : [start, start + count];
  return characters.slice(...ends.map((end) => Math.max(end, 0))).join('');
}

function trimming(name: string, side: 'start' | 'end' | 'both'): Maker {
  return strict(name, [1, 2], TEXT, (text, unwanted = ' ') => {
    const [characters, dropped] = [charactersOf(text), new Set(charactersOf(unwanted))];
    const isKept = (character: string): boolean => !dropped.has(character);
    if (!characters.some(isKept)) return '';
    const start = side === 'end' ? 0 : characters.findIndex(isKept);
    const end = side === 'start' ? undefined : characters.findLastIndex(isKept) + 1;
    return characters.slice(start, end).join('');
  });
}

function position(text: Stored, sought: Stored): bigint {
  const at = asText(text).indexOf(asText(sought));
  return BigInt(at < 0 ? 0 : charactersOf(asText(text).slice(0, at)).length + 1);
}

/** With nothing to look for, not even a NULL replacement counts. */
function replace(text: Stored | null, sought: Stored | null, by: Stored | null): string | null {
  if (text === null || sought === null) return null;
  if (sought === '') return asText(text);
  return by === null ? null : joinTexts(asText(text).split(asText(sought)), asText(by));
}

function character(code: Stored | null): string {
  const point = Number(asInteger(code ?? 0n));
  const isCharacter = point > 0 && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  return isCharacter
    ? String.fromCodePoint(point)
    : refuse(`SQLite's char(${point}) is not supported.`);
}

const escaped = (part: string): string => (/[\w\P{ASCII}]/u.test(part) ? part : `\\${part}`);

/** As a regular expression. A set that is never closed matches nothing. */
function globPattern(glob: string): string | undefined {
  const parts: string[] = glob.match(/\[(?:\^.|[^^])[^\]]*\]|./gsu) ?? [];
  if (parts.includes('[')) return undefined;
  const translate = (part: string): string => {
    if (part === '*') return '.*';
    if (part === '?') return '.';
    if (!part.startsWith('[')) return escaped(part);
    const opening = part[1] === '^' ? '[^' : '[';
    const members = part
      .slice(opening.length, -1)
      .replace(/(.)-(.)|./gsu, (member, low?: string, high?: string) =>
        low && high ? `${escaped(low)}${low <= high ? `-${escaped(high)}` : ''}` : escaped(member),
      );
    return `${opening}${members}]`;
  };
  return `^${parts.map(translate).join('')}$`;
}

function glob(pattern: Stored, text: Stored): bigint {
  const expression = globPattern(asText(pattern));
  const matches = chooseScalar('~', [TEXT, TEXT]);
  return expression && matches?.run(asText(text), expression) ? 1n : 0n;
}

const NEVER = { nulls: 'never' } as const;

export const STRING_FUNCTIONS: readonly Maker[] = [
  strict('||', 2, TEXT, (a, b) => joinTexts([asText(a), asText(b)])),
  withNulls('concat', [1, Infinity], TEXT, (...values) => joinTexts(textsOf(values)), NEVER),
  withNulls(
    'concat_ws',
    [2, Infinity],
    TEXT,
    (separator, ...values) =>
      separator === null ? null : joinTexts(textsOf(values), asText(separator)),
    { nulls: 'first' },
  ),
  strict('lower', 1, TEXT, (text) => lower(asText(text))),
  strict('upper', 1, TEXT, (text) => upper(asText(text))),
  strict('length', 1, BIGINT, (text) => BigInt(charactersOf(text).length)),
  strict('octet_length', 1, BIGINT, (text) => BigInt(bytesOf(text).length)),
  strict('substr', [2, 3], TEXT, substring),
  strict('substring', [2, 3], TEXT, substring),
  trimming('trim', 'both'),
  trimming('btrim', 'both'),
  trimming('ltrim', 'start'),
  trimming('rtrim', 'end'),
  strict('instr', 2, BIGINT, position),
  withNulls('replace', 3, TEXT, replace, { nulls: 'first-or-null' }),
  strict(
    'unicode',
    1,
    BIGINT,
    (text) => (text === '' ? null : BigInt(asText(text).codePointAt(0) ?? 0)),
    OR_NULL,
  ),
  withNulls('char', [0, Infinity], TEXT, (...codes) => codes.map(character).join(''), {
    ...NEVER,
    canFail: true,
  }),
  withNulls(
    'hex',
    1,
    TEXT,
    (value) =>
      upper(
        Array.from(bytesOf(value ?? ''), (byte) => byte.toString(16).padStart(2, '0')).join(''),
      ),
    NEVER,
  ),
  withNulls('quote', 1, TEXT, (value) => (value === null ? 'NULL' : asLiteral(value)), NEVER),
  ...['printf', 'format'].map((name) =>
    withNulls(
      name,
      [1, Infinity],
      TEXT,
      (format, ...values) => (format === null ? null : printf(asText(format), values)),
      { nulls: 'first', canFail: true },
    ),
  ),
  foldingLike(lower, ''),
  strict('glob', 2, BIGINT, glob, { canFail: true }),
  ...Object.entries(WRITTEN_COLLATIONS).map(([name, type]) =>
    strict(`collate ${name}`, 1, (params) => (params.every(isText) ? type : undefined), asText, {
      spell: (operand) => `${operand(0, 'postfix')} COLLATE ${upper(name)}`,
    }),
  ),
];
