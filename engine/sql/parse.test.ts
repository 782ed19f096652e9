import { describe, expect, test } from 'vitest';
import { SqlError } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import { findByName, quoteName } from './names.ts';
import { parseQuery } from './parse.ts';
import { parseScript } from './script.ts';
import { syntaxParts } from './walk.ts';

/** The tree without its spans and unset fields. */
function shape(sql: string): unknown {
  return JSON.parse(
    JSON.stringify(parseQuery(sql, []), (key, value: unknown) =>
      key === 'span' || key === 'intervalUnit' ? undefined : value,
    ),
  );
}

function failure(sql: string): { kind: string; message: string; at: string } {
  try {
    parseQuery(sql, []);
  } catch (error) {
    if (!(error instanceof SqlError) || !error.span) throw error;
    return {
      kind: error.kind,
      message: error.message,
      at: sql.slice(error.span.start, error.span.end),
    };
  }
  throw new Error('The query parsed.');
}

test.each([
  ['a OR b AND NOT c = d', 'a OR (b AND (NOT (c = d)))'],
  ['a = b IS NULL', '(a = b) IS NULL'],
  ['a IS NULL = b', '(a IS NULL) = b'],
  ['NOT a IS NULL', 'NOT (a IS NULL)'],
  ['a = b IN (c)', 'a = (b IN (c))'],
  ['a IS DISTINCT FROM b = c', 'a IS DISTINCT FROM (b = c)'],
  ['a BETWEEN b AND c AND d', '(a BETWEEN b AND c) AND d'],
  ['a || b + c LIKE d || e', '(a || (b + c)) LIKE (d || e)'],
  ['a - b - c * d ^ e', '(a - b) - (c * (d ^ e))'],
  ['-a ^ b', '(-a) ^ b'],
  ['-1::int', '-(CAST(1 AS int))'],
  ['- -1', '1'],
  ['a<-1', 'a < (-1)'],
  ['a ISNULL, a NOTNULL, a NOT NULL', 'a IS NULL, a IS NOT NULL, a IS NOT NULL'],
  [
    'a == b, a != b, a <=> b, a IS b',
    'a = b, a <> b, a IS NOT DISTINCT FROM b, a IS NOT DISTINCT FROM b',
  ],
  ['a XOR b AND c', 'a::boolean <> (b AND c)::boolean'],
  ['a MOD b, a % b mod', 'a % b, a % b AS mod'],
  [
    '1L, 2.5D, 3BD, 0x1F, 1_000, 1e3',
    '1::bigint, 2.5::double precision, 3::numeric, 31, 1000, 1e3',
  ],
  [
    "DATE '2024-01-01', INTERVAL 2 DAYS, INTERVAL '1' QUARTER",
    "'2024-01-01'::date, '2 day'::interval, '3 month'::interval",
  ],
  ["E'a\\'b', $x$a'b$x$, ‘a’, N'a', 'it\\'s'", "'a''b', 'a''b', 'a', 'a', 'it''s'"],
  ['`A`, [B], t.[C], “D”', 'a, b, t.c, "D"'],
  ['substring(a FROM 2 FOR 3), substring(a FOR 3)', 'substring(a, 2, 3), substring(a, 1, 3)'],
  ['trim(LEADING b FROM a), trim(a), position(a IN b)', 'ltrim(a, b), btrim(a), position(a, b)'],
  [
    'overlay(a PLACING b FROM 1), extract(YEAR FROM d), current_date',
    "overlay(a, b, 1), extract('year', d), current_date()",
  ],
  [
    'a IN ((SELECT 1)), a IN ((SELECT 1) UNION SELECT 2)',
    'a IN (SELECT 1), a IN (SELECT 1 UNION SELECT 2)',
  ],
  [
    '1 desc, 2 format, 3 AS from, 4 /* a /* b */ c */ top',
    '1 AS desc, 2 AS format, 3 AS from, 4 AS top',
  ],
  ['* EXCLUDE a, b,', '* EXCEPT (a), b'],
  ['1 # this comes first\n, 2', '1, 2'],
  ['a COLLATE "default"', 'a'],
  ['a IN t', 'a IN (SELECT * FROM t)'],
  ['a NOT IN (), dateadd(day, 1, d)', "TRUE, dateadd('day', 1, d)"],
  ["a AT TIME ZONE 'UTC' + b", "timezone('UTC', a) + b"],
  ['a OPERATOR(pg_catalog.+) b, a @@b', 'a + b, a @@ b'],
  ["a ->> 'k' = b ?| c, a ? 'k', ?||'k'", "(a ->> 'k') = (b ?| c), (a) ? ('k'), ? || 'k'"],
  ['a = 1 && b, NOT a && ARRAY[1]', 'a = 1 AND b, NOT (a && ARRAY[1])'],
  ['a::int ARRAY, a::ARRAY<ARRAY<int>>, ARRAY<int>[1]', 'a::int[], a::int[3][], ARRAY[1]::int[]'],
  ['a:b.c[0]::int', 'CAST(((a).b).c[0] AS int)'],
  [
    'date_trunc(month, day), date_trunc(day, MONTH)',
    "date_trunc('month', day), date_trunc(day, 'month')",
  ],
  ['date_diff(day, b, DAY), dateadd(dd, 1, d)', "date_diff(day, b, 'day'), dateadd('dd', 1, d)"],
  ["sqlc.arg(a), sqlc.narg('b'), %(c)s, %s", '@a, @b, :c, ?'],
  ['lag(a IGNORE NULLS) OVER w', 'lag(a) IGNORE NULLS OVER (w)'],
])('SELECT %s', (written, meant) => {
  expect(shape(`SELECT ${written}`)).toEqual(shape(`SELECT ${meant}`));
});

