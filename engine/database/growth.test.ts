/** Ordinary shapes stay cheap as they grow, and keep PostgreSQL's answers. Work is counted. */
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { orSqlError, SqlError } from '../base/error.ts';
import { Meter } from '../execute/budget.ts';
import { openDatabase } from '../open.ts';
import { Postgres } from '../testing/postgres.ts';

const postgres = new Postgres();
afterAll(() => postgres.close());

function nest(depth: number, wrap: (inner: string) => string, core: string): string {
  return Array.from({ length: depth }).reduce<string>((inner) => wrap(inner), core);
}

function list(length: number, item: (i: number) => string, separator = ', '): string {
  return Array.from({ length }, (_, i) => item(i)).join(separator);
}

function workOf(run: () => unknown): number {
  const work = vi.spyOn(Meter.prototype, 'work');
  run();
  const steps = work.mock.calls.reduce((sum, [amount]) => sum + amount, 0);
  work.mockRestore();
  return steps;
}

async function expectAsPostgres(setup: string, sql: string, reference = sql): Promise<void> {
  const expected = await postgres.query(setup, reference);
  if (expected instanceof Error) throw expected;
  const database = openDatabase(setup);
  for (const optimize of [false, true]) {
    expect(database.query(sql, { optimize }).rows).toEqual(expected.rows);
  }
}

const numbers = (rows: number): string => `
  CREATE TABLE t (id int PRIMARY KEY, v int);
  INSERT INTO t SELECT g, nullif(g * 37 % 11, 3) FROM generate_series(1, ${rows}) g;`;

describe('window frames', () => {
  const MERGED = [
    ...['sum', 'avg', 'min', 'max', 'count', 'bit_xor', 'var_samp'].map((name) => `${name}(v)`),
    'sum(v * 900000000000000000)',
    'avg(round(v / 3.0, id % 4))',
    'max(round(v, id % 3))',
    "sum(v * interval '1 day 1 second')",
    'bool_and(v > 0)',
    'sum(v) FILTER (WHERE id % 3 = 0)',
    'first_value(v) IGNORE NULLS',
    'last_value(v)',
    'nth_value(v, 9) IGNORE NULLS',
    'lag(v, 7) IGNORE NULLS',
    'lead(v, 7) IGNORE NULLS',
  ];
  const IN_ORDER = ['sum(v / 7::float8)', 'sum((v / 7.0)::real)', "string_agg(v::text, '')"];
  const select = (calls: readonly string[], window: string): string =>
    `SELECT ${calls.map((call) => `${call} OVER w`).join()} FROM t WINDOW w AS (${window}) ORDER BY id`;

  test.for([
    'ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING',
    'ROWS 12 PRECEDING',
    'ROWS BETWEEN 3 FOLLOWING AND 14 FOLLOWING',
    'ROWS BETWEEN 2 PRECEDING AND 5 PRECEDING',
    'ROWS BETWEEN 9 PRECEDING AND 9 FOLLOWING EXCLUDE CURRENT ROW',
    'RANGE BETWEEN 4 PRECEDING AND 3 FOLLOWING EXCLUDE TIES',
    'GROUPS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE GROUP',
  ])('%s', async (frame) => {
    const window = `ORDER BY ${frame.startsWith('ROWS') ? 'id' : 'id / 3'} ${frame}`;
    await expectAsPostgres(numbers(50), select([...MERGED, ...IN_ORDER], window));
  });

  test.for(['', 'EXCLUDE TIES'])('cost the same for each row, however long %s', (exclude) => {
    const [small, large] = [40, 400].map((rows) => {
      const database = openDatabase(numbers(rows));
      const frame = `ROWS BETWEEN ${rows / 4} PRECEDING AND UNBOUNDED FOLLOWING ${exclude}`;
      return workOf(() => database.query(select(MERGED, `ORDER BY id ${frame}`)));
    });
    expect(large).toBeLessThan(12 * small);
  });
});

