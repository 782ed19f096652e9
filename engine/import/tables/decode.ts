/** From a file's bytes or a paste to plain text. Line numbers stay as the user sees them. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import stripAnsi from 'strip-ansi';
import { SqlError } from '../../base/error.ts';
import { checkLimit } from '../../base/limits.ts';
import type { Reading } from './reading.ts';

const LEGACY_ENCODINGS = {
  'windows-1252': 'Windows-1252 (Western)',
  'windows-1250': 'Windows-1250 (Central European)',
  'windows-1251': 'Windows-1251 (Cyrillic)',
  macintosh: 'Mac Roman',
  shift_jis: 'Shift JIS (Japanese)',
  gb18030: 'GB 18030 (Chinese)',
  'euc-kr': 'EUC-KR (Korean)',
  'utf-8': 'UTF-8, with damaged characters',
};

const NOT_TEXT =
  'This is not a text file. It holds a NUL character. Save a workbook as CSV, and UTF-16 text with a byte-order mark.';

/** Unicode, unless the bytes are not valid as such. Then the encoding is the user's to choose. */
function textOf(bytes: Uint8Array, reading: Reading): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    const chosen = reading.ask({
      id: 'encoding',
      label: 'Encoding',
      doubt: 'The file is not UTF-8 and does not name its encoding, so check the accented letters.',
      options: LEGACY_ENCODINGS,
      guess: 'windows-1252',
    });
    return legacyHookDecode(bytes, chosen);
  }
}

export function decode(bytes: Uint8Array, reading: Reading): string {
  const text = textOf(bytes, reading);
  if (text.slice(0, 100).includes('\0')) throw new SqlError('unsupported', NOT_TEXT);
  return text;
}

export function cleanText(source: string, reading: Reading): string {
  checkLimit('scriptCharacters', source.length);
  const lines = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const text = stripAnsi(lines);
  if (text.length < lines.length) reading.warn('Terminal colour codes were removed.');
  if (text.includes('\0')) {
    const line = lineAt(text, text.indexOf('\0'));
    throw reading.errorAt(line, 'holds a NUL character, which SQL text cannot hold.');
  }
  if (text.includes('\uFFFD')) {
    const line = lineAt(text, text.indexOf('\uFFFD'));
    reading.warn(`Line ${line} has a character that was damaged by a wrong encoding.`);
  }
  return insideFence(text, reading);
}

export function countOf(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function lineAt(text: string, offset: number): number {
  return countOf(text.slice(0, offset), '\n') + 1;
}

function insideFence(text: string, reading: Reading): string {
  const opening = /^ *(```|~~~)[\w-]* *\n/m.exec(text);
  if (!opening) return text;
  const before = text.slice(0, opening.index);
  const isInQuotedCell = countOf(before, '"') % 2 === 1;
  if (isInQuotedCell) return text;
  const rest = text.slice(opening.index + opening[0].length);
  const closing = new RegExp(`^ *${opening[1]} *$`, 'm').exec(rest);
  const inside = rest.slice(0, closing?.index);
  if (inside.trim() === '') return before;
  const after = closing ? rest.slice(closing.index + closing[0].length) : '';
  if ((before + after).trim() !== '') reading.warn('The text outside the code fence was left out.');
  return '\n'.repeat(lineAt(text, opening.index)) + inside;
}
