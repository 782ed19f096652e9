import { expect, test } from 'vitest';
import { orSqlError } from '../base/error.ts';
import { openDatabase } from '../open.ts';

const database = openDatabase(`
  CREATE TABLE sales (shop text, season text, amount integer);
  INSERT INTO sales VALUES ('a', 'spring', 1), ('a', 'spring', 2), ('a', 'fall', 4), ('b', NULL, 8);
  CREATE TABLE stock (shop text, pens integer, inks integer);
  INSERT INTO stock VALUES ('a', 1, NULL), ('b', 2, 3);
`);

function answer(sql: string): string {
  const { columns, rows } = database.query(sql);
  const lines = rows.map((row) => row.map((cell) => cell ?? '-').join(' '));
  return [columns.map(({ name }) => name).join(' '), ...lines.sort()].join(' | ');
}

test.each([
  ['SELECT * REPLACE (pens * 10 AS pens) FROM stock', 'shop pens inks | a 10 - | b 20 3'],
  ['SELECT s.* EXCLUDE inks RENAME (pens AS n) FROM stock s', 'shop n | a 1 | b 2'],
  ['SELECT pens + 1 AS a, a * 2 AS b, FROM stock WHERE b > 4', 'a b | 3 6'],
  ['SELECT 9 AS pens, pens AS other FROM stock WHERE pens = 1', 'pens other | 9 1'],
  [
    'SELECT shop, sum(amount) AS total, total * 2 AS twice FROM sales GROUP BY 1',
    'shop total twice | a 7 14 | b 8 16',
  ],
  [
    "SELECT * FROM sales PIVOT (sum(amount) FOR season IN ('spring', 'fall' AS late, NULL AS none))",
    'shop spring late none | a 3 4 - | b - - 8',
  ],
  [
    `SELECT p."'fall'" AS n FROM sales PIVOT (max(amount) FOR season IN ('fall') DEFAULT ON NULL (0)) p`,
    'n | 0 | 4',
  ],
  [
    'SELECT * FROM stock UNPIVOT (n FOR item IN (pens, inks))',
    'shop item n | a pens 1 | b inks 3 | b pens 2',
  ],
  [
    "SELECT * FROM stock UNPIVOT INCLUDE NULLS (inks FOR item IN (inks AS 'Ink'))",
    'shop pens item inks | a 1 Ink - | b 2 Ink 3',
  ],
  ['SELECT 1 AS a, NULL AS b UNION ALL BY NAME SELECT 3 AS c, 2 AS b', 'a b c | - 2 3 | 1 - -'],
  ['SELECT pens * 0 AS pens, count(*) AS n FROM `p.d.stock` GROUP BY pens', 'pens n | 0 2'],
  ['SELECT pens * 0 AS pens, count(*) AS n FROM stock GROUP BY pens', 'pens n | 0 1 | 0 1'],
  [
    'SELECT sum(amount) AS amount FROM `p.d.sales` GROUP BY shop HAVING amount > 7 AND max(amount) > 0',
    'amount | 8',
  ],
  ['SELECT s.shop FROM stock s JOIN sales t ON s.shop = t.shop GROUP BY shop', 'shop | a | b'],
  ['SELECT array_agg(abs(inks) IGNORE NULLS) AS a FROM stock', 'a | {3}'],
  ['SELECT x, i FROM UNNEST([7, 8,]) AS x WITH OFFSET AS i', 'x i | 7 0 | 8 1'],
  ['SELECT shop, x FROM stock LEFT JOIN UNNEST([inks]) x', 'shop x | a - | b 3'],
  ['SELECT shop FROM stock WHERE pens NOT IN UNNEST([1, 5])', 'shop | b'],
  [
    "SELECT \"shop\" AS s, 'a\\'' AS t FROM `my-project.data.stock` # why\n WHERE pens = 1",
    "s t | shop a'",
  ],
  ['SELECT r"\\d" AS a, """x"y""" AS b FROM `p.d.stock` WHERE pens = 1', 'a b | \\d x"y'],
  [
    `{{ config(tags=['a'], meta={'k': {'v': '}}'}}) }} {# it's a note #} {% set n = 1 %}
     WITH stock AS (SELECT 0 AS pens), other AS (SELECT * FROM {{ ref("stock") }})
     SELECT shop, count(*) FROM other JOIN {{ source('shops', 'sales') }} USING (shop)
     {{ dbt_utils.group_by(n=1) }}`,
    'shop count | a 3 | b 1',
  ],
  ['SELECT pens FROM my-project.data.stock', 'pens | 1 | 2'],
  ["SELECT '{{ name }}' AS text", 'text | {{ name }}'],
  ['DECLARE n INT64 DEFAULT 1; SELECT pens FROM stock', 'pens | 1 | 2'],
])('%s', (sql, expected) => {
  expect(answer(sql)).toBe(expected);
});

test.each([
  'SELECT * FROM stock TABLESAMPLE BERNOULLI (50) REPEATABLE (1)',
  'SELECT * FROM stock AT (OFFSET => -60) s',
  "SELECT * FROM stock FOR SYSTEM_TIME AS OF '2024-01-01' AS s",
  'SELECT s FROM stock s',
  'SELECT date(2024, pens, 1) FROM stock',
  'SELECT (SELECT AS STRUCT pens, inks) FROM stock',
  'SELECT * FROM sales PIVOT (sum(amount) FOR season IN (ANY))',
  'SELECT {{ cents(amount) }} AS n FROM sales',
  "SELECT shop FROM {{ ref('sales') }} WHERE season = '{{ var('season') }}'",
  'CREATE TEMP FUNCTION abs(x INT64) AS (x + 1); SELECT abs(pens) FROM stock',
  'DECLARE n INT64 DEFAULT 1; SET n = 2; SELECT n',
])('%s is refused when it is run', (sql) => {
  expect(database.describe(sql).columns).not.toEqual([]);
  expect(orSqlError(() => database.query(sql))).toMatchObject({ kind: 'unsupported' });
});

test.each([
  ["{{ config(a=1) }} SELECT «penz» FROM {{ ref('stock') }}", 'Did you mean "pens"?'],
  ["SELECT 1 FROM «{{ ref('stok') }}»", 'Did you mean "stock"?'],
  ['SELECT * REPLACE (1 AS «penz») FROM stock', 'to replace'],
  ['SELECT «penz» FROM stock, UNNEST([1]) x', 'There is no column'],
  ['SELECT «shop».name FROM stock', 'No table called'],
  ['SELECT pens FROM stock «{% if recent %}» WHERE inks > 0 {% endif %}', 'Paste the compiled SQL'],
  ['SELECT pens FROM stock WHERE inks > 0 «{{ more() }}»', 'Paste the compiled SQL'],
  ['SELECT 1 «{# open»', 'no closing #}'],
])('%s is a located error', (marked, words) => {
  const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  expect(orSqlError(() => database.query(marked.replace(/[«»]/g, '')))).toMatchObject({
    span,
    message: expect.stringContaining(words) as string,
  });
});
