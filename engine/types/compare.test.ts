import { expect, test } from 'vitest';
import { EDGE_TEXTS, TYPES, valueOf } from '../testing/edgeValues.ts';
import { comparatorFor, equalMeansIdentical, hashKeyFor } from './compare.ts';
import { formatValue } from './format.ts';
import type { Value } from './type.ts';

test.each(TYPES)('%s values share a Map key exactly when they are equal', (type) => {
  const keyOf = hashKeyFor(type) ?? ((value: Value): Value => value);
  const values = EDGE_TEXTS[type].map((text) => valueOf({ type, text }));
  let identical = true;
  for (const a of values) {
    for (const b of values) {
      const equal = comparatorFor(type)(a, b) === 0;
      expect(new Set([keyOf(a), keyOf(b)]).size).toBe(equal ? 1 : 2);
      if (equal && formatValue(a, type) !== formatValue(b, type)) identical = false;
    }
  }
  expect(equalMeansIdentical(type)).toBe(identical);
});

test('text is ordered by code point, not by UTF-16 unit', () => {
  expect(['😀', '\uffff', 'a', 'B'].sort(comparatorFor('text'))).toEqual([
    'B',
    'a',
    '\uffff',
    '😀',
  ]);
});
