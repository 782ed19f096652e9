/** From a file's bytes or a paste to plain text. Line numbers stay as the user sees them. */
import { SqlError } from '../../base/error.ts';
import { checkLimit } from '../../base/limits.ts';
import { COLOUR_CODE } from '../paste/colourCodes.ts';
import type { Reading } from './reading.ts';

const OTHER_FILES = [
  { magic: 'PK\x03\x04', name: 'a workbook or a zip archive' },
  { magic: '\xD0\xCF\x11\xE0', name: 'an Excel workbook' },
  { magic: '\x1F\x8B', name: 'a gzip archive' },
  { magic: 'PAR1\x15', name: 'a Parquet file' },
  { magic: 'SQLite format 3\0', name: 'an SQLite database' },
  { magic: '%PDF-', name: 'a PDF document' },
  { magic: '\x89PNG', name: 'an image' },
  { magic: '\xFF\xD8\xFF', name: 'an image' },
];

const LEGACY_ENCODINGS = [
  { value: 'windows-1252', label: 'Windows-1252 (Western)' },
  { value: 'windows-1250', label: 'Windows-1250 (Central European)' },
  { value: 'windows-1251', label: 'Windows-1251 (Cyrillic)' },
  { value: 'macintosh', label: 'Mac Roman' },
  { value: 'shift_jis', label: 'Shift JIS (Japanese)' },
  { value: 'gb18030', label: 'GB 18030 (Chinese)' },
  { value: 'euc-kr', label: 'EUC-KR (Korean)' },
  { value: 'utf-8', label: 'UTF-8, with damaged characters' },
];

export function decode(bytes: Uint8Array, reading: Reading): string {
  const head = String.fromCharCode(...bytes.subarray(0, 512));
  const other = OTHER_FILES.find(({ magic }) => head.startsWith(magic));
  if (other) {
    const advice = 'Save the table as CSV, or copy its cells and paste them.';
    throw new SqlError('unsupported', `This file is ${other.name}, not text. ${advice}`);
  }
  const utf16 = utf16Order(head);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const encoding = reading.ask({
      id: 'encoding',
      label: 'Encoding',
      doubt: 'The file is not UTF-8 and does not name its encoding, so check the accented letters.',
      options: LEGACY_ENCODINGS,
      guess: head.startsWith('\xEF\xBB\xBF') ? 'utf-8' : 'windows-1252',
    });
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1 and loses the euro sign.
    const decoder = new TextDecoder(encoding);
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  }
}

/** Without a byte-order mark, UTF-16 shows in the zero byte beside each ASCII character. */
function utf16Order(head: string): string | undefined {
  if (head.startsWith('\xFF\xFE')) return 'utf-16le';
  if (head.startsWith('\xFE\xFF')) return 'utf-16be';
  const zeros = [0, 0];
  for (let index = 0; index < head.length; index++) {
    if (head[index] === '\0') zeros[index % 2]++;
  }
  if (Math.abs(zeros[0] - zeros[1]) <= head.length / 8) return undefined;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}

export function cleanText(source: string, reading: Reading): string {
  checkLimit('scriptCharacters', source.length);
  const lines = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const text = lines.replace(COLOUR_CODE, '');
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
