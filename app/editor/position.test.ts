import { expect, it } from 'vitest';
import { offsetAt, positionAt } from './position.ts';

const TEXT = 'a\r\nbc\nd\re';

it.each([
  ['a', 1, 1],
  ['c', 2, 2],
  ['d', 3, 1],
  ['e', 4, 1],
])('finds %s whatever ends the lines', (letter, lineNumber, column) => {
  expect(positionAt(TEXT, TEXT.indexOf(letter))).toEqual({ lineNumber, column });
  expect(offsetAt(TEXT, { lineNumber, column })).toBe(TEXT.indexOf(letter));
});
