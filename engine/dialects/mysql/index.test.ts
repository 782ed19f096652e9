/** The expected values are those of MySQL 9.6. */
import { describe, expect, it } from 'vitest';
import { openDatabase } from '../../open.ts';
import type { Cell } from '../../types/type.ts';

const parts = openDatabase(
  `
  CREATE TABLE parts (
    id INT PRIMARY KEY, qty INT, price DECIMAL(5, 2), mass FLOAT, label VARCHAR(9), code CHAR(6),
    size ENUM('small', 'large'), tag VARCHAR(9) COLLATE utf8mb4_bin, made DATE, seen DATETIME(2));
  INSERT INTO parts VALUES
    (1, 7, 2.5, 1.1, 'Bolt', '7x  ', 'LARGE', 'a', '2023-03-31', '2023-04-30 23:59:59.5'),
    (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
    (3, -9, -0.75, 2.5, 'écrou', '2.5', 'small', 'A ', '2024-12-30', '2021-01-03');`,
  { dialect: 'mysql' },
);

function expectRows(sql: string, expected: readonly (readonly Cell[])[]): void {
  for (const optimize of [false, true]) {
    const { columns, rows } = parts.query(sql, { optimize });
    expect(rows).toEqual(expected);
    const liars = columns.filter(
      ({ nullable }, i) => !nullable && rows.some((row) => row[i] === null),
    );
    expect(liars).toEqual([]);
  }
}

function hasValues(expression: string, ...values: Cell[]): void {
  expectRows(
    `SELECT ${expression} FROM parts ORDER BY id`,
    values.map((value) => [value]),
  );
}

describe('numbers', () => {
  it.each<[string, ...Cell[]]>([
    ['qty DIV 2', '3', null, '-4'],
    ['qty % 0', null, null, null],
    ['qty / 3 * 3', '6.9999', null, '-9.0000'],
    ['price / 7', '0.357143', null, '-0.107143'],
    ['mass + 0', '1.100000023841858', null, '2.5'],
    ['code + 1', '8', null, '3.5'],
    ['round(mass)', '1', null, '2'],
    ['round(price, 1)', '2.5', null, '-0.8'],
    ['truncate(price, 1)', '2.5', null, '-0.7'],
    ['sqrt(qty)', '2.6457513110645907', null, null],
    ['log(qty)', '1.9459101490553132', null, null],
    ['qty & 255', '7', null, '247'],
    ['format(price * 1000, 1)', '2,500.0', null, '-750.0'],
    ['ifnull(price, 1) / 3', '0.833333', '0.333333', '-0.250000'],
    ['size + 0', '2', null, '1'],
    ['+label', 'Bolt', null, 'écrou'],
    ["code BETWEEN 1 AND '10'", '1', null, '1'],
  ])('%s', hasValues);
});

describe('casts', () => {
  it.each<[string, ...Cell[]]>([
    ['CAST(code AS SIGNED)', '7', null, '2'],
    ['CAST(price AS SIGNED)', '3', null, '-1'],
    ['CAST(abs(price) AS UNSIGNED)', '3', null, '1'],
    ['CAST(qty AS UNSIGNED)', '7', null, '18446744073709551607'],
    ['CAST(qty * 100 AS DECIMAL(3, 1))', '99.9', null, '-99.9'],
    ['CONVERT(label, CHAR(2))', 'Bo', null, 'éc'],
    ['CAST(label AS DATE)', null, null, null],
    ['CAST(made AS SIGNED)', '20230331', null, '20241230'],
    ['concat(qty * 1e15)', '7e15', null, '-9e15'],
  ])('%s', hasValues);
});

describe('text', () => {
  it.each<[string, ...Cell[]]>([
    ["concat(code, '|' '|')", '7x||', null, '2.5||'],
    ['substring(label, -3, 2)', 'ol', null, 'ro'],
    ['left(label, qty)', 'Bolt', null, ''],
    ["instr(label, 'E')", '0', null, '1'],
    ["replace(label, 'b', '_')", 'Bolt', null, 'écrou'],
    ['lpad(qty, 4, 0)', '0007', null, '00-9'],
    ["trim(LEADING 'Bo' FROM label)", 'lt', null, 'écrou'],
    ["substring_index(made, '-', -2)", '03-31', null, '12-30'],
    ["field(label, 'x', 'ECROU')", '0', '0', '2'],
    ["label REGEXP '^b'", '1', null, '0'],
    ["greatest(label, 'BOLT')", 'BOLT', null, 'écrou'],
    ["BINARY label = 'bolt'", '0', null, '0'],
    ["label LIKE BINARY 'b%'", '0', null, '0'],
    ["tag = 'A'", '0', null, '1'],
    ["size = 'Large'", '1', null, '0'],
  ])('%s', hasValues);
});

