/** INSERT, UPDATE and DELETE as `describe` and `analyze` see them. */
import { afterAll, expect, test } from 'vitest';
import { Postgres } from '../testing/postgres.ts';
import { findCounterexample } from './counterexample.ts';
import { openDatabase } from '../open.ts';

const SETUP = `
  CREATE TABLE t (
    id int PRIMARY KEY, name text NOT NULL DEFAULT 'x', tip int,
    city text DEFAULT 'Oslo', price numeric(5, 1)
  );
  CREATE TABLE u (t_id int, bonus int);
  CREATE TABLE counted (id serial PRIMARY KEY, a int);
  INSERT INTO t VALUES (1, 'Ada', 5, NULL, 1), (2, 'Bo', NULL, 'Rome', 2);
  INSERT INTO u VALUES (1, NULL), (1, NULL), (NULL, 7);
`;
const database = openDatabase(SETUP);
const postgres = new Postgres();
afterAll(() => postgres.close());

const UPSERT = 'INSERT INTO t AS old (id, tip) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET';

test.each([
  ['INSERT INTO t (id) VALUES (3) RETURNING *', 'id name tip? city price?'],
  [
    "INSERT INTO t VALUES (3, DEFAULT, 1, NULL, 1.26), ('4', 'D', 2, DEFAULT, 3) RETURNING *",
    'id name tip city? price',
  ],
  [
    'INSERT INTO t (id, tip, price) SELECT bonus, t_id, 1.26 FROM u WHERE bonus > 0 RETURNING id, tip, price',
    'id tip? price',
  ],
  [
    'WITH n AS (SELECT 9 AS a) INSERT INTO t (id) VALUES ((SELECT a FROM n WHERE a > 0)) RETURNING id',
    'id',
  ],
  ['INSERT INTO u DEFAULT VALUES RETURNING bonus', 'bonus?'],
  ['INSERT INTO counted (a) VALUES (1) RETURNING a', 'a'],
  ['INSERT INTO t (id) VALUES (1) ON CONFLICT DO NOTHING RETURNING city', 'city'],
  [
    'INSERT INTO t (id) VALUES (3) ON CONFLICT (id) DO UPDATE SET tip = 1 RETURNING id, tip',
    'id tip?',
  ],
  [`${UPSERT} tip = excluded.tip + 1 RETURNING id, tip, city`, 'id tip city?'],
  [`${UPSERT} tip = old.tip + 1 WHERE old.tip > 9 RETURNING tip`, 'tip'],
  ['UPDATE t SET tip = NULL WHERE tip IS NOT NULL RETURNING tip', 'tip?'],
  [
    'UPDATE t SET tip = nullif(tip, 5) WHERE tip > 0 AND price > 0 RETURNING tip, price',
    'tip? price',
  ],
  [
    'UPDATE t SET (tip, price) = (id, tip) WHERE tip > 0 RETURNING t.tip + 1 AS more, price',
    'more price',
  ],
  ['UPDATE t SET name = city, city = DEFAULT WHERE id = 2 RETURNING name, city', 'name city'],
  [
    'UPDATE t a SET tip = bonus FROM u WHERE t_id = a.id RETURNING *',
    'id name tip? city? price? t_id bonus?',
  ],
  [
    'UPDATE t SET tip = 0 RETURNING (SELECT max(tip) FROM t WHERE id = 1) AS before, tip',
    'before? tip',
  ],
  [
    'UPDATE t SET (tip, price) = (SELECT count(*), max(bonus) FROM u WHERE t_id = id) RETURNING tip, price',
    'tip price?',
  ],
  ['DELETE FROM t WHERE tip > 0 RETURNING tip, city', 'tip city?'],
  ['DELETE FROM t USING u WHERE t_id = id RETURNING id, t_id', 'id t_id'],
  ['WITH t AS (SELECT 2 AS a) DELETE FROM t WHERE id IN (SELECT a FROM t) RETURNING name', 'name'],
  [
    'WITH d AS (UPDATE t SET tip = 1 RETURNING id, tip) SELECT d.tip, t.tip AS was FROM d JOIN t USING (id)',
    'tip was?',
  ],
])('%s', async (sql, columns) => {
  const described = database.describe(sql).columns;
  expect(described.map(({ name, nullable }) => name + (nullable ? '?' : '')).join(' ')).toBe(
    columns,
  );

  const { verdict, original, notes } = database.analyze(sql);
  await postgres.query(SETUP, 'BEGIN');
  const theirs = await postgres.query(SETUP, sql);
  await postgres.query(SETUP, 'ROLLBACK');
  expect(verdict).toBe('same');
  expect(theirs).toMatchObject({ rows: original.rows });
  expect(notes.at(-1)?.message).toContain('Nothing is changed');
});

test('without RETURNING there are no columns to describe, but rows to show', () => {
  const sql = 'UPDATE u SET bonus = 8 WHERE bonus = 7';
  expect(database.describe(sql).columns).toEqual([]);
  expect(database.analyze(sql).original.rows).toEqual([[null, '8']]);
  expect(() => database.query(sql)).toThrow('UPDATE is not a query');
  expect(database.query('SELECT max(bonus) FROM u').rows).toEqual([['7']]);
});

