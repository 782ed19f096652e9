import { describe, expect, test } from 'vitest';
import { orSqlError } from '../base/error.ts';
import { openDatabase } from '../index.ts';

const db = openDatabase(`
  CREATE TABLE hosts (id int PRIMARY KEY, name text NOT NULL, address inet, seen date, owner int);
  CREATE TABLE owners (id int PRIMARY KEY, host int);
  CREATE TABLE nothing (x int);
  CREATE VIEW hashed AS SELECT id, md5(name) AS hash FROM hosts;
  INSERT INTO hosts VALUES (1, 'a', '10.0.0.1/32', '2024-01-31', NULL), (2, 'b', NULL, '2024-03-01', 7);
`);

const rowsOf = (sql: string, options = {}) => db.query(sql, options).rows;

describe('what cannot run', () => {
  test.each([
    ['SELECT frobnicate(id) + 1 FROM hosts', 'frobnicate'],
    ['SELECT md5(name) FROM hosts', 'md5'],
    ['SELECT median(id) FROM hosts', 'median'],
    ['SELECT owner, frobnicate(id) FROM hosts GROUP BY owner', 'frobnicate'],
    ['SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY id) FROM hosts', 'percentile_cont'],
    ['SELECT frobnicate(id) OVER (ORDER BY id) FROM hosts', 'frobnicate'],
    ['SELECT x FROM hosts, frobnicate(id) AS f(x)', 'frobnicate'],
    ["SELECT key FROM jsonb_each('{}')", 'jsonb_each'],
    ["SELECT id FROM hosts WHERE address << '10.0.0.0/8'", '<<'],
    ["SELECT id FROM hosts WHERE address = '10.0.0.1'", 'inet'],
    ['SELECT address::text FROM hosts', 'inet'],
    ['SELECT concat(address) FROM hosts', 'inet'],
    ['SELECT max(address) FROM hosts', 'inet'],
    ['SELECT name[1] FROM hosts', 'subscript'],
    ["SELECT ('1'::jsonb)::int", 'jsonb'],
    ['SELECT (id, name) FROM hosts', 'row'],
  ])('%s is planned, and its run is refused', (sql, cause) => {
    const { verdict, original, opaque } = db.analyze(sql);
    expect(verdict).toBe('inconclusive');
    expect(original).toMatchObject({ status: 'error', kind: 'unsupported' });
    expect(original.message).toContain(cause);
    expect(opaque[0].message).toContain(cause);
  });

  test.each(['SELECT address FROM hosts', 'SELECT count(DISTINCT address) FROM hosts'])(
    '%s would have to read a stored value',
    (sql) => expect(orSqlError(() => db.query(sql))).toMatchObject({ kind: 'unsupported' }),
  );

  test('a run that does not need its value goes ahead', () => {
    expect(rowsOf('SELECT id FROM hashed')).toEqual([['1'], ['2']]);
    expect(rowsOf('SELECT count(address) FROM hosts')).toEqual([['1']]);
    expect(rowsOf('SELECT id, address FROM hosts WHERE address IS NULL')).toEqual([['2', null]]);
    expect(rowsOf('SELECT md5(x::text) FROM nothing')).toEqual([]);
  });

  test('an unknown name may be an aggregate, so even an empty table gives no answer', () => {
    expect(() => db.query('SELECT frobnicate(x) FROM nothing')).toThrow('frobnicate');
  });

  test('a slip is still named as one', () => {
    expect(() => db.query('SELECT lenght(x) FROM nothing')).toThrow('Did you mean "length"?');
    expect(() => db.query('SELECT x::intger FROM nothing')).toThrow('Did you mean "integer"?');
    expect(() => db.analyze('SELECT frobnicate(nope) FROM hosts')).toThrow('no column "nope"');
    expect(() => db.analyze('SELECT upper(id) FROM hosts')).toThrow('does not take (integer)');
  });

  test('steps, nullability and warnings go on around it', () => {
    const { steps, original, warnings } = db.analyze(
      'SELECT frobnicate(id), md5(name), id FROM hosts WHERE id NOT IN (SELECT host FROM owners)',
    );
    expect(steps.map(({ rule }) => rule)).toContain('subquery-to-semi-join');
    expect(original.columns.map(({ nullable }) => nullable)).toEqual([true, false, false]);
    expect(warnings).toHaveLength(1);
  });

  test('two calls of a function of chance are not the same value', () => {
    const rules = (sql: string) => db.analyze(sql).steps.map(({ rule }) => rule);
    expect(rules('SELECT random() = random() FROM hosts')).not.toContain('self-comparison');
    const copied = rules('SELECT r - r FROM (SELECT random() AS r FROM hosts) s');
    expect(copied).not.toContain('merge-projections');
    const counted = 'SELECT count(*) FROM owners o JOIN hosts h ON h.owner = o.id GROUP BY';
    expect(rules(`${counted} o.host`)).toContain('pre-aggregate-join');
    expect(rules(`${counted} random()`)).not.toContain('pre-aggregate-join');
  });
});