test.each([
  ['a JOIN b JOIN c ON x ON y', 'a JOIN (b JOIN c ON x) ON y'],
  ['a LEFT JOIN b CROSS JOIN c ON x', 'a LEFT JOIN (b CROSS JOIN c) ON x'],
  ['a, b RIGHT JOIN c ON x', 'a CROSS JOIN (b RIGHT JOIN c ON x)'],
  ['a JOIN b RIGHT JOIN c ON x', '(a CROSS JOIN b) RIGHT JOIN c ON x'],
  ['a JOIN b JOIN c RIGHT JOIN d ON x', '((a CROSS JOIN b) CROSS JOIN c) RIGHT JOIN d ON x'],
  ['a JOIN (b RIGHT JOIN c ON x)', 'a CROSS JOIN (b RIGHT JOIN c ON x)'],
  ['a CROSS JOIN b ON x', 'a JOIN b ON x'],
  ['a LEFT SEMI JOIN b ON x', 'a SEMI JOIN b ON x'],
  ['a ALL LEFT JOIN b USING k', 'a LEFT OUTER JOIN b USING (k)'],
  ['a OUTER APPLY (SELECT 1) b', 'a LEFT JOIN LATERAL (SELECT 1) b ON TRUE'],
  ['(((SELECT 1)) a JOIN b ON x)', '(SELECT 1) a JOIN b ON x'],
  ['(((SELECT 1) UNION (SELECT 2))) a', '(SELECT 1 UNION SELECT 2) a'],
  ['VALUES (1), (2) AS v (n), b', '(VALUES 1, 2) v (n), b'],
  ['a x WITH (NOLOCK), b USE INDEX (i), #c, `d.e`', 'a x, b, `#c`, d.e'],
  ['a semi, b sample WHERE x', 'a AS semi, b AS sample WHERE x'],
  ['a GROUP BY x, y WITH ROLLUP', 'a GROUP BY ROLLUP (x, y)'],
  ['a ORDER BY x USING > LIMIT 1, 2', 'a ORDER BY x DESC OFFSET 1 ROW FETCH NEXT 2 ROWS ONLY'],
  ['a MINUS TABLE b INTERSECT FROM c', 'a EXCEPT (SELECT * FROM b INTERSECT SELECT * FROM c)'],
  ['a SETTINGS x = 1 FORMAT Pretty;;', 'a'],
])('FROM %s', (written, meant) => {
  expect(shape(`SELECT * FROM ${written}`)).toEqual(shape(`SELECT * FROM ${meant}`));
});

