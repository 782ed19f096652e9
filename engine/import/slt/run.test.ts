import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { openSltDatabase } from './database.ts';
import { runSlt } from './run.ts';

const md5 = (text: string): string => createHash('md5').update(text).digest('hex');

const TABLE = `statement ok
CREATE TABLE t (a int PRIMARY KEY, s text)

statement count 3
INSERT INTO t VALUES (2, 'two words'), (10, NULL), (1, '')

`;

/** The summary of records that follow TABLE, which is left out of the counts. */
function run(records: string): { passed: number; failed: string[]; skipped: object } {
  const { passed, failures, skipped } = runSlt(TABLE + records, openSltDatabase(), md5);
  return {
    passed: passed - 2,
    failed: failures.map(({ message }) => message),
    skipped: Object.fromEntries(skipped),
  };
}

const query = (header: string, sql: string, rows: string): string =>
  `query ${header}\n${sql}\n----\n${rows}\n\n`;

describe('results', () => {
  const ALL = 'SELECT * FROM t ORDER BY a';

  it.each([
    ['a value a line', query('IT nosort', ALL, '1\n(empty)\n2\ntwo words\n10\nNULL')],
    ['tabs', query('II', ALL, '1\t(empty)\n2\ttwo words\n10\tNULL')],
    ['spaces', query('IT', ALL, '1 (empty)\n2 two words\n10 NULL')],
    ['rowsort', query('IT rowsort', ALL, '1 (empty)\n10 NULL\n2 two words')],
    ['valuesort', query('IT valuesort', ALL, '(empty)\n1\n10\n2\nNULL\ntwo words')],
    ['a hash', query('I rowsort', 'SELECT a FROM t', `3 values hashing to ${md5('1\n10\n2\n')}`)],
    ['no rows', query('I', 'SELECT 1 WHERE false', '')],
    ['booleans', query('IB', 'SELECT true, false', '1 false')],
    ['rounded numbers', query('RR', 'SELECT 2 / 3.0, 1.50', '0.667 1.5')],
    [
      'timestamps',
      query('PI', "SELECT TIMESTAMP '2024-02-29 01:02:03', 1", '2024-02-29T01:02:03 1'),
    ],
    ['a pattern', query('T', "SELECT 'abc'", '<REGEX>:a.*')],
    ['any order without ORDER BY', query('I', 'SELECT a FROM t', '10\n1\n2')],
    [
      'a default sort',
      `control sortmode rowsort\n\n${query('I', 'SELECT a FROM t ORDER BY a', '1\n10\n2')}`,
    ],
  ])('accepts %s', (_, records) => {
    expect(run(records)).toEqual({ passed: 1, failed: [], skipped: {} });
  });

  it.each([
    ['another order', query('I', 'SELECT a FROM t ORDER BY a', '1\n10\n2')],
    ['a missing row', query('I rowsort', 'SELECT a FROM t', '1\n2')],
    ['a repeated row', query('I rowsort', 'SELECT a FROM t', '1\n2\n2')],
    ['NULL for empty text', query('T', "SELECT ''", 'NULL')],
    ['false for NULL', query('B', 'SELECT NULL::boolean', '0')],
    ['a near number', query('R', 'SELECT 1.54', '1.5')],
    ['a near bigint', query('I', 'SELECT 9007199254740993', '9007199254740992')],
    ['another hash', query('I', 'SELECT 1', `1 values hashing to ${md5('2\n')}`)],
    ['rows where none are expected', query('I', 'SELECT 1', '')],
    ['rows under a label where none are expected', query('I nosort x', 'SELECT 1', '')],
  ])('rejects %s', (_, records) => {
    expect(run(records).failed).toEqual(['The rows differ.']);
  });

  it('holds queries with one label to one result', () => {
    const labelled = (value: number): string => `query I nosort x\nSELECT ${value}\n\n`;
    expect(run(labelled(1) + labelled(1) + labelled(2))).toMatchObject({
      passed: 2,
      failed: ['The rows differ from those of the first query labelled x.'],
    });
  });
});

describe('statements', () => {
  it('leaves no trace of one that fails', () => {
    const failing = "statement error\nINSERT INTO t VALUES (5, ''), (1, '')\n----\nConstraint\n\n";
    expect(run(failing + query('I', 'SELECT count(*) FROM t', '3')).passed).toBe(2);
  });

  it('keeps a transaction open from one record to the next', () => {
    const statements = ['BEGIN', 'DELETE FROM t', 'ROLLBACK'].map(
      (sql) => `statement ok\n${sql}\n\n`,
    );
    expect(run(statements.join('') + query('I', 'SELECT count(*) FROM t', '3')).passed).toBe(4);
  });

  it('undoes an update that fails half way', () => {
    const failing = 'statement error\nUPDATE t SET a = 100 / (a - 1)\n\n';
    expect(run(failing + query('I', 'SELECT sum(a) FROM t', '13')).passed).toBe(2);
  });

  it('runs a query that is expected to fail', () => {
    expect(
      run('query error zero\nSELECT 1 / (a - 1) FROM t\n\nstatement error\nSELECT 1'),
    ).toMatchObject({
      passed: 1,
      failed: ['It succeeded, but an error was expected.'],
    });
  });

  it('gives the line of a failure', () => {
    const { failures } = runSlt(
      '# one\r\n\r\nstatement ok\r\nDROP TABLE u\r\n',
      openSltDatabase(),
      md5,
    );
    expect(failures).toMatchObject([{ line: 3, sql: 'DROP TABLE u' }]);
  });
});

describe('control', () => {
  it('unrolls nested loops and tests their variables', () => {
    const insert = "skipif i=4\nstatement ok\nINSERT INTO t VALUES (${i}${j}, '')";
    const loops = `loop i 3 6\n\nforeach j 0 5\n\n${insert}\n\nendloop\n\nendloop\n\n`;
    expect(run(loops + query('I', 'SELECT a FROM t WHERE a > 10', '30\n35\n50\n55'))).toEqual({
      passed: 5,
      failed: [],
      skipped: { 'skipif i=4': 2 },
    });
  });

  it('counts what it skips, by reason', () => {
    const wrong = query('I', 'SELECT 1', '2');
    const records = [
      `onlyif mssql\nhalt\n\nonlyif sqlite # why\n${wrong}skipif postgresql\n${wrong}`,
      `mode skip\n\n${wrong}mode unskip\n\n${query('TT', 'EXPLAIN SELECT 1', 'plan')}`,
      `require json\n\n${wrong}${wrong}`,
    ];
    expect(run(records.join('')).skipped).toEqual({
      'onlyif sqlite': 1,
      'skipif postgresql': 1,
      'mode skip': 1,
      "another engine's EXPLAIN": 1,
      'after require json': 2,
    });
  });

  it('does not blame a query for a statement that was skipped', () => {
    const merge = 'statement ok\nMERGE INTO t USING t u ON true WHEN MATCHED THEN DELETE\n\n';
    const { failed, skipped } = run(merge + query('I', 'SELECT a FROM t', ''));
    expect(failed).toEqual([]);
    expect(skipped).toHaveProperty(['needs t, after a skipped statement'], 1);
  });

  it('fails on a line that it does not know', () => {
    expect(run('qeury I').failed).toEqual(['This is not a line of sqllogictest.']);
  });
});
