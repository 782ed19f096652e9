import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findInPaste, readPaste, splitScript } from './index.ts';

const messages = (pasted: string): string[] => readPaste(pasted).notes.map((note) => note.message);

describe('clean SQL comes through unchanged', () => {
  const SETUP = `-- People; and pets
CREATE TABLE t (
  a int, -- it's the key
  s text
);  /* a comment
INSERT INTO t VALUES (0, 'not this'); /* nested; */
*/

# MySQL's comment
INSERT INTO t VALUES (1, 'one;
mysql> select 1;
+---+
\`\`\`
Query OK, 1 row affected

GO
two\u00A0words'), (2, $x$ ; $$ ' $x$), (3, 'C:\\'), (4, 'it\\'s; ok'), (5, E'\\'; ');`;

  it.each([
    'SELECT a FROM t;',
    '-- first\nSELECT a -- second\nFROM t -- third\n-- fourth',
    'SELECT a\n\nFROM t\n\nWHERE a\n> 1\n\nORDER BY a',
    'SELECT\na\nD\nFROM t',
    'SELECT a\n-------\nFROM t\n-------\nWHERE a = 1',
    'SELECT a\n+ 1\n- 2 FROM t',
    "SELECT s\n|| 'x' ||\ns FROM t",
    'SELECT a\n| 4 |\n8 FROM t',
    'SELECT a # 3 FROM t;',
    'SELECT a\n% 2\nFROM t;',
    'SELECT t\n.a\nFROM t;',
    'SELECT a FROM t LIMIT\n:count OFFSET 1;',
    'SELECT a // 3 FROM t;',
    'SELECT a\n::text FROM t',
    'SELECT a FROM t LIMIT\n5',
    'SELECT 1\nUNION ALL\nSELECT 2',
    'SELECT 1\n\nEXCEPT\n\n(SELECT 2)',
    'WITH x AS (SELECT 1)\n\nSELECT * FROM x',
    'WITH\nx AS\n(SELECT 1),\ny (b) AS (SELECT 2)\nSELECT * FROM x',
    'WITH RECURSIVE\n  -- counts\n  r(\n  i\n) AS (SELECT 1) SELECT * FROM r',
    'EXPLAIN ANALYZE\nSELECT a FROM t',
    'EXPLAIN (COSTS OFF)\nWITH x AS (SELECT 1)\nSELECT * FROM x',
    '(\n  SELECT 1\n)\nUNION\n(\n  SELECT 2\n)',
    'Select a b, s this From t that',
    'SELECT a AS "Total: all" FROM [my; table]',
    'SELECT t.\na FROM t',
    'SELECT CASE WHEN a = 1\nTHEN 1\nELSE 2\nEND\nresult\nFROM t',
    'SELECT *\nFROM t\n  this JOIN t that\n  ON this.a = that.a',
    'SELECT *\nFROM t x\nLEFT ANTI JOIN t y\nUSING (a)',
    'SELECT a FROM t WHERE a IS NOT DISTINCT FROM\nNULL',
    'SELECT a FROM t WHERE s IS\nNULL',
    'FROM t\nSELECT a',
    'FROM t',
    'TABLE t',
    'VALUES (1),\n(2)',
    'VALUES 1, 2',
    'SELECT 1',
    'select*from t',
    'SELECT version()',
    'SELECT a FROM t WHERE\na>(SELECT 1) AND\na>d',
    'SELECT a\n/\n2 FROM t',
    'SELECT a FROM t ORDER BY a FETCH FIRST ROW\nWITH TIES',
    'SELECT a wrong\nFROM t\nJOIN u correct\nUSING (a)',
    '-- a > select 1\nSELECT 2',
    'SELECT a FROM t WHERE\ncr > 5 AND\n1> 0',
    "SELECT s\n-> 'key',\n'>' FROM t",
    'SELECT a FROM t GROUP BY a\nWITH ROLLUP;',
    'SELECT a FROM t\nUSE INDEX (i);',
    'SELECT a FROM t ORDER BY a\nDESC;',
  ])('%s', (query) => {
    expect(readPaste(`${SETUP}\n${query}\n`)).toEqual({
      choices: [{ setup: SETUP, query }],
      setup: SETUP,
      notes: [],
    });
  });

  it.each([
    'CREATE TABLE u AS\nSELECT 1;',
    'CREATE TABLE u\nSELECT 1;',
    "copy (\n  select 1\n) to 'file';",
    'create dynamic table u lag = 1 as\nselect 1;',
    'prepare p as\nselect 1;',
    'DESCRIBE WITH x AS (SELECT 1)\nSELECT * FROM x;',
    "IF OBJECT_ID('u') IS NOT NULL\n  DROP TABLE u;",
    'INSERT INTO t SELECT a\n| 4 |\n8 FROM t;',
    'CREATE SEQUENCE s\n  START WITH 1\n  NO MINVALUE\n  CACHE 1;',
    'ALTER TABLE ONLY t\n  ALTER COLUMN a SET DEFAULT 1;',
    "SELECT pg_catalog.set_config('search_path', '', false);",
    'CREATE TABLE\nu (a int);',
    'CREATE TABLE u (a int)\nWITH (bucket_count = 4);',
    'CREATE VIEW u AS\nWITH x AS (SELECT 1)\nSELECT * FROM x;',
    'INSERT INTO t (a)\n\nSELECT 1;',
    'INSERT INTO t\nWITH x AS (SELECT 1)\nSELECT * FROM x;',
    'INSERT INTO t\nVALUES (1)\nON CONFLICT (a) DO UPDATE\nSET a = 2;',
    'WITH x AS (SELECT 1)\nINSERT INTO t SELECT * FROM x;',
    'UPDATE t\nSET a = 1\nWHERE a = 2;',
    'UPDATE t\nSET a = 1;',
    'DELETE\nFROM t;',
    'ALTER TABLE t\nDROP INDEX i;',
    'SELECT a INTO #copy FROM t; DROP TABLE x, #copy;',
    "/*!40101 SET NAMES utf8 */;\nINSERT INTO t VALUES ('a\\', ; b');\n/*!40101 SET x=1 */;",
    "COPY t (a, s) FROM stdin;\n1\tit's; -- (\n\n2\tmysql> \n3\t\\N\n\t \n\\.",
  ])('%s', (setup) => {
    expect(splitScript(`${setup}\nSELECT 1`)).toMatchObject({ setup, query: 'SELECT 1' });
  });
});

