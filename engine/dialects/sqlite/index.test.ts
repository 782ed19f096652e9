import { describe, expect, it } from 'vitest';
import { openDatabase } from '../../open.ts';
import { agreesWithEngine } from '../../testing/dialectCases.ts';
import { realSqlite } from '../../testing/realEngines.ts';

describe('SQLite', () => {
  agreesWithEngine(
    'sqlite',
    realSqlite,
    `
    SELECT id, qty FROM parts ORDER BY qty, id
    SELECT qty / lot, qty % lot, mass / lot, 2147483647 + id, qty > 0, qty AND mass FROM parts
    SELECT qty || mass, concat(label, NULL), label LIKE 'b%', max(qty, lot), [label], "none" FROM parts
    SELECT 1 = 2 < 3, 2 = 2 IN (1), 1 = 1 BETWEEN 1 AND 1 /* /* */
    SELECT 1 IS NULL + 1, NULL IS NULL + 1, 2 IS NOT TRUE * 2, 1 IS NULL < 2, 1 IS NULL = 0
    SELECT label, max(mass) FROM parts
    SELECT lot, label, min(id) FROM parts GROUP BY lot
    SELECT (SELECT size FROM bins ORDER BY size DESC), avg(qty), sum(qty) / 2 FROM parts
    SELECT code = 7, qty = '7', +qty = '7', code = qty, code IN (qty, 2.5), qty IN ('7'), made > 5, made > '2024' FROM parts
    SELECT x = '7', y = '7', z = '7' FROM (SELECT qty x, coalesce(qty, lot) y, CAST(code AS INT) z FROM parts)
    SELECT x = '7' FROM (SELECT qty x FROM parts UNION ALL SELECT lot FROM bins)
    SELECT x, typeof(x) FROM (SELECT qty x FROM parts UNION SELECT code FROM parts UNION SELECT 2.5) ORDER BY 1
    SELECT coalesce(qty, 'none'), nullif(qty, '7'), iif(qty, mass, label), CASE qty WHEN '7' THEN 1 END FROM parts
    SELECT code + 1, code / 2, -code, mass % 2, label * 2, abs(code), CAST(code AS NUMERIC), CAST(mass AS INT) FROM parts
    SELECT 0.1 + 0.2, 1.0 / 3, 1e15, 1e16, 1e17, 1e-5, 0.0001, -0.0, 1e999, 9223372036854775808, 0x10, 2.0 / 3, 1.1 * 1.1, 100.0 / 7
    SELECT round(2.675, 2), round(-2.5), round(0.125, 2), ceil(1.5), floor('1.5'), ceil('x'), sign(-2.5), sqrt(-1), pow(2, 3), mod(7, 0), log(2, 8), log(0.5, 8)
    SELECT 1 << 63, -8 >> 1, 1 << -1, ~qty + 1, qty & 3 | 8, min(1, 1.0), max(1, 1.0), max(qty, label) FROM parts
    SELECT substr(label, qty), substr(label, -2), substr(label, 0, 3), substr(label, 3, -2), substr(label, -9, 6), substr(label, lot, qty) FROM parts
    SELECT trim(label, 'Bt'), ltrim(code, 0), instr(label, 'lt'), replace(label, '', NULL), hex(mass), quote(label), unicode(label), char(65, 233), length(mass) FROM parts
    SELECT printf('%.2f|%5s|%-5d|%05d|%,d|%%|%+d|%.2s', mass, label, qty, qty, 1234567, qty, label), printf(''), printf(NULL) FROM parts
    SELECT label GLOB '[A-C]*', label NOT GLOB '?o*', label GLOB '[^]b]*', label GLOB '[', code GLOB '2.5', like('b%', label), qty LIKE '%7' FROM parts
    SELECT id, label = 'BOLT' COLLATE NOCASE, label COLLATE NOCASE IN ('WASHER') FROM parts ORDER BY label COLLATE NOCASE, id DESC
    SELECT date(made, '+1 month'), date(made, 'start of month', '-1 day'), date(made, 'weekday 1'), datetime(made, '-1.5 years', '+90 minutes'), date(made, 'soon') FROM parts
    SELECT strftime('%Y %m %d %j %w %u %U %W %V %G %s %J %f %I%p', made), julianday(made), unixepoch(made), date(label), date(qty * 86400, 'unixepoch') FROM parts
    SELECT date('2024-02-30'), time('2024-01-01T10:00:00.5+02:00'), date(2460000), date('12:00'), strftime('%Q', '2024-01-01'), date('2024-1-1'), date() = current_date
    SELECT sum(code), total(qty), avg(label), sum(qty > 0), group_concat(mass ORDER BY id), group_concat(label, NULL ORDER BY id) FROM parts
    SELECT total(qty), sum(qty), group_concat(qty) FROM parts WHERE id > 9
    SELECT qty FROM parts UNION SELECT size FROM bins INTERSECT SELECT lot FROM parts
    SELECT a.id, c.size FROM parts a, parts b RIGHT JOIN bins c ON a.id = c.lot AND b.id = 1
    SELECT lag(id, NULL, 0) OVER w, lead(id, lot, 0) OVER w, lag(id, -1) OVER w FROM parts WINDOW w AS (ORDER BY id)
    SELECT a.id, b.id, a.qty IN (SELECT mass FROM parts) FROM parts a JOIN parts b ON a.mass = b.id
    SELECT id FROM parts ORDER BY id LIMIT -1 OFFSET 3
    WITH RECURSIVE r(n, m) AS (SELECT 1, NULL UNION ALL SELECT n * 1.5, n FROM r WHERE n < 3) SELECT n, typeof(m) FROM r
    SELECT x + 1, typeof(coalesce(x, 1)), 1 IN (SELECT NULL) FROM (SELECT NULL x)
    SELECT -qty AS "Qty" FROM parts ORDER BY qty
    SELECT (SELECT max(lot) FROM (SELECT 99 AS "LOT")) FROM parts`,
  );

  const open = (setup: string) => openDatabase(setup, { dialect: 'sqlite' });

  it('stores a value by the affinity of its column', () => {
    const database = open(`
      CREATE TABLE t (i INT, r REAL, s TEXT, n DECIMAL(4, 1), d DATE, z);
      INSERT INTO t VALUES ('2', '2', 2.50, '2.0', '2024', '2'), (2.0, 2, 2, 2.25, '2024-01-01', 2)`);
    const quoted = 'SELECT quote(i), quote(r), quote(s), quote(n), quote(d), quote(z) FROM t';
    expect(database.query(quoted).rows).toEqual([
      ['2', '2.0', "'2.5'", '2', '2024', "'2'"],
      ['2', '2.0', "'2'", '2.25', "'2024-01-01'", '2'],
    ]);
  });

  it('keeps a value that the affinity cannot convert', () => {
    const database = open(`
      CREATE TABLE t (i INT CHECK (i > 0), r REAL); INSERT INTO t VALUES (1, 1);
      INSERT INTO t VALUES ('2', 2), (2.5, 'x'), ('y', '3')`);
    expect(database.query('SELECT quote(i), quote(r) FROM t ORDER BY i').rows).toEqual([
      ['1', '1.0'],
      ['2', '2.0'],
      ['2.5', "'x'"],
      ["'y'", '3.0'],
    ]);
  });

  it.each([
    ['(id INT PRIMARY KEY)', true],
    ['(id TEXT, PRIMARY KEY (id))', true],
    ['(id INTEGER PRIMARY KEY)', false],
    ['(id TEXT PRIMARY KEY) WITHOUT ROWID', false],
    ['(id TEXT PRIMARY KEY) STRICT', false],
  ])('knows whether the key of %s may be NULL', (definition, nullable) => {
    const { columns } = open(`CREATE TABLE t ${definition}`).query('SELECT id FROM t');
    expect(columns[0].nullable).toBe(nullable);
  });

  it('numbers the rows of an INTEGER PRIMARY KEY, and lets NULL repeat in another key', () => {
    const database = open(`
      CREATE TABLE t (id INTEGER PRIMARY KEY); INSERT INTO t VALUES (4), (NULL);
      CREATE TABLE u (id INT PRIMARY KEY); INSERT INTO u VALUES (NULL), (NULL);
      CREATE TABLE v (id INT REFERENCES u)`);
    expect(database.query('SELECT id FROM t').rows).toEqual([['4'], ['5']]);
    expect(database.query('SELECT DISTINCT id FROM u', { optimize: true }).rows).toEqual([[null]]);
  });

  it('gives a row id again once its row is gone, unless it is AUTOINCREMENT', () => {
    const ids = (option: string) =>
      open(`
        CREATE TABLE t (id INTEGER PRIMARY KEY ${option}, n); INSERT INTO t (n) VALUES (1), (2);
        DELETE FROM t WHERE id = 2; INSERT INTO t (n) VALUES (3);
        CREATE TABLE u (t REFERENCES t); INSERT INTO u VALUES ('1')`).query('SELECT id FROM t')
        .rows;
    expect(ids('')).toEqual([['1'], ['2']]);
    expect(ids('AUTOINCREMENT')).toEqual([['1'], ['3']]);
  });

  it("compares by a column's collation, and by the left one's if both are columns", async () => {
    const setup = `
      CREATE TABLE t (s TEXT COLLATE NOCASE, plain TEXT);
      INSERT INTO t VALUES ('a', 'A'), ('A', 'b'), ('B', NULL)`;
    const sql = `
      SELECT s = 'A', 'A' = s, s = plain, plain = s, s COLLATE BINARY = 'A', s IN ('b', 'c'),
        coalesce(s, '') = 'A', s || '' = 'A', nullif(s, 'b'), (SELECT count(DISTINCT s) FROM t)
      FROM t ORDER BY s DESC, plain`;
    const real = await realSqlite();
    real.load(setup);
    expect(open(setup).query(sql).rows).toEqual(real.rows(sql));
  });

  it.each([
    ['SELECT * FROM generate_series(1, 2)', 'generate_series in SQLite'],
    ["SELECT date('2024-01-01', 'localtime')", 'localtime'],
    ["SELECT printf('%g', 1)", '%g'],
    ['SELECT log(100)', 'log'],
  ])('refuses %s by name', (sql, named) => {
    expect(() => open('').query(sql)).toThrow(named);
  });
});
