import { expect, test } from 'vitest';
import type { Cell } from '../types/type.ts';
import { fillTables } from './fill.ts';
import { createPlayground } from './playground.ts';

const SCHEMA = `
  CREATE TABLE teams (id int PRIMARY KEY, name text NOT NULL UNIQUE, motto text);
  CREATE TABLE staff (
    id int PRIMARY KEY,
    team_id int REFERENCES teams,
    salary int CHECK (salary BETWEEN 1000 AND 9000),
    hired date NOT NULL
  );
  CREATE TABLE notes (body text);`;

/** Running the setup is what checks the constraints. */
function rowsOf(setup: string, query: string): Cell[][] {
  const report = createPlayground().report({ setup, query, options: {} });
  if (report.verdict === 'error') throw new Error(report.problem.message);
  return report.original.rows;
}

function filled(query: string, setup = SCHEMA): { setup: string; reachesResult: boolean } {
  return fillTables({ setup, query, options: {} })!;
}

test('a few rows get through narrow conditions, with the NULL that one of them turns on', () => {
  const query = `SELECT t.name FROM teams t JOIN staff s ON s.team_id = t.id
    WHERE t.name LIKE 'ops%' AND s.salary > 8500 AND s.hired < DATE '1999-02-03'`;
  const { setup, reachesResult } = filled(query);
  expect(reachesResult).toBe(true);
  expect(setup.startsWith(SCHEMA)).toBe(true);
  expect(rowsOf(setup, query)).not.toEqual([]);
  expect(rowsOf(setup, 'SELECT id FROM staff').length).toBeLessThanOrEqual(5);
  expect(rowsOf(setup, 'SELECT id FROM staff WHERE salary IS NULL')).not.toEqual([]);
  expect(rowsOf(setup, 'SELECT id FROM teams WHERE motto IS NULL')).toEqual([]);
  expect(filled(query).setup).toBe(setup);
});

test('an outer join gets a row with a match and a row without', () => {
  const query = 'SELECT s.id FROM teams t LEFT JOIN staff s ON s.team_id = t.id';
  const ids = rowsOf(filled(query).setup, query).flat();
  expect(ids).toContain(null);
  expect(ids.some((id) => id !== null)).toBe(true);
});

test('a count of no rows is not taken for a result', () => {
  const query = 'SELECT count(*) FROM staff WHERE salary = 4321';
  expect(rowsOf(filled(query).setup, query)).not.toEqual([['0']]);
});

test('tables that have rows keep just those', () => {
  const before = `${SCHEMA} INSERT INTO teams VALUES (70, 'ops', NULL); INSERT INTO notes VALUES ('hi')`;
  const query = 'SELECT t.name FROM teams t JOIN staff s ON s.team_id = t.id';
  const { setup } = filled(query, before);
  expect(rowsOf(setup, query)).toContainEqual(['ops']);
  expect(rowsOf(setup, 'SELECT * FROM teams, notes')).toEqual([['70', 'ops', null, 'hi']]);
});

test('it says when no row reaches the result, and when the tables take none', () => {
  expect(filled('SELECT body FROM notes WHERE body = NULL').reachesResult).toBe(false);
  expect(
    filled('SELECT x FROM t', 'CREATE TABLE t (x int NOT NULL CHECK (x <> x))'),
  ).toBeUndefined();
});