describe('a repeated operand', () => {
  const simpleCase = (x: string): string => `CASE ${x} WHEN 1 THEN 2 WHEN 2 THEN v ELSE 1 END`;
  const FORMS: Record<string, (inner: string) => string> = {
    CASE: simpleCase,
    'CASE with a subquery': (x) => `(SELECT ${simpleCase(x)})`,
    'CASE that guards a division': (x) => `CASE ${x} WHEN 0 THEN v WHEN -1 THEN 1 / (v - v) END`,
    BETWEEN: (x) => `(${x} BETWEEN SYMMETRIC 1 AND v)::int`,
    'an order of rows': (x) => `((${x}, v) < (1, 5))::int`,
    'a list of rows': (x) => `((${x}, v) IN ((1, 4), (0, 8), (0, 4)))::int`,
    ANY: (x) => `(${x} = ANY (ARRAY[0, v]))::int`,
  };

  describe.for(Object.entries(FORMS))('in %s', ([, wrap]) => {
    test('is planned, run and printed 24 levels deep', async () => {
      const sql = `SELECT ${nest(24, wrap, 'v')} FROM t ORDER BY id`;
      const step = (inner: string): string =>
        `SELECT id, v, ${wrap('x')} AS x FROM (${inner} OFFSET 0) q`;
      const stepwise = nest(24, step, 'SELECT id, v, v AS x FROM t');
      await expectAsPostgres(numbers(12), sql, `SELECT x FROM (${stepwise}) q ORDER BY id`);
      expect(openDatabase(numbers(12)).analyze(sql).verdict).toBe('same');
    });
  });

  test('keeps its nullability, and is found among the keys of GROUP BY', async () => {
    const key = nest(12, (x) => `CASE ${x} WHEN 1 THEN 2 WHEN 2 THEN 3 ELSE 1 END`, 'v');
    const sql = `SELECT ${key}, count(*) FROM t GROUP BY ${key} ORDER BY 1`;
    await expectAsPostgres(numbers(12), sql);
    expect(openDatabase(numbers(12)).describe(sql).columns[0].nullable).toBe(false);
  });

  test('may be an alias', () => {
    const sql = `SELECT v AS a0, ${list(25, (i) => `a${i} + a${i} AS a${i + 1}`)} FROM t`;
    const { verdict, optimized } = openDatabase(numbers(1)).analyze(sql);
    expect([verdict, optimized.rows[0].at(-1)]).toEqual(['same', String(4 * 2 ** 25)]);
  });
});

describe('regular expressions', () => {
  const database = openDatabase('');

  test.for(['.*,.*,.*;', '(a+,?)+;', '(a|a,|,)*;'])('%s does not backtrack', (pattern) => {
    expect(database.query(`SELECT repeat('a,', 5000) ~ '${pattern}'`).rows).toEqual([['f']]);
  });

  test.for([
    ['steps of work', "SELECT repeat('a', 2000000) ~ '(a|b){200}c'"],
    ['steps in finding all', "SELECT regexp_count(repeat('a ', 100000), 'a|a*b')"],
  ])('stop at a limit of %s', ([named, sql]) => {
    expect(() => database.query(sql)).toThrow(named);
  });

  test("give PostgreSQL's match, or a refusal", async () => {
    const atoms = ['a', 'b', 'É', '😀', '.', '[ab]', '[^a]', '\\w', '\\s', '(a)', '(b*)', '(a|ab)'];
    const piece = fc.tuple(
      fc.constantFrom(...atoms, '(a?b?)', '(?:ab|b)', '|', '^', '$'),
      fc.constantFrom('', '', '', '*', '+', '?', '{1,2}', '*?'),
    );
    const letters = fc.constantFrom('a', 'a', 'b', 'b', 'é', '😀', ' ');
    const cases = fc.tuple(
      fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.flat().join('')),
      fc.string({ unit: letters, maxLength: 8 }),
    );
    for (const [pattern, text] of fc.sample(cases, { seed: 1, numRuns: 250 })) {
      const args = `'${text}', '${pattern}'`;
      for (const sql of [
        `SELECT regexp_like(${args}), regexp_like(${args}, 'i')`,
        `SELECT regexp_replace(${args}, '<\\&>', 'g'), regexp_count(${args})`,
        `SELECT regexp_replace(${args}, '<\\1|\\2>', 'g'), substring(${args})`,
      ]) {
        const ours = orSqlError(() => database.query(sql).rows);
        if (ours instanceof SqlError && ours.kind === 'unsupported') continue;
        const theirs = await postgres.query('', sql);
        const expected = theirs instanceof Error ? 'error' : theirs.rows;
        expect.soft(ours instanceof SqlError ? 'error' : ours, sql).toEqual(expected);
      }
    }
  });
});

