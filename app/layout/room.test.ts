import { expect, test } from 'vitest';
import { roomForQuery } from './room.ts';

const WINDOW = { width: 1440, height: 900 };
const linesOf = (count: number, length: number): string =>
  Array.from({ length: count }, () => 'x'.repeat(length)).join('\n');

test('a short query keeps the usual room, even if it wraps', () => {
  const usual = { width: 28, height: 27, isLong: false };
  expect(roomForQuery('', WINDOW)).toEqual(usual);
  expect(roomForQuery(linesOf(1, 120), WINDOW)).toEqual(usual);
});

test('more lines take more height, and only long ones take width', () => {
  expect(roomForQuery(linesOf(12, 30), WINDOW)).toMatchObject({ width: 28, height: 41 });
  expect(roomForQuery(linesOf(60, 30), WINDOW)).toMatchObject({ width: 28, height: 54 });
  expect(roomForQuery(linesOf(60, 80), WINDOW)).toMatchObject({ width: 50, height: 54 });
});
