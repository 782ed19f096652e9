import { invalidInput } from '../base/failures.ts';
import { compareText } from './text.ts';
import { defineType } from './type.ts';

/** A hyphen may follow any group of four digits. */
const DIGITS = /^[\da-f]{4}(?:-?[\da-f]{4}){7}$/i;

function hyphenated(digits: string): string {
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function parseUuid(text: string): string {
  const bare = text.replace(/^\{(.*)\}$/, '$1');
  if (!DIGITS.test(bare)) invalidInput('uuid', text);
  return hyphenated(bare.replaceAll('-', '').toLowerCase());
}

export const UUID = defineType<string>({
  name: 'uuid',
  category: 'uuid',
  parse: parseUuid,
  format: (text) => text,
  compare: compareText,
  sample: (rank) => hyphenated((rank + 1).toString(16).padStart(32, '0')),
  oddSamples: [hyphenated('0'.repeat(32)), hyphenated('f'.repeat(32))],
});