test.each([
  ['INSERT INTO counted (a) VALUES (1) RETURNING id', 'Only your database knows'],
  ['INSERT INTO t (id) VALUES (7), (7) ON CONFLICT DO NOTHING', 'conflict with each other'],
  ['INSERT INTO t (id) VALUES (7) ON CONFLICT ON CONSTRAINT t_pkey DO NOTHING', 'ON CONFLICT'],
  [
    'INSERT INTO t (id, tip) VALUES (1, 2) ON DUPLICATE KEY UPDATE tip = VALUES(tip) + 1',
    'ON CONFLICT',
  ],
  ['DELETE FROM u WHERE bonus > 0 ORDER BY bonus LIMIT 1', 'LIMIT leaves out'],
  ['DELETE FROM u USING t', 'has no key'],
  ['WITH d AS (DELETE FROM t) UPDATE t SET tip = 1', 'affect each other'],
  ['UPDATE t SET name = city', 'cannot be NULL'],
])('%s has a plan but no rows', (sql, why) => {
  const { verdict, original } = database.analyze(sql);
  expect([verdict, original.status]).toEqual(['inconclusive', 'error']);
  expect(original.message).toContain(why);
});

test.each([
  ['UPDATE t SET nope = 1', 'no column "nope"'],
  ['UPDATE t SET tip = 1, tip = 2', 'listed twice'],
  ['UPDATE t SET tip = max(tip)', 'not allowed in SET'],
  ['DELETE FROM t RETURNING count(*)', 'not allowed in RETURNING'],
  ['INSERT INTO t (id) VALUES (1, 2)', '2 values for 1 column'],
  ['INSERT INTO u VALUES (1), (1, 2)', 'but the first has 1'],
  ['INSERT INTO u VALUES (TRUE)', 'cannot become integer'],
  ['SELECT * FROM (WITH d AS (DELETE FROM t RETURNING id) TABLE d) x', 'DELETE inside WITH'],
])('%s is refused', (sql, why) => {
  expect(() => database.describe(sql)).toThrow(why);
});

test.each([
  ['DELETE FROM t WHERE id NOT IN (SELECT t_id FROM u)', 'not-in-subquery'],
  ['UPDATE t SET name = name || city', 'null-concatenation'],
  [
    'UPDATE t SET tip = 1 FROM counted c LEFT JOIN u ON t_id = c.id WHERE bonus > 0',
    'undone-outer-join',
  ],
  [`${UPSERT} tip = 2 WHERE old.tip <> excluded.tip`, 'not-equal'],
  ['WITH unread AS (DELETE FROM u WHERE bonus = NULL) SELECT 1', 'null-comparison'],
])('%s gets a warning that its fixes end', (sql, code) => {
  const { warnings } = database.describe(sql);
  expect(warnings).toMatchObject([{ code }]);
  expect(warnings[0].fixes).not.toEqual([]);
  expect(warnings[0].fixes.flatMap(({ query }) => database.describe(query).warnings)).toEqual([]);
});

test('a stored value is never NULL because of its table', () => {
  const [{ reason }] = database.describe('UPDATE t SET name = city RETURNING name').columns;
  expect(reason).toBe('new.name is never NULL, because table t declares it NOT NULL.');
});

test('drafted tables last for one call, and a note names them', () => {
  const sql = 'INSERT INTO fresh (a, b) VALUES (1, NULL) RETURNING a, b';
  const { columns, notes } = database.describe(sql, { draft: true });
  expect(columns.map(({ nullable }) => nullable)).toEqual([false, true]);
  expect(notes.at(-1)?.message).toContain('Drafted from the statement: fresh.');
  expect(() => database.describe(sql)).toThrow('fresh');
});

test('an unknown dialect is refused by name', () => {
  const options = { dialect: 'oracle' as 'mysql' };
  expect(() => openDatabase('', options)).toThrow('no dialect "oracle"');
  expect(() => findCounterexample('', 'SELECT 1', 'SELECT 2', options)).toThrow('no dialect');
});

test('a function that nothing defines gets a note', () => {
  const { notes } = database.describe('UPDATE t SET name = lowr(name)');
  expect(notes.at(-1)?.message).toContain('Did you mean "lower"?');
});

test('a trigger may set any column that can be NULL', () => {
  const triggered = openDatabase(`${SETUP}
    CREATE FUNCTION clear() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.tip = NULL; RETURN NEW; END $$;
    CREATE TRIGGER clear BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION clear();`);
  const sql = 'UPDATE t SET tip = 1 RETURNING id, tip';
  expect(triggered.describe(sql).columns.map(({ nullable }) => nullable)).toEqual([false, true]);
  expect(triggered.analyze(sql).original.message).toContain('triggers');
});

test('a generated column follows the new row', () => {
  const generated = openDatabase(`
    CREATE TABLE g (a int, twice int GENERATED ALWAYS AS (a * 2) STORED);
    INSERT INTO g (a) VALUES (1);`);
  const { original } = generated.analyze(
    'UPDATE g SET a = nullif(a, 1) WHERE twice > 0 RETURNING twice',
  );
  expect(original).toMatchObject({ columns: [{ nullable: true }], rows: [[null]] });
});
