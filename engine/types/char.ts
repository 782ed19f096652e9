/** `char(n)`: text that is padded with spaces, which then do not count. */
import { compareText, countCharacters, cutTo, TEXT, trimEnd } from './text.ts';
import { chained, defineType, safeCast, withModifiers, type SqlType } from './type.ts';

export const withoutPadding = (text: string): string => trimEnd(text, ' ');

export const CHAR = defineType<string>({
  ...TEXT,
  name: 'bpchar',
  equalMeansIdentical: false,
  compare: (a, b) => compareText(withoutPadding(a), withoutPadding(b)),
  hashKey: withoutPadding,
});

export function fixedChar(length: number): SqlType {
  const name = `char(${length})`;
  const pad = safeCast((text: string) => text + ' '.repeat(length - countCharacters(text)));
  return withModifiers(CHAR, name, {
    length,
    fit: (context) => chained(cutTo(length, name, context), pad),
  });
}