test.each([
  ['SELECT TOP 2 a FROM t ORDER BY a', 'SELECT a FROM t ORDER BY a LIMIT 2'],
  ['SELECT TOP 1 a UNION SELECT b ORDER BY 1', '(SELECT a LIMIT 1) UNION SELECT b ORDER BY 1'],
  ['(SELECT a FROM t) ORDER BY b', 'SELECT a FROM t ORDER BY b'],
  ['FROM t SELECT a WHERE b', 'SELECT a FROM t WHERE b'],
  ['EXPLAIN (ANALYZE, COSTS OFF) (SELECT 1)', 'SELECT 1'],
  ['WITH w AS NOT MATERIALIZED (SELECT) TABLE w', 'WITH w AS (SELECT) SELECT * FROM w'],
])('%s', (written, meant) => {
  expect(shape(written)).toEqual(shape(meant));
});

test.each([
  ['a ASOF JOIN b ON x', 'ASOF JOIN'],
  ['a ASOF LEFT JOIN b ON x', 'ASOF JOIN'],
  ['a LEFT ANY JOIN b ON x', 'ANY JOIN'],
  ['a POSITIONAL JOIN b', 'POSITIONAL JOIN'],
  ['a LATERAL VIEW explode(x) e', 'LATERAL VIEW'],
  ['a LIMIT 1 BY x', 'LIMIT BY'],
  ['(WITH r AS (TABLE a) CYCLE x SET y USING z TABLE r) q', 'CYCLE'],
])('FROM %s is refused by name', (from, feature) => {
  expect(failure(`SELECT * FROM ${from}`)).toMatchObject({
    kind: 'unsupported',
    message: expect.stringContaining(feature) as string,
  });
});

test.each([
  ['SELEC 1', 'SELEC', 'Did you mean SELECT?'],
  ['SELECT a FORM t', 'FORM', 'Did you mean FROM?'],
  ['SELECT * FROM t WHER a', 'WHER', 'Did you mean WHERE?'],
  ['SELECT a FROM t WHERE )', ')', 'Expected an expression'],
  ["SELECT 'é😀', 'abc\nFROM t", "'abc", 'no closing quote'],
  ['SELECT * FROM a LEFT JOIN b WHERE x', 'WHERE', 'Expected ON or USING'],
  ['SELECT 1; SELECT 2', 'SELECT', 'one query'],
  ['SELECT 12ab', '12ab', 'neither a number'],
])('%s points at %s', (sql, at, words) => {
  expect(failure(sql)).toMatchObject({
    kind: 'syntax',
    at,
    message: expect.stringContaining(words) as string,
  });
});