describe('a run of UNIONs', () => {
  test.for([
    "SELECT 1 UNION ALL SELECT '2' UNION ALL SELECT 2.5 UNION ALL SELECT '4' ORDER BY 1",
    'SELECT 1 UNION SELECT 1 UNION SELECT 2 UNION ALL SELECT 2 UNION ALL SELECT 1 ORDER BY 1',
    `WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3
      UNION ALL SELECT n + 3 FROM r WHERE n < 5) SELECT n FROM r ORDER BY n`,
  ])('is read from the left: %s', (sql) => expectAsPostgres('', sql));
});

describe('changes by key', () => {
  const SCHEMA = `
    CREATE TABLE p (id int PRIMARY KEY); INSERT INTO p SELECT generate_series(0, 9);
    CREATE TABLE t (
      id int PRIMARY KEY, v int NOT NULL REFERENCES p ON DELETE CASCADE CHECK (v >= 0),
      w int GENERATED ALWAYS AS (v * 2) STORED, a text, b bigint, UNIQUE (a, b));`;
  const filled = (rows: number): string => `${SCHEMA}
    INSERT INTO t (id, v, a, b) SELECT g, g % 10, 'x', g FROM generate_series(1, ${rows}) g;`;
  const CHANGES: ((i: number) => string)[] = [
    (i) => `UPDATE t SET v = ${i % 7} WHERE id = ${i};`,
    (i) => `UPDATE t SET id = -id WHERE ${i} = id AND id > 0 AND v < 8;`,
    (i) => `UPDATE t SET v = 1 WHERE a = 'x' AND b IN (${i}, ${i + 1}, NULL);`,
    (i) => `DELETE FROM t WHERE id IN (${i}, -${i});`,
    (i) => `BEGIN; SAVEPOINT s; DELETE FROM t WHERE id = ${i};
      UPDATE t SET v = 9 WHERE id = 2; ROLLBACK TO s; COMMIT;`,
    (i) => `INSERT INTO t (id, v) VALUES (${i + 100}, 3) ON CONFLICT DO NOTHING;`,
    (i) => `UPDATE t SET a = 'y', b = id WHERE id = ${i + 100};`,
    (i) => `DELETE FROM t WHERE a = 'y' AND b = ${i + 100};`,
  ];

  test('read no other rows', () => {
    const changes = list(20, (i) => CHANGES[i % 4](i), '\n');
    const [small, large] = [30, 300].map(
      (rows) =>
        workOf(() => openDatabase(filled(rows) + changes)) -
        workOf(() => openDatabase(filled(rows))),
    );
    expect(large).toBe(small);
  });

  test.for([1, 2, 3])('leave what PostgreSQL leaves, with seed %i', (seed) => {
    const change = fc.tuple(fc.constantFrom(...CHANGES), fc.integer({ min: 1, max: 40 }));
    const changes = fc.sample(change, { seed, numRuns: 120 }).map(([write, i]) => write(i));
    return expectAsPostgres(filled(40) + changes.join('\n'), 'SELECT * FROM t ORDER BY id');
  });

  test.for([
    ['id = 2', 'primary key forbids'],
    ['b = 2', 'unique key forbids'],
    ['v = NULL', 'cannot hold NULL'],
    ['v = -1', 'CHECK'],
    ['v = 10', 'finds no such row'],
  ])('are still checked: SET %s', ([assignment, message]) => {
    const setup = `${filled(5)} UPDATE t SET ${assignment} WHERE id = 3;`;
    expect(() => openDatabase(setup)).toThrow(message);
  });
});

test('the optimizer finishes a FROM of 50 tables', () => {
  const links = list(49, (i) => `t${i}.id = t${i + 1}.id`, ' AND ');
  const sql = `SELECT count(*) FROM ${list(50, (i) => `t t${i}`)} WHERE ${links}`;
  const { detail, optimized } = openDatabase(numbers(3)).analyze(sql);
  expect([detail, optimized.rows]).toEqual([[], [['3']]]);
});
