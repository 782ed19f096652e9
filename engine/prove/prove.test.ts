import { describe, expect, test } from 'vitest';
import { planOf } from '../database/counterexample.ts';
import { prepare } from '../database/prepare.ts';
import { proveEquivalent } from '../index.ts';
import { openDatabase } from '../open.ts';
import { optimize } from '../optimize/driver.ts';
import { runSetup } from '../statements/setup.ts';
import { changedParts } from './focus.ts';
import { loadZ3 } from './loadZ3.ts';
import { prove } from './prove.ts';

const SHOP = `
CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL, vip boolean);
CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer NOT NULL REFERENCES customers,
  qty integer CHECK (qty > 0), price numeric(6, 2), placed date, note text);
CREATE TABLE n (a integer, b integer);
CREATE FUNCTION score(integer) RETURNS integer IMMUTABLE LANGUAGE sql AS 'SELECT 1';`;

/** Writes both queries as one text, in which `{x|y}` is x on the left and y on the right. */
const sides = (text) => ['$1', '$2'].map((side) => text.replace(/\{(.*?)\|(.*?)\}/gs, side));
const verdictOf = (text, options) =>
  proveEquivalent(SHOP, ...sides(text), { search: false, ...options });
const kindsOf = ({ provisos }) => provisos.map(({ kind }) => kind);

describe('proved for all sizes', () => {
  test.each([
    'SELECT a FROM n WHERE {a > 0 AND (a > 0 OR b > 0)|a > 0}',
    'SELECT o.id FROM orders o{ JOIN customers c ON c.id = o.customer_id|}',
    'SELECT name FROM customers c WHERE {id NOT IN (SELECT customer_id FROM orders)|NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id)}',
    'SELECT c.name, o.qty FROM customers c {LEFT |}JOIN orders o ON o.customer_id = c.id WHERE o.qty > 1',
    'SELECT x.a, y.b FROM {n x FULL JOIN n y|n y FULL JOIN n x} ON x.a = y.b',
    '{SELECT a FROM n|SELECT a FROM n WHERE score(b) > 0 UNION ALL SELECT a FROM n WHERE (score(b) > 0) IS NOT TRUE}',
    '{SELECT a, count(*) FROM n GROUP BY a HAVING a > 1|SELECT a, count(*) FROM n WHERE a > 1 GROUP BY a}',
    '{SELECT count(DISTINCT a) FROM n|SELECT count(a) FROM (SELECT a FROM n GROUP BY a) g}',
    '{SELECT sum(b) FROM n|SELECT sum(s) FROM (SELECT sum(b) AS s FROM n GROUP BY a) g}',
    'SELECT {avg(price)|sum(price) / count(price)} FROM orders',
    'SELECT a, rank() OVER (ORDER BY b) FROM n WHERE {NOT a <= 1|a > 1} ORDER BY a LIMIT 5',
    'WITH RECURSIVE r AS (SELECT a FROM n UNION SELECT {a + 1|1 + a} FROM r WHERE a < 9) SELECT a FROM r',
    'SELECT id FROM orders WHERE {placed >= $1 AND placed >= $1::date - 1|placed >= $1::date}',
  ])('%s', async (text) => {
    expect((await verdictOf(text)).verdict).toBe('proved');
  });
});

describe('refuted by the solver alone, on data that parts them in a run', () => {
  test.each([
    'SELECT a FROM n WHERE {7 * a + 11 * b = 100007 AND a - b = 4001|FALSE}',
    'SELECT a FROM n WHERE {a * b = 391 AND a > 1 AND b > 1|FALSE}',
    'SELECT {a / 2|(a - (a % 2 + 2) % 2) / 2} FROM n',
    "SELECT id FROM orders WHERE {note > 'a' AND note < 'b'|FALSE}",
    "SELECT id FROM orders WHERE note LIKE {'rush%'|'%rush'}",
    'SELECT {price * 0|0} FROM orders WHERE price IS NOT NULL',
    'SELECT a FROM n GROUP BY a HAVING count(*) > {2|3}',
    'SELECT a FROM n {EXCEPT ALL|EXCEPT} SELECT b FROM n',
    'SELECT id, {rank|row_number}() OVER (ORDER BY qty) FROM orders',
    'SELECT id FROM orders LIMIT {1|2}',
    'SELECT a FROM n ORDER BY a{| DESC}',
    'SELECT a{|, b} FROM n',
    'WITH RECURSIVE r(i) AS (SELECT 1 FROM n UNION ALL SELECT i + 1 FROM r WHERE i < {9|8}) SELECT i FROM r',
  ])('%s', async (text) => {
    const { verdict, inserts } = await verdictOf(text);
    expect(verdict).toBe('different');
    const database = openDatabase(`${SHOP}\n${inserts}`);
    const [left, right] = sides(text).map((sql) => database.query(sql).rows);
    expect(left).not.toEqual(right);
  });

  test('a find is made small and plain', async () => {
    const { inserts } = await verdictOf('SELECT count({*|a}) FROM n');
    expect(inserts).toBe('INSERT INTO n VALUES (NULL, 1);');
  });

  test('a parameter gets the value that parts them', async () => {
    const { parameters } = await verdictOf('SELECT a FROM n WHERE a = $1{| AND a <> 77}');
    expect(Object.values(parameters)).toEqual(['77']);
  });
});

