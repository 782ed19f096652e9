import { expect, test } from 'vitest';
import { edgeTexts, TYPES, valueOf } from '../testing/edgeValues.ts';
import { formatValue } from './format.ts';
import { TEXT } from './text.ts';
import type { Value } from './type.ts';

test.each(TYPES)('$name values share a Map key exactly when they are equal', (type) => {
  const keyOf = type.hashKey ?? ((value: Value): Value => value);
  const values = edgeTexts(type).map((text) => valueOf({ type, text }));
  let identical = true;
  for (const a of values) {
    for (const b of values) {
      const equal = type.compare(a, b) === 0;
      expect(new Set([keyOf(a), keyOf(b)]).size).toBe(equal ? 1 : 2);
      if (equal && formatValue(a, type) !== formatValue(b, type)) identical = false;
    }
  }
  expect(identical || !type.equalMeansIdentical).toBe(true);
});

test('text is ordered by code point, not by UTF-16 unit', () => {
  expect(['😀', '\uffff', 'a', 'B'].sort(TEXT.compare)).toEqual(['B', 'a', '\uffff', '😀']);
});
