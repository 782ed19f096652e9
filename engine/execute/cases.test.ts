/**
 * Runs each query of cases/*.sql on the tables of cases/setup.sql, as written and optimized. Its
 * names, types and rows must be PostgreSQL's, unless `-->` lines state its rows, or that it fails.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { openDatabase } from '../database/open.ts';
import { Postgres, type Rows } from '../testing/postgres.ts';
import { SqlError } from '../values/error.ts';

const FOLDER = new URL('cases/', import.meta.url);
const read = (file: string): string => readFileSync(new URL(file, FOLDER), 'utf8');

const SETUP = read('setup.sql');
const database = openDatabase(SETUP);
const postgres = new Postgres();
afterAll(() => postgres.close());

function casesIn(file: string): { sql: string; stated: string[] }[] {
  const found = read(file).matchAll(/^(?!--|\n)([^;]+);\n((?:--> .*\n)*)/gm);
  return [...found].map(([, sql, stated]) => ({ sql, stated: stated.match(/(?<=--> ).*/g) ?? [] }));
}

function shown({ columns, rows }: Rows, sql: string): { columns: string[]; rows: string[] } {
  const lines = rows.map((row) => row.map((cell) => cell ?? 'NULL').join(' | '));
  const outermost = sql.replace(/\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g, '');
  return {
    columns: columns.map(({ name, type }) => `${name} ${type}`),
    rows: outermost.includes('ORDER BY') ? lines : lines.sort(),
  };
}

describe.each(readdirSync(FOLDER).filter((file) => file !== 'setup.sql'))('%s', (file) => {
  test.for(casesIn(file).map((each) => [each.sql, each.stated] as const))(
    '%s',
    async ([sql, stated]) => {
      const runs = [false, true].map((optimize) => (): Rows => database.query(sql, { optimize }));
      if (stated[0] === 'error') {
        expect(await postgres.query(SETUP, sql)).toBeInstanceOf(Error);
        for (const run of runs) expect(run).toThrow(SqlError);
      } else if (stated.length > 0) {
        for (const run of runs) expect(shown(run(), sql).rows).toEqual(stated);
      } else {
        const theirs = await postgres.query(SETUP, sql);
        if (theirs instanceof Error) throw new Error(`PostgreSQL refuses it: ${theirs.message}`);
        for (const run of runs) expect(shown(run(), sql)).toEqual(shown(theirs, sql));
      }
    },
  );
});
