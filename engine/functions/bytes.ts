import { invalidInput, quoted, refuse } from '../base/failures.ts';
import { BYTEA, readHex } from '../types/bytea.ts';
import { INTEGER, TEXT } from '../types/index.ts';
import { partial, total } from './define.ts';
import type { ScalarFunction } from './signature.ts';
import { joinTexts } from './strings.ts';

function requireHex(format: string): void {
  if (format.toLowerCase() !== 'hex') refuse(`The encoding ${quoted(format)} is not supported.`);
}

export const BYTES: readonly ScalarFunction[] = [
  total('length', [BYTEA], INTEGER, (digits) => digits.length / 2),
  total('octet_length', [BYTEA], INTEGER, (digits) => digits.length / 2),
  total('||', [BYTEA, BYTEA], BYTEA, (a, b) => joinTexts([a, b])),
  partial('encode', [BYTEA, TEXT], TEXT, (digits, format) => {
    requireHex(format);
    return digits;
  }),
  partial('decode', [TEXT, TEXT], BYTEA, (text, format) => {
    requireHex(format);
    return readHex(text) ?? invalidInput('bytea', text);
  }),
];
