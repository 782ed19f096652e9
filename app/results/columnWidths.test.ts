import { expect, it } from 'vitest';
import type { Result } from '../../engine/database/report.ts';
import { columnWidths } from './columnWidths.ts';

function resultOf(...rows: Result['rows']): Result {
  const columns = ['a', 'b', 'c', 'long_name'].map((name) => ({
    name,
    type: 'text',
    nullable: true,
  }));
  return { columns, rows };
}

it('fits the widest value or name on either side, within limits', () => {
  const left = resultOf([null, 'x'.repeat(500), 'short', '1']);
  const right = resultOf(['', 'x', '日本語のなまえ', '2']);
  expect(columnWidths([left, right])).toEqual([6, 48, 14, 10]);
});
