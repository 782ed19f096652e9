import { expect, it } from 'vitest';
import { openDatabase } from '../index.ts';
import { runSetup } from './setup.ts';

const DROP = "IF OBJECT_ID(N'[dbo].[Orders]', 'U') IS NOT NULL\n  DROP TABLE dbo.Orders;";

it('drops a table only if OBJECT_ID finds it', () => {
  expect(runSetup(`${DROP} CREATE TABLE dbo.Orders (a int);`).relations).toHaveLength(1);
  expect(runSetup(`CREATE TABLE dbo.Orders (a int); ${DROP}`).relations).toHaveLength(0);
});

it.each([
  "IF OBJECT_ID('u') IS NOT NULL DROP TABLE t",
  "IF OBJECT_ID('t') IS NULL DROP TABLE t",
  'IF 1 = 1 DROP TABLE t',
])('doubts the table after %s', (statement) => {
  const database = openDatabase(`CREATE TABLE t (a int); ${statement}`);
  expect(() => database.query('TABLE t')).toThrow('IF statement');
});

it('does the same for a temporary table', () => {
  const drop = "IF OBJECT_ID('tempdb..#t') IS NOT NULL DROP TABLE #t;";
  const { data } = runSetup(`${drop} CREATE TABLE #t (a int); INSERT #t VALUES (1);`);
  expect([...data.values()].map((table) => table.rowCount)).toEqual([1]);
});
