import { describe, expect, it } from 'vitest';
import { importTable } from './index.ts';

const FRAMES = {
  psql: `
shop=# select * from t;
 id |   name
----+----------
  1 | a | 東京
    | Bo
(2 rows)
`,
  'psql with a marker and Unicode lines': `
 id │   name
────┼──────────
  1 │ a | 東京
  ∅ │ Bo
`,
  MySQL: `
+------+----------+
| id   | name     |
+------+----------+
|    1 | a | 東京 |
| NULL | Bo       |
+------+----------+
2 rows in set (0.00 sec)

mysql>`,
  'SQLite, which counts a wide character as one': `
    +----+--------+
    | id |  name  |
    +----+--------+
    | 1  | a | 東京 |
    |    | Bo     |
    +----+--------+`,
  Spark: `
+----+--------+
|  id|    name|
+----+--------+
|   1|a | 東京|
|null|      Bo|
+----+--------+`,
  DuckDB: `
┌───────┬──────────┐
│  id   │   name   │
│ int32 │ varchar  │
├───────┼──────────┤
│     1 │ a | 東京 │
│  NULL │ Bo       │
├───────┴──────────┤
│ 2 rows 2 columns │
└──────────────────┘`,
  ClickHouse: `
   ┌───id─┬─name─────┐
1. │    1 │ a | 東京 │
2. │ ᴺᵁᴸᴸ │ Bo       │
   └──────┴──────────┘

2 rows in set. Elapsed: 0.002 sec.`,
  Polars: `
shape: (2, 2)
┌──────┬──────────┐
│ id   ┆ name     │
│ ---  ┆ ---      │
│ i32  ┆ str      │
╞══════╪══════════╡
│ 1    ┆ a | 東京 │
│ null ┆ Bo       │
└──────┴──────────┘`,
  'written Markdown': `
id | name
|-:|:-|
1 | a \\| 東京
NULL | Bo`,
  sqlcmd: `
id          name
----------- --------
          1 a | 東京
       NULL Bo

(2 rows affected)`,
};

describe('frames', () => {
  it.each(Object.entries(FRAMES))('reads the frame of %s', (_, text) => {
    const { columns, rows } = importTable(text);
    expect(columns).toEqual([
      { name: 'id', type: 'integer', nullable: true },
      { name: 'name', type: 'text', nullable: false },
    ]);
    expect(rows).toEqual([
      ['1', 'a | 東京'],
      [null, 'Bo'],
    ]);
  });

  it.each([
    ['psql', ' s | n \n---+---\n a+| 1\n b | \n c | 2\n(2 rows)\n'],
    ['MySQL', '+-----+---+\n| s   | n |\n+-----+---+\n| a\nb | 1 |\n| c   | 2 |\n+-----+---+\n'],
    [
      'SQLite',
      '+---+---+\n| s | n |\n+---+---+\n| a | 1 |\n| b |   |\n+---+---+\n| c | 2 |\n+---+---+\n',
    ],
  ])("joins the lines of a value in %s's frame", (_, text) => {
    expect(importTable(text).rows).toEqual([
      ['a\nb', '1'],
      ['c', '2'],
    ]);
  });

  it('reads one column, with its blank row and a plus that is text', () => {
    expect(importTable('  s  \n-----\n C++\n\n a\n(3 rows)\n').rows).toEqual([
      ['C++'],
      [null],
      ['a'],
    ]);
  });

  it('reads a table without rows', () => {
    const box =
      '┌───────┬──────┐\n│   a   │  b   │\n│ int64 │ date │\n├───────┴──────┤\n│    0 rows    │\n└──────────────┘';
    expect(importTable(box)).toMatchObject({
      columns: [{ type: 'bigint' }, { type: 'date' }],
      rows: [],
    });
  });

  it('keeps what a database printed as it is', () => {
    const box = '┌─────────┐\n│    a    │\n│ varchar │\n├─────────┤\n│ true    │\n└─────────┘';
    expect(importTable(box).rows).toEqual([['true']]);
    expect(importTable('  a  |    b\n-----+----------\n 1,5 | 1/2/2024\n').rows).toEqual([
      ['1,5', '1/2/2024'],
    ]);
  });

  it('does not take a frame inside a CSV value for the table', () => {
    expect(importTable('id,log\n1,"x\n a | b\n---+---\n"\n').rows).toEqual([
      ['1', 'x\n a | b\n---+---\n'],
    ]);
  });

  it.each([
    ['elided rows', '┌───┐\n│ a │\n├───┤\n│ 1 │\n│ · │\n│ 9 │\n└───┘', /^Line 5 stands for rows/],
    [
      'elided columns',
      '┌───┬───┐\n│ a │ … │\n├───┼───┤\n│ 1 │ … │\n└───┴───┘',
      /^Line 2 shows that columns/,
    ],
    [
      'the top rows only',
      '+-+\n|a|\n+-+\n|1|\n+-+\nonly showing top 1 row',
      /^Line 6 says that only part/,
    ],
    ['a wrong count', ' a | b\n---+---\n 1 | 2\n(2 rows)', /^Line 4 gives the row count as 2/],
    [
      'a row that does not fit',
      '+---+---+\n| a | b |\n+---+---+\n| 1 |\n| 2 | 3 |\n+---+---+',
      /^Line 4 does not fit/,
    ],
    ['no names', '+---+\n| 1 |\n| 2 |\n+---+', /^Line 2 should hold column names/],
    ['a second table', ' a | b\n---+---\n 1 | 2\n\n c | d\n---+---\n', /^Line 5 has more rows/],
    ['a list of records', '-[ RECORD 1 ]\na | 1\n', /^Line 1 starts a list of records/],
  ])('refuses %s', (_, text, message) => {
    expect(() => importTable(text)).toThrow(message);
  });
});