describe('prose is what does not parse', () => {
  it.each(['Got an empty set', 'Le résultat est vide', 'dieselbe Abfrage liefert keine Zeilen'])(
    'skips %s',
    (line) => expect(splitScript(`select a from t\n${line}`).query).toBe('select a from t'),
  );

  it.each([
    'select a from t\nWhere which is null',
    'select a from t\nWher a is null',
    'select a from t where b\nand a sounds like b',
    'select id name email\nfrom t',
    'Select id from t wher id is null',
  ])('keeps %j whole', (query) => expect(splitScript(query).query).toBe(query));
});

describe('choices', () => {
  it('gives each query the statements before it', () => {
    const paste = readPaste(
      'CREATE TABLE t (a int); SELECT 1; DELETE FROM t; SELECT 2;\nDROP TABLE t;',
    );
    expect(paste.choices).toEqual([
      { setup: 'CREATE TABLE t (a int);', query: 'SELECT 1;' },
      { setup: 'CREATE TABLE t (a int);\nDELETE FROM t;', query: 'SELECT 2;' },
    ]);
    expect(paste.setup).toBe('CREATE TABLE t (a int);\nDELETE FROM t;\nDROP TABLE t;');
    expect(paste.notes[0].message).toBe(
      'Skipped what comes after the last query: “DROP TABLE t;”.',
    );
  });

  it('uses tables that are given after the query', () => {
    expect(splitScript('SELECT a FROM t;\nwhere the table is:\nCREATE TABLE t (a int);')).toEqual({
      setup: 'CREATE TABLE t (a int);',
      query: 'SELECT a FROM t;',
    });
  });

  it('has no choice without a query', () => {
    expect(splitScript('CREATE TABLE t (a int)')).toEqual({
      setup: 'CREATE TABLE t (a int);',
      query: '',
    });
    expect(readPaste('')).toEqual({ choices: [], setup: '', notes: [] });
  });

  it('puts a missing semicolon where a comment cannot hide it', () => {
    expect(splitScript('CREATE TABLE t (a int) -- one\nSELECT 1').setup).toBe(
      'CREATE TABLE t (a int) -- one\n;',
    );
  });
});

