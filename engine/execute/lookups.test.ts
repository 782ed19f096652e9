/** Each way of looking keys up is chosen by the data, so each must give PostgreSQL's rows, in batches too. */
import { afterAll, expect, test } from 'vitest';
import { prepare } from '../database/prepare.ts';
import { openDatabase } from '../open.ts';
import { optimize } from '../optimize/driver.ts';
import { runSetup } from '../statements/setup.ts';
import { agreesInBatches } from '../testing/batches.ts';
import { Postgres } from '../testing/postgres.ts';

const postgres = new Postgres();
afterAll(() => postgres.close());

/** The probe side takes `i` from -20 to 90, and the build side some of them, a few twice. */
const KEYS = {
  'dense, around zero': 'i',
  'dense, at the edge of small integers': '1073741750 + i',
  'dense, past that edge': '1073741800 + i',
  'dense, at the lower edge': '-1073741750 - i',
  'dense, past what a double holds': '9007199254740960 + i',
  'dense, from zero up': '20 + i',
  sparse: 'i * 1000',
  dates: "DATE '2024-02-01' + i",
  text: "'k' || i",
  'long texts': "repeat('k', 70) || i",
  'texts whose hashes collide':
    "(ARRAY['costarring', 'liquid', 'declinate', 'macallums'])[abs(i) % 5]",
  'decimals of unlike scales': 'round(i / 2 * 1.0, abs(i) % 20)',
  'floats, with NaN and -0': "CASE i % 9 WHEN 0 THEN 'NaN' ELSE (i / 9) * -0.5::float8 END",
  'all NULL': 'NULLIF(i, i)',
};

const QUERIES = [
  'SELECT i, k IN (SELECT k FROM b) FROM p',
  'SELECT i, k IN (SELECT k FROM b WHERE k IS NOT NULL) FROM p',
  'SELECT i, k IN (SELECT k FROM b WHERE b.i % 2 = p.i % 2) FROM p',
  'SELECT i, (k, i) IN (SELECT k, i FROM b) FROM p',
  'SELECT i FROM p WHERE k IN (SELECT k FROM b WHERE i > 9)',
  'SELECT i FROM p WHERE k NOT IN (SELECT k FROM b WHERE i < 50)',
  'SELECT i FROM p WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = p.k)',
  'SELECT p.i FROM p JOIN b USING (k)',
  'SELECT p.i, b.i FROM p LEFT JOIN b ON b.k = p.k AND b.i > 9',
  'SELECT p.i, b.i FROM p FULL JOIN (SELECT DISTINCT k, i FROM b) b USING (k)',
  'SELECT min(i), count(*) FROM b GROUP BY k',
  'SELECT min(i), count(DISTINCT k) FILTER (WHERE i > 0) FROM p GROUP BY ROLLUP (k)',
  'SELECT p.i, b.i FROM p JOIN b ON b.k = p.k AND 100 / (b.i + p.i + 500) = 0',
  'SELECT p.i, b.i FROM p JOIN b ON b.k = p.k AND b.i = p.i',
  'SELECT i FROM p ORDER BY k DESC NULLS LAST, i LIMIT 5 OFFSET 2',
  'SELECT i, (SELECT sum(p.i * b.i) FROM p) FROM b',
  'SELECT i, (SELECT p.i FROM p ORDER BY abs(p.i - b.i) LIMIT 1) FROM b',
  'SELECT i, (SELECT max(sum) FROM (SELECT sum(b.i + p.i) OVER (ORDER BY b.i) FROM p) w) FROM b',
  'SELECT i, rank() OVER (PARTITION BY i % 2 ORDER BY k) FROM p',
];

const sorted = (rows: unknown[]): string[] => rows.map((row) => JSON.stringify(row)).sort();

test.each(Object.entries(KEYS))('keys that are %s', async (_, key) => {
  const setup = `
    CREATE TABLE p AS SELECT i, CASE WHEN i <> 7 THEN ${key} END AS k FROM generate_series(-20, 90) i;
    CREATE TABLE b AS SELECT * FROM p WHERE i BETWEEN -5 AND 70 AND i % 3 = 0;
    INSERT INTO b SELECT * FROM b WHERE i % 4 = 0;
    INSERT INTO b VALUES (60, NULL);`;
  const database = openDatabase(setup);
  const loaded = runSetup(setup, {});
  for (const query of QUERIES) {
    const theirs = await postgres.query(setup, query);
    if (theirs instanceof Error) throw theirs;
    for (const isOptimized of [false, true]) {
      const ours = database.query(query, { optimize: isOptimized }).rows;
      expect(sorted(ours), query).toEqual(sorted(theirs.rows));
    }
    const { plan, settings, budget } = prepare(loaded, query, {}, []);
    for (const each of [plan, ...optimize(plan, settings).steps.map(({ after }) => after)]) {
      expect(agreesInBatches(each, loaded.data, budget, 16), query).toBe(true);
    }
  }
});

const SORT_KEYS = ['i % 7', '(i * 7919) % 5003 - 2500', 'i * 90071992547::bigint', 'i / 4.0'];

test.each(SORT_KEYS)('many rows are sorted by %s', async (key) => {
  const setup = `CREATE TABLE t AS
    SELECT i, CASE WHEN i % 50 <> 0 THEN ${key} END AS k FROM generate_series(-2200, 2200) i;`;
  const database = openDatabase(setup);
  for (const order of ['k, i DESC', 'k DESC, i', 'k NULLS FIRST, i LIMIT 700', 'k, i LIMIT 3']) {
    const query = `SELECT i FROM t ORDER BY ${order}`;
    expect(await postgres.query(setup, query), query).toMatchObject({
      rows: database.query(query).rows,
    });
  }
});
