import { expect, test } from 'vitest';
import { runSetup } from '../statements/setup.ts';
import { compareQueries } from './comparison.ts';
import { createSearchApi } from './searchApi.ts';

const [left, right] = ['SELECT DISTINCT a FROM t', 'SELECT a FROM t'];

function foundSetup(setup: string): string {
  const api = createSearchApi();
  api.start({ scenario: { setup, query: left, options: {} }, other: right, shrinksOwnData: false });
  let report = api.advance(500);
  while (report && !report.isAtRest) report = api.advance(500);
  return report?.counterexample?.setup ?? '';
}

test('a find takes the place of the rows, and leaves the rest of the setup', () => {
  expect(
    foundSetup('-- Mine\nCREATE TABLE t (a int);\nINSERT INTO t VALUES (7);\nUPDATE t SET a = 8'),
  ).toBe('-- Mine\nCREATE TABLE t (a int);\n\nINSERT INTO t VALUES\n  (1),\n  (1);\n');
});

test.each([
  'CREATE TABLE t AS SELECT * FROM (VALUES (7), (8)) v (a)',
  "CREATE TABLE t (a, b); INSERT INTO t VALUES (7, 'x') -- untyped",
  'CREATE TABLE t (a int);\nCOPY t FROM stdin;\n7\n8\n',
  'BEGIN; CREATE TABLE t (a serial); INSERT INTO t DEFAULT VALUES; COMMIT;',
])('a find loads in the place of %j, and is found again unchanged', (original) => {
  const setup = foundSetup(original);
  expect(compareQueries(runSetup, { setup, left, right }).report).toMatchObject({
    headline: 'The queries differ: 1 row only in B.',
  });
  expect(foundSetup(setup)).toBe(setup);
});
