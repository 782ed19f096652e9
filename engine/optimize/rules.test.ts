import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openDatabase } from '../open.ts';
import { GOLDEN_CASES as CASES } from '../testing/golden/cases.ts';
import { golden } from '../testing/golden/harness.ts';
import { RULES } from './rules.ts';

golden(CASES);

it('has a firing case and a near miss for every rule', () => {
  const covered = Object.keys(CASES).filter(
    (rule) => new Set(CASES[rule].map(({ fires }) => fires)).size === 2,
  );
  expect(covered.sort()).toEqual(RULES.map(({ id }) => id).sort());
});

it('is listed in docs/optimizer.md, in order, with each summary and guard', () => {
  const manual = readFileSync(new URL('../../docs/optimizer.md', import.meta.url), 'utf8');
  const table = manual.split('## The rules')[1].match(/^\| `.*/gm);
  const rows = table.map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const guardsOf = ({ guards }) => guards.map(({ id }) => `\`${id}\``).join(', ');
  expect(rows.map((row) => row.map((cell) => cell.replace(/\\(.)/g, '$1')))).toEqual(
    RULES.map((rule) => [`\`${rule.id}\``, rule.summary, guardsOf(rule)]),
  );
});

it('can ask about a correlated subquery that a rule has rewritten through a view', () => {
  const database = openDatabase(`CREATE TABLE t (a int NOT NULL); CREATE VIEW v AS SELECT * FROM t;
    INSERT INTO t VALUES (1), (2), (3);`);
  const query = `SELECT a FROM v
    EXCEPT SELECT a FROM v WHERE a = 1 OR 3 IN (SELECT t.a FROM t WHERE t.a = v.a)`;
  expect(database.query(query).rows).toEqual([['2']]);
});