test.each([
  ['SELECT /*+ BROADCAST(t) */ 1', 'hint'],
  ['SELECT 2 ^ 3', 'XOR'],
  ['SELECT a = b = c', 'chain'],
  ['SELECT 5 # 3', 'read as bitwise XOR'],
  ["SELECT 'a\\n'", 'ordinary character'],
  ['SELECT 1 SETTINGS transform_null_in = 1', 'always UNKNOWN'],
])('%s leaves a note', (sql, words) => {
  const notes: Note[] = [];
  parseQuery(sql, notes);
  expect(notes.map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
});

test('parameters are named, or numbered by their place', () => {
  const query = parseQuery(
    'SELECT ?, $3, a[1:n], :b FROM t WHERE a IN :list AND b IN (sqlc.slice(c)) LIMIT ?',
    [],
  );
  const found = syntaxParts(query).flatMap((part) =>
    part.kind === 'parameter' ? `${part.name}${part.isList ? '...' : ''}` : [],
  );
  expect(found).toEqual(['1', '3', 'b', 'list...', 'c...', '2']);
});

test.each([
  ['geometry(Point, 4326)', { name: 'geometry(point, 4326)', args: [] }],
  ['STRUCT<a ARRAY<INT64>>', { name: 'struct<a array<int64>>', args: [] }],
  ['interval day to second(3)', { name: 'interval day to second(3)', args: [] }],
  ['shop."Mood"[]', { name: 'Mood', args: [], qualifier: ['shop'], dimensions: 1 }],
  ["ENUM('a', 'B')", { name: 'enum', args: [], labels: ['a', 'B'] }],
])('the type %s', (written, type) => {
  expect(shape(`SELECT a::${written}`)).toHaveProperty('body.items.0.expression.type', type);
});

test.each(['"a"', 'a\\', 'safe_cast'])('the name %s is read back from its quotes', (name) => {
  const quoted = `"${name.replaceAll('"', '""')}"`;
  expect(shape(`SELECT ${quoted}, "b"`)).toHaveProperty(
    'body.items.0.expression.parts.0.text',
    name,
  );
});

describe('nesting', () => {
  const many = (text: string): string => text.repeat(20_000);
  // Each level is under the limit, but together they make a very deep tree.
  const chainsInChains = `${'('.repeat(100)}1${`${'+1'.repeat(100)})`.repeat(100)}`;

  test.each([
    `SELECT ${many('(')}1`,
    `SELECT 1${many('+1')}`,
    `SELECT ${many('NOT ')}a`,
    `SELECT a${many('::int')}`,
    `SELECT ${chainsInChains}`,
    `SELECT 1${many(' UNION SELECT 1')}`,
    `SELECT * FROM ${many('(')}t`,
    `SELECT * FROM t${many(', t')}`,
    `SELECT * FROM t${many(' JOIN t')}`,
    `SELECT 1 GROUP BY ${many('GROUPING SETS (')}`,
    `SELECT 1::${many('Nullable(')}`,
    many('WITH w AS ('),
  ])('case %# is past the limit', (sql) => {
    expect(failure(sql).kind).toBe('limit');
  });

  test('a chain of OR is one node', () => {
    expect(shape(`SELECT a${many(' OR a')}`)).toHaveProperty(
      'body.items.0.expression.operands.length',
      20_001,
    );
  });

  test('parentheses around a query vanish', () => {
    expect(shape(`SELECT ${'('.repeat(200)}SELECT 1${')'.repeat(200)}`)).toEqual(
      shape('SELECT (SELECT 1)'),
    );
  });
});

test('rows, cells and NOT NULL have spans', () => {
  const text =
    "CREATE TABLE t (a int NOT  NULL DEFAULT 1); INSERT INTO t VALUES ( -1, 'x' ), (1 + 1, NULL)";
  const [create, insert] = parseScript(text, []);
  if (create.kind !== 'createTable' || insert.kind !== 'insert' || insert.source.kind !== 'rows') {
    throw new Error('Misread.');
  }
  const { rows } = insert.source;
  const spans = [
    create.columns[0].span,
    create.columns[0].notNull,
    rows.row(0).span,
    ...rows.row(1).cells.map(({ span }) => span),
  ];
  expect(spans.map((span) => text.slice(span?.start, span?.end))).toEqual([
    'a int NOT  NULL DEFAULT 1',
    'NOT  NULL',
    "( -1, 'x' )",
    '1 + 1',
    'NULL',
  ]);
  expect([rows.literals(0), rows.literals(1)]).toEqual([[-1, 'x'], undefined]);
});

test('names are quoted only when they need it', () => {
  expect(['a_1', 'order', 'Ab', 'a"b', '1a'].map(quoteName)).toEqual([
    'a_1',
    '"order"',
    '"Ab"',
    '"a""b"',
    '"1a"',
  ]);
});

test('an exact name wins over one in another case', () => {
  const name = { text: 'a', doubleQuoted: false, span: { start: 0, end: 1 } };
  expect(findByName([{ name: 'A' }, { name: 'a' }], name)).toEqual([{ name: 'a' }]);
  expect(findByName([{ name: 'A' }, { name: 'b' }], name)).toEqual([{ name: 'A' }]);
});
