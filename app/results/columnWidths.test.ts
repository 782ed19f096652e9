import { expect, it } from 'vitest';
import type { Result } from '../../engine/database/report.ts';
import { columnWidths, pagedColumns } from './columnWidths.ts';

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

it('a long number is never cut short', () => {
  const columns = [{ name: 'n', type: 'numeric', nullable: false }];
  expect(columnWidths([{ columns, rows: [['9'.repeat(70)]] }])).toEqual([70]);
});

it('columns that do not all fit are shared out into pages as wide as the room', () => {
  const room = { width: 300, character: 10 };
  expect(pagedColumns([10, 10], room).map(({ pixels }) => pixels)).toEqual([116, 116]);
  expect(pagedColumns([10, 10, 10], room)).toEqual([
    { pixels: 116, startsPage: false },
    { pixels: 164, startsPage: false, further: 1 },
    { pixels: 300, startsPage: true },
  ]);
});
