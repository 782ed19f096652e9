/**
 * Runs each query of cases/*.sql on the tables of cases/setup.sql, as written and optimized. Its
 * names, types and rows must be PostgreSQL's, unless `-->` lines state its rows, or that it fails.
 */
import { afterAll, describe, expect, test } from 'vitest';
import { SqlError } from '../base/error.ts';
import { openDatabase } from '../open.ts';
import { CASE_FILES, CASE_SETUP, casesIn } from '../testing/languageCases.ts';
import { Postgres, type Rows } from '../testing/postgres.ts';

const database = openDatabase(CASE_SETUP);
const postgres = new Postgres();
afterAll(() => postgres.close());

function shown({ columns, rows }: Rows, sql: string): { columns: string[]; rows: string[] } {
  const lines = rows.map((row) => row.map((cell) => cell ?? 'NULL').join(' | '));
  const outermost = sql.replace(/\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g, '');
  return {
    columns: columns.map(({ name, type }) => `${name} ${type}`),
    rows: outermost.includes('ORDER BY') ? lines : lines.sort(),
  };
}

describe.each(CASE_FILES)('%s', (file) => {
  test.for(casesIn(file))('%s', async ([sql, stated]) => {
    const runs = [false, true].map((optimize) => (): Rows => database.query(sql, { optimize }));
    if (stated[0] === 'error') {
      expect(await postgres.query(CASE_SETUP, sql)).toBeInstanceOf(Error);
      for (const run of runs) expect(run).toThrow(SqlError);
    } else if (stated.length > 0) {
      for (const run of runs) expect(shown(run(), sql).rows).toEqual(stated);
    } else {
      const theirs = await postgres.query(CASE_SETUP, sql);
      if (theirs instanceof Error) throw new Error(`PostgreSQL refuses it: ${theirs.message}`);
      for (const run of runs) expect(shown(run(), sql)).toEqual(shown(theirs, sql));
    }
  });
});