describe('a bound', () => {
  const text = 'SELECT a FROM n GROUP BY a HAVING count(*) > {3|4}';

  test('is no proof, and says when no row came of it', async () => {
    const result = await verdictOf(text);
    expect(result).toMatchObject({ verdict: 'bounded', rows: 3 });
    expect(kindsOf(result)).toEqual(['vacuous']);
  });

  test('gives way to a larger one, and to the search', async () => {
    expect((await verdictOf(text, { rows: 4 })).verdict).toBe('different');
    expect((await verdictOf(text, { search: true })).verdict).toBe('different');
  });

  test.each([0, 1.5, 99])('of %s is refused', async (rows) => {
    await expect(verdictOf(text, { rows })).rejects.toThrow(/whole number from 1/);
  });
});

describe('what a claim leaves out', () => {
  test.each([
    ['failures', 'SELECT {a / nullif(b, 0)|a / b} FROM n'],
    ['ties', 'SELECT a FROM n WHERE {b > 0|0 < b} LIMIT 1'],
    ['order', 'SELECT a FROM n{ ORDER BY a|}'],
    ['types', 'SELECT {a|a::bigint} FROM n'],
    ['functions', 'SELECT score({a|coalesce(a, a)}) FROM n'],
  ])('%s', async (kind, text) => {
    expect(kindsOf(await verdictOf(text))).toContain(kind);
  });

  test('constraints that admit no row', async () => {
    const schema = 'CREATE TABLE t (a integer NOT NULL CHECK (a > 1 AND a < 2))';
    const result = await proveEquivalent(schema, 'SELECT a FROM t', 'SELECT 5 FROM t');
    expect(kindsOf(result)).toEqual(['vacuous']);
  });
});

describe('unknown', () => {
  test.each([
    ['SELECT a FROM n WHERE random() < {0.5|0.50}', /another value at each call/, 'random()'],
    ['SELECT id FROM orders {ORDER BY id DESC|} LIMIT 1', /LIMIT.*Nothing but ties/, 'LIMIT 1'],
    ['SELECT score({a|b}) FROM n', /cannot be run/, 'score(b)'],
    [
      'WITH RECURSIVE r AS (SELECT a FROM n UNION ALL SELECT a + 1 FROM r WHERE a < {100|101}) SELECT min(a) FROM r',
      /unrolled/,
      'r AS',
    ],
  ])('%s', async (text, reason, written) => {
    const result = await verdictOf(text, { rows: 2 });
    expect(result.reason).toMatch(reason);
    const { side, span } = result.place;
    expect(sides(text)[side === 'left' ? 0 : 1].slice(span.start, span.end)).toContain(written);
  });

  test('says what a function would have to give', async () => {
    const { suspicion } = await verdictOf('SELECT lower(mine({a|b})) FROM n');
    const results = suspicion.calls
      .filter(({ name }) => name === 'mine')
      .map(({ result }) => result);
    expect(new Set(results).size).toBe(2);
  });

  test('a query that always fails is not equal to another', async () => {
    expect(
      (await verdictOf('SELECT {a / (a - a)|coalesce(a, 0) * 0 + 5} FROM n WHERE a > 0')).verdict,
    ).toBe('unknown');
  });

  test('the clock may show any time', async () => {
    const text = "SELECT id FROM orders WHERE {current_date > DATE '2001-01-01'|TRUE}";
    expect((await verdictOf(text)).reason).toMatch(/may differ at another/);
  });
});

describe('assumptions', () => {
  const textsOf = async (text) => (await verdictOf(text, { assumptions: true })).assumptions;

  test('are only those that the proof needs, each with data that breaks it alone', async () => {
    const text =
      'SELECT id FROM customers WHERE id NOT IN (SELECT customer_id FROM orders{| WHERE customer_id IS NOT NULL})';
    const [assumption, ...others] = await textsOf(text);
    expect([assumption.text, others]).toEqual(['orders.customer_id is NOT NULL', []]);
    const weaker = SHOP.replace('integer NOT NULL REFERENCES', 'integer REFERENCES');
    const database = openDatabase(`${weaker}\n${assumption.inserts}`);
    expect(sides(text).map((sql) => database.query(sql).rows.length)).toEqual([0, 1]);
  });

  test.each([
    ['SELECT a FROM n WHERE {a = a|a IS NOT NULL}', []],
    ['SELECT id FROM orders WHERE {qty > 0|qty IS NOT NULL}', ['orders has CHECK (qty > 0)']],
    [
      'SELECT o.qty FROM orders o{ JOIN customers c ON c.id = o.customer_id|}',
      [
        'customers.id is unique',
        'orders.customer_id references customers.id',
        'orders.customer_id is NOT NULL',
      ],
    ],
  ])('%s', async (text, expected) => {
    expect((await textsOf(text)).map((each) => each.text)).toEqual(expected);
  });
});

test('a step is proved by the part that it changed, whatever stands around it', async () => {
  const setup = runSetup(SHOP);
  const sql =
    'SELECT random(), count(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.qty > 1';
  const { plan, settings } = prepare(setup, sql, {}, []);
  const { before, after } = optimize(plan, settings).steps[0];
  const contest = { left: before, right: after, leftIs: 'written' };
  expect(changedParts(contest).map(([{ root }]) => root.kind)).toEqual([
    'join',
    'filter',
    'aggregate',
  ]);
  expect(prove(await loadZ3(), setup, contest).verdict).toBe('proved');
  expect(changedParts({ left: before, right: planOf(setup, sql) })).toEqual([]);
});
