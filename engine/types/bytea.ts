/** Bytes, held as their hexadecimal digits, which sort as the bytes do. */
import { invalidInput } from '../base/failures.ts';
import { compareText } from './text.ts';
import { defineType } from './type.ts';

const hexOfByte = (byte: number): string => byte.toString(16).padStart(2, '0');

function hexOfText(text: string): string {
  return Array.from(new TextEncoder().encode(text), hexOfByte).join('');
}

/** Pairs of digits, which may have white space between them. Nothing for any other text. */
export function readHex(text: string): string | undefined {
  const groups = text.split(/[ \t\n\r]+/);
  const isValid = groups.every((group) => group.length % 2 === 0 && !/[^\da-f]/i.test(group));
  return isValid ? groups.join('').toLowerCase() : undefined;
}

/** Either `\x` and hexadecimal digits, or text in which `\\` and `\377` stand for a byte. */
function parseBytea(text: string): string {
  if (text.startsWith('\\x')) return readHex(text.slice(2)) ?? invalidInput('bytea', text);
  return text.replace(/\\\\|\\[0-3][0-7]{2}|\\|[^\\]+/g, (part) => {
    if (part === '\\') invalidInput('bytea', text);
    if (part === '\\\\') return hexOfText('\\');
    return part.startsWith('\\') ? hexOfByte(parseInt(part.slice(1), 8)) : hexOfText(part);
  });
}

export const BYTEA = defineType<string>({
  name: 'bytea',
  category: 'bytes',
  parse: parseBytea,
  format: (digits) => `\\x${digits}`,
  compare: compareText,
  sample: (rank) => `\\x${hexOfText(String(rank))}`,
  oddSamples: ['\\x', '\\x00', '\\xff'],
});