describe('dates', () => {
  it.each<[string, ...Cell[]]>([
    ['seen', '2023-04-30 23:59:59.50', null, '2021-01-03 00:00:00.00'],
    ['made + 1', '20230332', null, '20241231'],
    ['made - INTERVAL 1 MONTH', '2023-02-28', null, '2024-11-30'],
    ['made + INTERVAL qty HOUR', '2023-03-31 07:00:00', null, '2024-12-29 15:00:00'],
    ['date_add(made, INTERVAL 8000 YEAR)', null, null, null],
    ["date_sub('2024-03-31', INTERVAL qty QUARTER)", '2022-06-30', null, '2026-06-30'],
    ['datediff(seen, made)', '30', null, '-1457'],
    ['timestampdiff(MONTH, made, seen)', '0', null, '-47'],
    ["date('2023-02-29')", null, null, null],
    ['week(seen)', '18', null, '1'],
    ['yearweek(made, 1)', '202313', null, '202501'],
    ['to_days(made)', '738975', null, '739615'],
    ['extract(YEAR_MONTH FROM made)', '202303', null, '202412'],
    [
      "date_format(seen, '%a %D %b %y, %r')",
      'Sun 30th Apr 23, 11:59:59 PM',
      null,
      'Sun 3rd Jan 21, 12:00:00 AM',
    ],
    ["str_to_date('5 Jan 24', '%e %b %y')", '2024-01-05', '2024-01-05', '2024-01-05'],
    ['last_day(made)', '2023-03-31', null, '2024-12-31'],
  ])('%s', hasValues);
});

describe('queries', () => {
  it.each<[string, Cell[][]]>([
    [
      'SELECT avg(id * id), avg(id * id) * 100, avg(id * id) = 4.6667 FROM parts',
      [['4.6667', '466.6667', '0']],
    ],
    [
      'SELECT variance(qty), bit_or(qty), max(size) FROM parts',
      [['64', '18446744073709551607', 'small']],
    ],
    ['SELECT bit_and(qty), sum(code) FROM parts WHERE id = 2', [['18446744073709551615', null]]],
    ["SELECT group_concat(id, ':' ORDER BY qty SEPARATOR '') FROM parts", [['3:2:1:']]],
    ['SELECT id FROM parts ORDER BY size', [['2'], ['3'], ['1']]],
    [
      'SELECT * FROM (SELECT 1 a, 2 b) l RIGHT JOIN (SELECT 1 a, 3 c) r USING (a)',
      [['1', '3', '2']],
    ],
    ['SELECT (SELECT qty FROM (SELECT 5 AS "QTY") q) FROM parts WHERE id = 1', [['5']]],
  ])('%s', expectRows);
});

it.each([
  ['upper(tag)', 'cased text'],
  ["greatest(made, '2024-1-1')", 'greatest of a date and text'],
  ['0x41', 'bytes'],
  ["year('2024-00-00')", 'a part that is zero'],
  ['sec_to_time(90000)', 'beyond 24 hours'],
])('refuses %s by name', (expression, words) => {
  expect(() => parts.query(`SELECT ${expression} FROM parts`)).toThrow(words);
});

it('knows that a valid date literal is never NULL', () => {
  const { columns } = parts.query("SELECT DATE '2024-02-29', CAST(label AS DATE) FROM parts");
  expect(columns.map(({ nullable }) => nullable)).toEqual([false, true]);
});

it("gives a table's collation to its columns", () => {
  const setup = "CREATE TABLE t (s TEXT) COLLATE = utf8mb4_bin; INSERT INTO t VALUES ('a'), ('A')";
  const { rows } = openDatabase(setup, { dialect: 'mysql' }).query("SELECT s FROM t WHERE s = 'a'");
  expect(rows).toEqual([['a']]);
});

it('refuses the FULL that MySQL reads as an alias', () => {
  const sql = 'SELECT 1 FROM parts FULL JOIN parts other USING (id)';
  expect(() => parts.query(sql)).toThrow('FULL JOIN in MySQL');
});

it("refuses a column in a subquery's HAVING that MySQL would look for outside", () => {
  const within = (list: string): string =>
    `SELECT id FROM parts WHERE EXISTS (SELECT ${list} FROM parts GROUP BY size HAVING qty > 0)`;
  expect(() => parts.query(within('size'))).toThrow('neither grouped nor selected');
  expectRows(within('qty'), [['1'], ['2'], ['3']]);
});