describe('what might change the answer is kept', () => {
  it.each([
    'INSRT INTO t VALUES (1)',
    'FROBNICATE t;',
    "(2, 'stray'),",
    'WHERE a > 1',
    '\\i data.sql',
    "\\copy t from 'data.csv'",
    '.import data.csv t',
    'source data.sql',
    'GO 5',
    'Then we did insert into t values (1) and so on.',
    "LOAD DATA INFILE 'x' INTO TABLE t",
    'CALL fill_table()',
    'EXEC fill_table',
    'TRUNCATE t',
    'ROLLBACK',
    'RENAME TABLE t TO u',
    'DELETE t WHERE a = 1',
    'Delete from t',
    'Update t set a = 1',
  ])('%s', (line) => {
    const { setup, query } = splitScript(`CREATE TABLE t (a int);\n${line}\n\nSELECT a FROM t;`);
    expect(setup + query).toContain(line);
  });

  it('takes a mistyped last statement as the query', () => {
    expect(splitScript('SELECT 1;\nSELCT a FROM t').query).toBe('SELCT a FROM t');
  });

  it('does not run once what a program repeats', () => {
    const pasted = 'for i in range(3):\n  con.execute("insert into t values (1)")';
    expect(splitScript(pasted).setup).toBe('insert into t values (1) …;');
  });

  it('does not run a part of SQL that a program builds', () => {
    expect(splitScript('spark.sql("select a from t" + filter)').query).toBe('select a from t …');
  });
});

describe('notes', () => {
  it('say what was skipped, and where', () => {
    const pasted = '\uFEFFTry this:\r\nmysql> select 1;\r\n+---+\r\n| 1 |\r\n+---+\r\n';
    const { notes } = readPaste(pasted);
    expect(
      notes.map(({ message, span }) => [message, pasted.slice(span?.start, span?.end)]),
    ).toEqual([
      ['Skipped text that is not SQL: “Try this:”.', 'Try this:'],
      ['Removed the shell prompts.', 'mysql> '],
      ['Skipped a printed result: “| 1 |”.', '+---+\r\n| 1 |\r\n+---+'],
    ]);
  });

  it('name a statement that failed in the session', () => {
    expect(messages('db=# insert into t values (null);\nERROR:  null value')).toContain(
      'Skipped a statement that fails in the pasted text: “insert into t values (null);”.',
    );
  });

  it('stay few', () => {
    expect(messages('Some words\nselect 1;\n'.repeat(300)).at(-1)).toBe(
      'Skipped 100 more passages of such kinds.',
    );
  });
});

it.each([
  ['setup', 'oops'],
  ['query', 'nope'],
  ['query', 'where'],
] as const)('finds the place in the paste of the %s’s %s', (part, word) => {
  const pasted = [
    'No oops or nope here:',
    'mysql> -- first',
    'mysql> create table t (a int); insert into t',
    '    -> values (oops)',
    'mysql> select nope from t',
    '    -> where true;',
    'It says nope and oops.',
  ].join('\r\n');
  const start = splitScript(pasted)[part].indexOf(word);
  const origin = pasted.indexOf(word, pasted.indexOf('mysql>'));
  expect(findInPaste(pasted, part, { start, end: start + word.length })).toEqual({
    start: origin,
    end: origin + word.length,
  });
});

it.each(['group by all', 'order by all'])('lets a query end with %s', (clause) => {
  const query = `select a from t ${clause}`;
  expect(splitScript(`${query}\n\nThis gives the wrong rows.`).query).toBe(query);
});

it('reads any mixture of lines, with every note inside the text', () => {
  const fragments = [
    ['select a', 'from t;', "'", '(', ')', '/*', '*/', '--', '#', '$$', ';', '\\G', '```', '`'],
    ['mysql> ', '-> ', ':) ', '+---+', '| a ', '----', '(1 row)', 'ERROR: x', 'GO', '== SQL =='],
    ['statement ok', 'query I', 'loop i 0 2', 'endloop', '+', '-', '@@ x @@', 'sql("', '"'],
    ['COPY t FROM stdin;', '\\.', 'Enter data to be copied', '\n', '\n', '\n', '\r\n', ' '],
  ];
  const pastes = fc.array(fc.constantFrom(...fragments.flat()), { maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(pastes, (parts) => {
      const pasted = parts.join('');
      for (const { span } of readPaste(pasted).notes) {
        expect(span?.start).toBeLessThanOrEqual(span?.end ?? -1);
        expect(span?.end).toBeLessThanOrEqual(pasted.length);
      }
    }),
    { seed: 1, numRuns: 5000 },
  );
});

it.each([
  "{{\n  config(materialized = 'table')\n}}\n\n{# One row a day. #}\n\nselect day\nfrom {{ ref('days') }}",
  "select 1 from {{ ref('days') }}\n\n{% if recent %}\nwhere day > 1\n{% endif %}",
  'CREATE TEMP FUNCTION f(x INT64) AS (x);\nDECLARE n INT64;\nSELECT f(n) FROM `p.d.t`',
])('a model or a script for a warehouse is kept whole: %s', (query) => {
  expect(splitScript(query)).toEqual({ setup: '', query });
});
