import { PGlite } from '@electric-sql/pglite';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { gallery } from '../bugs/index.ts';
import { openDatabase } from '../open.ts';
import { openSltDatabase } from '../import/slt/database.ts';
import { runSlt } from '../import/slt/run.ts';
import { createPlayground } from '../workbench/playground.ts';
import { exportAs } from './index.ts';
import { setupScript } from './sql/index.ts';

function subjectOf(setup, query, options = {}) {
  const playground = createPlayground();
  const scenario = { setup, query, options };
  return {
    scenario,
    setup: playground.loadSetup(setup),
    trial: playground.trial(scenario),
    report: playground.report(scenario),
  };
}

const exampleOf = (id) => {
  const { example } = gallery.find((bug) => bug.id === id);
  return subjectOf(example.setup, example.query, { bugs: [id] });
};

const bag = (rows) => rows.map((row) => JSON.stringify(row)).sort();

const AWKWARD_VALUES = [
  "it's",
  'a|b',
  '```',
  '<script>alert(1)</script>',
  '=1+1',
  '"q"',
  'NULL',
  '',
];
const awkward = () =>
  subjectOf(
    `CREATE TABLE "t|\`<b>" ("=x""y" text);
     INSERT INTO "t|\`<b>" VALUES (NULL), ${AWKWARD_VALUES.map((text) => `('${text.replaceAll("'", "''")}')`).join(', ')};`,
    'SELECT * -- all\n\nFROM "t|`<b>" -- the end',
  );

describe('on PostgreSQL', () => {
  let pg;
  beforeAll(async () => {
    pg = await PGlite.create();
  }, 120_000);
  afterAll(() => pg.close());

  async function rowsOn(script) {
    await pg.exec('BEGIN');
    try {
      const parsers = Object.fromEntries(
        [16, 20, 21, 23, 25, 701, 1082, 1114, 1700].map((oid) => [oid, String]),
      );
      return (await pg.exec(script, { rowMode: 'array', parsers })).at(-1).rows;
    } finally {
      await pg.exec('ROLLBACK');
    }
  }

  const planRows = (subject, steps, suffix = '') =>
    rowsOn(
      `${[...setupScript(subject.setup, 'postgres'), exportAs(subject, { format: 'plan', steps }).text].join(';\n')}${suffix}`,
    );

  const runnable = gallery.filter(({ id }) => id !== 'recursive-cte-rejects-nullable-term');

  it.each(runnable.map(({ id }) => id))(
    '%s goes wrong at its guilty step, and not before',
    async (id) => {
      const subject = exampleOf(id);
      const { culprit, original, optimized, steps } = subject.report;
      for (let count = 0; count <= culprit; count++) {
        expect(bag(await planRows(subject, count))).toEqual(bag(original.rows));
      }
      const limit = optimized.status === 'stopped' ? `LIMIT ${optimized.rows.length}` : '';
      expect(bag(await planRows(subject, culprit + 1, limit))).not.toEqual(bag(original.rows));
      expect(bag(await planRows(subject, steps.length, limit))).toEqual(bag(optimized.rows));
    },
  );

  it.each([
    'SELECT a, count(*), grouping(a) FROM t GROUP BY ROLLUP (a) HAVING count(*) > 1',
    'SELECT a / 2.0, sum(b) OVER (ORDER BY a DESC, b ROWS 1 PRECEDING), lag(b, 2) OVER (ORDER BY a, b) FROM t',
    'SELECT DISTINCT ON (a) a, b FROM t ORDER BY a, b DESC LIMIT 2',
    'SELECT 1 FROM t HAVING TRUE',
    'SELECT a, b FROM (SELECT *, row_number() OVER (PARTITION BY b ORDER BY a DESC) AS n FROM t) q WHERE n = 1',
    'SELECT a FROM (SELECT *, row_number() OVER (PARTITION BY b ORDER BY coalesce(a, 0)) AS n FROM t) q WHERE n = 1',
    'SELECT x.a, count(y.b) FROM t x LEFT JOIN t y ON y.a = x.b GROUP BY x.a',
    `SELECT ${'CASE '.repeat(6)}a${' WHEN 1 THEN 2 WHEN 2 THEN b WHEN 3 THEN 1 END'.repeat(6)} FROM t`,
    'SELECT a FROM t EXCEPT ALL SELECT b FROM t',
    'SELECT a, (a, b) IN (SELECT b, a FROM t), a > ALL (SELECT b FROM t) FROM t',
    'SELECT a, (SELECT count(*) FROM t u WHERE u.b < t.a) FROM t',
    "SELECT x.a, y.n, E'two\\nlines' FROM t x, LATERAL generate_series(1, x.a) y(n) WHERE (x.a + 1) ^ 2 > 4",
    'WITH RECURSIVE r(n) AS (SELECT 1 UNION (WITH w AS (SELECT * FROM r) SELECT p.n + q.n FROM w p, w q WHERE p.n < 5)) SELECT * FROM r',
  ])('every plan of %s keeps its rows', async (query) => {
    const subject = subjectOf(
      'CREATE TABLE t (a int, b int); INSERT INTO t VALUES (1, 1), (1, 2), (3, NULL), (NULL, 1)',
      query,
    );
    const { original, steps } = subject.report;
    for (let count = 0; count <= steps.length; count++) {
      expect(bag(await planRows(subject, count))).toEqual(bag(original.rows));
    }
  });

  it('keeps awkward names and values in a script and in a plan', async () => {
    const subject = awkward();
    const expected = bag([[null], ...AWKWARD_VALUES.map((text) => [text])]);
    expect(
      bag(await rowsOn(exportAs(subject, { format: 'script', dialect: 'postgres' }).text)),
    ).toEqual(expected);
    expect(bag(await planRows(subject, 0))).toEqual(expected);
  });
});

describe('a plan as SQL', () => {
  it('says that a failed planning step has no SQL, and that its query needs DuckDB', () => {
    const subject = exampleOf('recursive-cte-rejects-nullable-term');
    expect(exportAs(subject, { format: 'plan', steps: 1 }).refusal).toMatch(/SQL cannot express/);
    const { text, remarks } = exportAs(subject, { format: 'plan', steps: 0 });
    expect(remarks.join()).toMatch(/aggregate in a recursive term/);
    expect(bag(openDatabase(subject.scenario.setup).query(text).rows)).toEqual(
      bag(subject.report.original.rows),
    );
  });
});

describe.each(['datafusion', 'duckdb'])('sqllogictest for %s', (flavour) => {
  const exported = (subject) => exportAs(subject, { format: 'sqllogictest', flavour });

  it('passes for every gallery entry, and for awkward text', () => {
    for (const subject of [...gallery.map(({ id }) => exampleOf(id)), awkward()]) {
      const { passed, failures } = runSlt(exported(subject).text, openSltDatabase(), String);
      expect(failures).toEqual([]);
      expect(passed).toBeGreaterThan(0);
    }
  });

  it('holds the right rows, not the wrong ones', () => {
    const separator = flavour === 'duckdb' ? '\t' : ' ';
    expect(exported(exampleOf('count-bug')).text).toContain(
      `----\n${['1 2', '2 1', '3 0'].join('\n').replaceAll(' ', separator)}\n`,
    );
  });

  it('writes very large and very small numbers as the runner prints them', () => {
    const query = `SELECT 1e20::float8, 1e-7::float8, 0.3::float8 - 0.1 - 0.2, 'NaN'::float8`;
    const row =
      flavour === 'duckdb'
        ? '1e+20\t1e-07\t-2.7755575615628914e-17\tnan'
        : '100000000000000000000 0.0000001 0 NaN';
    expect(exported(subjectOf('', query)).text).toContain(`----\n${row}\n`);
  });

  it('sorts rows unless the query orders them fully', () => {
    const values = 'FROM (VALUES (2, 1), (1, 1)) v(a, b)';
    expect(exported(subjectOf('', `SELECT a ${values} ORDER BY a DESC`)).text).toMatch(
      /^query I\n.*\n----\n2\n1\n$/,
    );
    expect(exported(subjectOf('', `SELECT a ${values} ORDER BY b`)).text).toMatch(
      /^query I rowsort\n.*\n----\n1\n2\n$/,
    );
  });

  it('refuses a value that the format cannot hold', () => {
    expect(exported(subjectOf('', "SELECT 'a' || chr(10) || chr(10) || 'b'")).refusal).toMatch(
      /line break/,
    );
  });
});

describe("sqllogictest in each runner's own text", () => {
  const setup = `CREATE TABLE t (b boolean, n numeric(6, 2), d date, p timestamp, i interval);
    INSERT INTO t VALUES (TRUE, 1.50, '2024-02-29', '2024-02-29 10:00:00.5', '1 day'),
      (FALSE, NULL, NULL, NULL, '14 mons 01:02:03.5'), (NULL, NULL, NULL, NULL, NULL)`;

  it.each([
    ['duckdb', "SELECT date_trunc('month', d) FROM t WHERE b", 'T', ['2024-02-01 00:00:00']],
    ['duckdb', 'SELECT b FROM t', 'I', ['0', '1', 'NULL']],
    ['duckdb', 'SELECT i FROM t WHERE NOT b', 'T', ['1 year 2 months 01:02:03.5']],
    ['duckdb', "SELECT ARRAY['a,b', 'c', NULL]", 'T', ["['a,b', c, NULL]"]],
    [
      'datafusion',
      'SELECT p, d, b FROM t WHERE b',
      'PDB',
      ['2024-02-29T10:00:00.500 2024-02-29 true'],
    ],
    [
      'datafusion',
      'SELECT i FROM t',
      '?',
      ['1 days', '14 mons 1 hours 2 mins 3.500000000 secs', 'NULL'],
    ],
    ['datafusion', 'SELECT NULL, CAST(NULL AS text), NULL + 1', '?TI', ['NULL NULL NULL']],
    [
      'datafusion',
      'SELECT extract(year FROM d) + 1, extract(epoch FROM d) FROM t WHERE b',
      'IR',
      ['2025 1709164800'],
    ],
    [
      'datafusion',
      'SELECT sum(2::bigint), min(n), avg(n), 1.50 FROM t',
      'IRRR',
      ['6 1.50 1.500000 1.5'],
    ],
    ['datafusion', "SELECT d + INTERVAL '1 day' FROM t WHERE b", 'D', ['2024-03-01']],
  ])('%s: %s', (flavour, query, letters, rows) => {
    const { text } = exportAs(subjectOf(setup, query), { format: 'sqllogictest', flavour });
    expect(text.split('\n\n').at(-1)).toBe(
      `query ${letters} rowsort\n${query}\n----\n${rows.join('\n')}\n`,
    );
  });
});

describe('a script', () => {
  const setup = `CREATE TABLE t (id int NOT NULL, a int);
    CREATE VIEW v AS SELECT t.a FROM t FULL JOIN t u ON t.a = u.a`;

  it.each([
    ['mysql', 'SELECT * FROM v', ['MySQL has no FULL JOIN, so it will refuse this query.']],
    ['mysql', 'SELECT bool_and(a > 1) FILTER (WHERE id > 1) FROM t', [/no FILTER/, /no bool_and/]],
    ['mysql', 'SELECT id / 2 FROM t ORDER BY a', [/gives 3.5000 for 7 \/ 2/, /sorts NULL below/]],
    ['mysql', 'SELECT a / 2.0 FROM t ORDER BY id', []],
    ['mysql', 'UPDATE t SET a = a / 2', [/gives 3.5000 for 7 \/ 2/]],
    ['duckdb', 'SELECT a FROM t ORDER BY a DESC', [/NULL last/]],
    ['duckdb', 'SELECT a FROM t ORDER BY a', []],
    ['postgres', 'SELECT a / 2 FROM v ORDER BY a', []],
  ])('remarks on what %s does not do alike in %s', (dialect, query, expected) => {
    const { text, remarks } = exportAs(subjectOf(setup, query), { format: 'script', dialect });
    expect(remarks).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    for (const remark of remarks) expect(text).toContain(`-- ${remark}\n`);
  });
});

describe('Markdown', () => {
  const report = (query) => {
    const setup = `CREATE TABLE t AS SELECT i AS id, nullif(i % 10, 0) AS a FROM generate_series(1, 500) g(i);
      CREATE TABLE u AS SELECT i AS id, nullif(i, 45) AS a FROM generate_series(1, 60) g(i)`;
    const subject = subjectOf(setup, query, { bugs: ['self-equality-to-true'] });
    const { text } = exportAs(subject, { format: 'markdown' });
    return text.slice(text.indexOf('**Expected'), text.indexOf('**Step'));
  };

  it('shows and marks a wrong row that comes after the first thirty', () => {
    const text = report('SELECT id, a FROM u WHERE a = a');
    expect(text).toContain(
      '  29 | 29\n  ... 15 rows not shown\n+ 45 | NULL\n  ... 15 rows not shown\n',
    );
    expect(text).toContain('`+` marks rows that are only in Actual: 1 in all.');
    expect(text).not.toMatch(/^- /m);
  });

  it('shows both sides of changed rows, and counts those that do not fit', () => {
    const text = report('SELECT id, a = a FROM t');
    expect(text.match(/^- \d+0 +\| NULL$/gm)).toHaveLength(30);
    expect(text.match(/^\+ \d+0 +\| TRUE$/gm)).toHaveLength(30);
    expect(text).toContain('only in Expected: 50 in all');
  });

  it('has the rows, the guilty step as a diff, and the link', () => {
    const { text } = exportAs(exampleOf('semi-join-as-left-join'), {
      format: 'markdown',
      link: 'https://example.org/#v1.x',
    });
    expect(text).toContain('**Expected:** 0 rows');
    expect(text).toContain("**Actual:** 1 row\n\n```diff\n  name\n  ----\n+ 'Cy'\n```");
    expect(text).toMatch(/^- +SemiJoin/m);
    expect(text).toMatch(/^\+ +LeftJoin/m);
    expect(text).toContain('replaying a model of [Presto #27643]');
    expect(text).toContain('(https://example.org/#v1.x)');
  });

  it("keeps the user's text inside fences that it cannot close", () => {
    const { text } = exportAs(awkward(), { format: 'markdown' });
    const outside = text.replaceAll(/^(`{3,})\w+\n[^]*?\n\1$/gm, '');
    expect(text).toContain('<script>');
    expect(outside).not.toMatch(/<|`|\|/);
  });
});

describe('CSV', () => {
  it('tells NULL from empty text, and defuses formulas but not numbers', () => {
    const { text, remarks } = exportAs(
      subjectOf('', "SELECT NULL AS a, '' AS b, '=1+1' AS \"@c\", -5 AS d"),
      { format: 'csv', result: 'original' },
    );
    expect(text).toBe('a,b,\'@c,d\r\n,"",\'=1+1,-5\r\n');
    expect(remarks.join()).toMatch(/formula/);
  });

  it('reads back as the same text', () => {
    const { data } = Papa.parse(exportAs(awkward(), { format: 'csv', result: 'optimized' }).text, {
      delimiter: ',',
    });
    expect(data.slice(2, -1).flat()).toEqual(
      AWKWARD_VALUES.map((text) => text.replace(/^=/, "'=")),
    );
  });
});
