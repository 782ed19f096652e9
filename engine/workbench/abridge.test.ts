import { expect, it } from 'vitest';
import { createPlayground } from './playground.ts';

it('gives the page the first rows of a big result, and a difference that comes after them', () => {
  const report = createPlayground().report({
    setup: 'CREATE TABLE t AS SELECT n, nullif(n, 110000) AS m FROM generate_series(1, 120000) n',
    query: 'SELECT n, m * 0 FROM t',
    options: { bugs: ['multiply-by-zero'] },
  });
  expect(report.headline).toBe('The optimized plan gets a value wrong in 1 row.');
  expect(report.original.rows).toHaveLength(100_001);
  expect(report.original.omitted).toBe(19_999);
  const last = report.diff.rows.at(-1);
  expect(report.original.rows[last.original]).toEqual(['110000', null]);
  expect(report.optimized.rows[last.optimized]).toEqual(['110000', '0']);
}, 60_000);

it('leaves a small result whole', () => {
  const report = createPlayground().report({ setup: '', query: 'VALUES (1), (2)', options: {} });
  expect(report.original).toMatchObject({ rows: [['1'], ['2']] });
  expect(report.original.omitted).toBeUndefined();
});