describe('parameters', () => {
  test.each([
    ['SELECT name FROM hosts WHERE id = $1', { $1: '2' }],
    ['SELECT name FROM hosts WHERE id > ? AND seen > ?', { 1: '0', 2: '2024-02-01' }],
    [
      'SELECT name FROM hosts WHERE (:who IS NULL OR owner = :who) AND id = @id',
      { who: null, id: '2' },
    ],
    ['SELECT name FROM hosts WHERE id IN (sqlc.slice(ids))', { ids: '2, 3' }],
    ['SELECT name FROM hosts WHERE id = ANY ($1::int[])', { 1: '{2}' }],
    ['SELECT name FROM hosts ORDER BY id DESC LIMIT sqlc.arg(size)', { size: '1' }],
  ])('%s takes its values', (sql, parameters) => {
    expect(rowsOf(sql, { parameters })).toEqual([['b']]);
  });

  test('one without a value is planned, typed by its place, and may be NULL', () => {
    const analysis = db.analyze('SELECT id + $2 FROM hosts WHERE $1 IS NULL OR seen <> $1');
    expect(analysis.parameters).toEqual([
      { name: '2', text: '$2', type: 'integer' },
      { name: '1', text: '$1', type: 'date' },
    ]);
    expect(analysis.original.columns[0].nullable).toBe(true);
    expect(analysis.original.message).toBe('The parameter $2 has no value.');
  });

  test('a value never reaches the optimizer', () => {
    const { steps } = db.analyze('SELECT id FROM hosts WHERE $1 + 1 = 2', {
      parameters: { 1: '1' },
    });
    expect(steps.map(({ rule }) => rule)).not.toContain('fold-constants');
  });

  test('a value of the wrong type names its parameter', () => {
    expect(() =>
      rowsOf('SELECT id FROM hosts WHERE id = :id', { parameters: { id: 'x' } }),
    ).toThrow('The parameter :id: Invalid input for type integer: "x".');
  });
});

describe('the clock', () => {
  test('shows the given time, in UTC', () => {
    const sql = 'SELECT now(), current_date, localtimestamp, localtime, current_timestamp = now()';
    expect(rowsOf(sql, { now: '2024-03-01 01:30+02' })).toEqual([
      ['2024-02-29 23:30:00+00', '2024-02-29', '2024-02-29 23:30:00', '23:30:00', 't'],
    ]);
  });

  test('is the real time by default, and never NULL', () => {
    const { rows, columns } = db.query('SELECT extract(epoch FROM now())');
    expect(Math.abs(Number(rows[0][0]) - Date.now() / 1000)).toBeLessThan(3600);
    expect(columns[0].nullable).toBe(false);
  });

  test('must be a time', () => {
    expect(() => rowsOf('SELECT 1', { now: 'soon' })).toThrow('The clock must be a time');
  });
});

test.each([
  ["dateadd(month, 1, DATE '2024-01-31')", '2024-02-29'],
  ["dateadd('hour', -1, DATE '2024-01-01')", '2023-12-31 23:00:00'],
  ["date_add(DATE '2024-01-31', INTERVAL 1 DAY)", '2024-02-01'],
  ["date_add(DATE '2024-01-31', INTERVAL '1 day')", '2024-02-01 00:00:00+00'],
  ["date_add('2024-01-31', 2)", '2024-02-02'],
  ["date_sub(TIMESTAMP '2024-01-01 10:00', INTERVAL 2 HOUR)", '2024-01-01 08:00:00'],
  ["datediff(day, TIMESTAMP '2024-01-01 23:59', TIMESTAMP '2024-01-02 00:01')", '1'],
  ["datediff(year, '2023-12-31', '2024-01-01')", '1'],
  ["datediff(hour, '1969-12-31 22:59', '1969-12-31 23:00')", '1'],
  ["datediff(DATE '2024-01-01', DATE '2024-01-31')", '-30'],
  ["date_diff(DATE '2024-03-01', DATE '2024-01-31', MONTH)", '2'],
  ["timestampdiff(month, DATE '2024-01-31', DATE '2024-03-01')", '1'],
  ["timestamp_diff(TIMESTAMP '2024-01-02 00:01', TIMESTAMP '2024-01-01 23:59', DAY)", '0'],
  ["date_trunc(DATE '2024-02-29', MONTH)", '2024-02-01'],
  ['dateadd(day, NULL, current_date)', null],
  ["TRY_CAST('x' AS int)", null],
  ["SAFE_CAST('12' AS INT64)", '12'],
  ['TRY_CAST(3000000000 AS int)', null],
  ['(SELECT arg_max(owner, -id) FROM hosts)', '7'],
  ['(SELECT max_by(owner, -id) FROM hosts)', null],
  ['(SELECT min_by(name, owner) FROM hosts)', 'b'],
  ['(SELECT array_agg(owner IGNORE NULLS) FROM hosts)', '{7}'],
])("another engine's %s is %s", (expression, expected) => {
  const { rows, columns } = db.query(`SELECT ${expression}`);
  expect(rows).toEqual([[expected]]);
  expect(columns[0].nullable || expected !== null).toBe(true);
});

test('a column keeps its whole type through views and expressions', () => {
  const typed = openDatabase(`
    CREATE TABLE t (a numeric(5, 2), s varchar(3));
    CREATE VIEW v AS SELECT a AS b, s FROM t;
  `);
  const { columns } = typed.query(
    'SELECT b, coalesce(b, b), b + 1, (SELECT s FROM v), s::char(2) FROM v GROUP BY b, s',
  );
  expect(columns.map(({ type, declaredType }) => declaredType ?? type)).toEqual([
    'numeric(5, 2)',
    'numeric(5, 2)',
    'numeric',
    'varchar(3)',
    'char(2)',
  ]);
});
