import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { gallery } from '../engine/bugs/index.ts';
import { homeworkOf } from '../engine/workbench/grading/visibleRows.ts';
import { writeHandIn, writeSetFile } from '../engine/workbench/homework/files.ts';
import { decodeLink, encodeLink } from '../engine/workbench/links/link.ts';
import type { View } from '../engine/workbench/links/linkSchema.ts';
import { planExample } from '../engine/testing/planExamples.ts';
import { runProgram } from './program.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'nullscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(content: string | Uint8Array, place = 'input'): string {
  const name = path.join(folder, place);
  mkdirSync(path.dirname(name), { recursive: true });
  writeFileSync(name, content);
  return name;
}

async function nullscope(...args: string[]): Promise<{ code: number; out: string; err: string }> {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  const code = await runProgram(args);
  const [out, err] = [log, error].map(({ mock }) =>
    mock.calls.join('\n').replaceAll(folder + path.sep, ''),
  );
  vi.restoreAllMocks();
  return { code, out, err };
}

const BUG = 'semi-join-as-left-join';
const { example } = gallery.find(({ id }) => id === BUG)!;
const REPRODUCTION = `${example.setup}\n${example.query}`;

describe('run', () => {
  it('exits 0 when the results agree, and tells NULL from text', async () => {
    const { code, out } = await nullscope(
      'run',
      file("SELECT NULL AS a, 'NULL' AS b, '' AS c, E'\\x1b[2J' AS d"),
    );
    expect(code).toBe(0);
    expect(out).toContain('NULL  "NULL"  ""  "\\u001b[2J"');
  });

  it('prints a warning with its place and its fix', async () => {
    const script = 'CREATE TABLE t (a int);\nSELECT a FROM t WHERE a <> 1';
    const { out } = await nullscope('run', file(script));
    expect(out).toContain('input:2:23: warning: t.a may be NULL');
    expect(out).toContain('WHERE a IS DISTINCT FROM 1');
  });

  it('says how many rows were dropped as UNKNOWN, and why', async () => {
    const script = `CREATE TABLE t (a int); INSERT INTO t VALUES (1), (NULL);
      SELECT a FROM t WHERE a > 0`;
    const { out } = await nullscope('run', file(script));
    expect(out).toContain('1 row. 1 was dropped as UNKNOWN, because t.a');
    expect(out).toContain('WHERE (a > 0) IS NOT FALSE');
  });

  it('exits 1 and marks the guilty step when they differ', async () => {
    const { code, out } = await nullscope('run', file(REPRODUCTION), '--bug', BUG);
    expect(code).toBe(1);
    expect(out).toContain('(bucketed-semi-join-to-left-join)  <-- changes the result');
    expect(out).toMatch(/^ {2}\+ {2}\S/m);
  });

  it('takes parameters and a clock', async () => {
    const script = file('SELECT $1::int + 1, :city::text, @gone::text, current_date');
    const given = ['1=41', 'city=a=b', 'gone'].flatMap((each) => ['--parameter', each]);
    const { out } = await nullscope('run', script, ...given, '--now', '2024-02-29 12:00');
    expect(out).toMatch(/42 +a=b +NULL +2024-02-29/);
    expect((await nullscope('run', script, '--now', 'soon')).err).toContain('The clock must be');
    expect((await nullscope('run', script, '--parameter', '=1')).err).toContain('NAME=VALUE');
  });

  it('prints the plan of a query that it cannot run', async () => {
    const { code, out } = await nullscope('run', file('SELECT $1::int + 1'));
    expect(code).toBe(3);
    expect(out).toContain('Plan as written');
    expect(out).toContain('$1 has no value');
  });

  it('exits 3 when nothing can be concluded', async () => {
    const endless =
      'WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i FROM r) SELECT count(*) FROM r';
    expect((await nullscope('run', file(endless))).code).toBe(3);
  });

  it('points at an error in the file as it was written', async () => {
    const pasted =
      "mysql> create table t (a int);\nQuery OK\nmysql> select '日本',\n    -> '日本', nope from t;";
    const { code, err } = await nullscope('run', file(pasted));
    expect(code).toBe(2);
    expect(err.split('\n')).toEqual([
      expect.stringMatching(/^input:4:14: .*nope/),
      "4 |     -> '日本', nope from t;",
      '  |                ^^^^',
    ]);
  });

  it('exits 2 when the query fails as written', async () => {
    const { code, err } = await nullscope('run', file('SELECT 1 / 0'));
    expect([code, err]).toEqual([2, expect.stringContaining('input:1:8: Division by zero.')]);
  });

  it('prints JSON, and reads UTF-16', async () => {
    const { out } = await nullscope(
      'run',
      '--json',
      file(Buffer.from("\uFEFFSELECT 'é', NULL", 'utf16le')),
    );
    expect(JSON.parse(out)).toMatchObject({ verdict: 'same', optimized: { rows: [['é', null]] } });
  });
});

it('link prints a link that holds the scenario', async () => {
  const { out } = await nullscope(
    'link',
    file('SELECT 1'),
    '--bug',
    BUG,
    '--base',
    'https://example.org/sql/#old',
  );
  const { origin, pathname, hash } = new URL(out);
  expect(origin + pathname).toBe('https://example.org/sql/');
  expect(decodeLink(hash).scenario).toEqual({
    setup: '',
    query: 'SELECT 1',
    options: { bugs: [BUG] },
  });
  expect(decodeLink(hash).fingerprint).toMatchObject([
    { rows: 1 },
    { rows: 1 },
    expect.any(Number),
  ]);
});

it('slt counts records, and exits 1 on a failure', async () => {
  const { code, out } = await nullscope(
    'slt',
    file('query I\nSELECT 1\n----\n2\n\nonlyif mysql\nstatement ok\nx'),
  );
  expect(code).toBe(1);
  expect(out).toContain('input:1: The rows differ.');
  expect(out).toContain('input: 0 passed, 1 failed, 1 skipped\n     1 skipped: onlyif mysql');
});

it('has --help and --version', async () => {
  expect(await nullscope('--version')).toEqual({
    code: 0,
    out: expect.stringMatching(/^\d+\.\d+\.\d+$/),
    err: '',
  });
  expect((await nullscope('run', '--help')).out).toContain(BUG);
});

it.each([
  [['rnu'], 'Did you mean "run"?'],
  [['--port', '80x'], 'whole number'],
  [['run'], 'missing required argument'],
  [['run', 'a', 'b'], 'too many arguments'],
  [['run', path.join(folder, 'absent')], 'There is no such file.'],
  [['run', folder], 'This is a folder'],
  [['run', 'a', '--bug', 'semi-join-as-left-jion'], `Did you mean "${BUG}"?`],
  [['run', 'a', '--bug', BUG, '--bug', `${BUG}-usage-guard`], 'the same part of the optimizer'],
  [['run', 'a', '--recursion', 'lazy'], 'fixpoint'],
  [['link', 'a', '--base', 'example.org'], 'https://'],
])('exits 2 for %j', async (args, message) => {
  expect(await nullscope(...args)).toEqual({
    code: 2,
    out: '',
    err: expect.stringContaining(message),
  });
});

it.each([
  ['run', 'CREATE TABLE t (a int);', 'There is no query in it.'],
  ['run', 'SQLite format 3\0', 'This is not a text file.'],
  ['slt', 'SELECT 1', 'has no sqllogictest records'],
])('%s refuses %j', async (command, content, message) => {
  expect(await nullscope(command, file(content))).toMatchObject({
    code: 2,
    err: expect.stringContaining(message),
  });
});

describe('plan', () => {
  it('prints the tree and what is sensitive to NULL', async () => {
    const { code, out } = await nullscope('plan', file(planExample('trino-not-in-text')));
    expect(code).toBe(0);
    expect(out).toContain('Trino, 7 operators');
    expect(out).toContain('SemiJoin: null-aware.');
  });

  it('marks what differs between two plans', async () => {
    const other = path.join(folder, 'other');
    writeFileSync(other, 'Limit\n  ->  Seq Scan on a');
    const { out } = await nullscope('plan', file('Seq Scan on a'), other);
    expect(out).toContain('+ Limit\n      Seq Scan on a');
  });

  it('exits 2 and shows the line where a plan is cut off', async () => {
    const { code, out, err } = await nullscope('plan', file('Limit\n  ->  Sort'));
    expect([code, out]).toEqual([2, '']);
    expect(err).toContain('input: Line 2: The plan is cut off');
  });
});

describe('prove', () => {
  const SCHEMA = 'CREATE TABLE t (a integer, b integer NOT NULL);';
  const prove = (...args: string[]): ReturnType<typeof nullscope> =>
    nullscope('prove', file(SCHEMA), ...args, '--no-search');

  it('exits 0, and names what the proof needs', async () => {
    const { code, out } = await prove('SELECT a FROM t WHERE b = b', 'SELECT a FROM t');
    expect(code).toBe(0);
    expect(out).toMatch(/^Proved equal on all data\./);
    expect(out).toMatch(/given that t\.b is NOT NULL\. Without that.*\n +INSERT INTO t .*NULL\)/);
  });

  it('says how far a bound reaches, and exits 1 past it', async () => {
    const pair = ['SELECT count(*) > 2 FROM t', 'SELECT count(*) < 0 FROM t'];
    const bounded = await prove(...pair, '--rows', '2', '--json');
    expect(bounded.code).toBe(0);
    expect(JSON.parse(bounded.out)).toMatchObject({ verdict: 'bounded', rows: 2 });
    const { code, out } = await prove(...pair);
    expect(code).toBe(1);
    expect(out).toMatch(/INSERT INTO t[^]*- {2}t\n +\+ {2}f/);
  });

  it('exits 3 where it cannot tell, and 2 for bad input', async () => {
    const { code, out } = await prove('SELECT mine(a) FROM t', 'SELECT mine(b) FROM t');
    expect(code).toBe(3);
    expect(out).toMatch(/^Neither proved nor refuted\./);
    expect(await prove('SELECT a FROM t', 'SELECT z FROM t')).toMatchObject({
      code: 2,
      err: expect.stringContaining('right:1:8:'),
    });
    expect((await prove('SELECT 1', 'SELECT 1', '--rows', '0')).code).toBe(2);
  });
});

describe('compare', () => {
  const SCHEMA = 'CREATE TABLE t (a integer, b integer NOT NULL);';
  const compare = (left: string, right: string): ReturnType<typeof nullscope> =>
    nullscope('compare', file(SCHEMA), left, right, '--databases', '300');

  it('exits 1 with the data and both results', async () => {
    const { code, out } = await compare('SELECT count(a) FROM t', 'SELECT count(*) FROM t');
    expect(code).toBe(1);
    expect(out).toContain('INSERT INTO t VALUES (NULL, 1);');
    expect(out).toMatch(/- {2}0\n +\+ {2}1/);
  });

  it('exits 0 and claims no proof', async () => {
    const { code, out } = await compare('SELECT count(b) FROM t', 'SELECT count(*) FROM t');
    expect(code).toBe(0);
    expect(out).toMatch(/^No counterexample in 300 databases of up to \d+ rows a table\./);
  });

  it('exits 3 when one query alone fails', async () => {
    const { code, out } = await compare('SELECT a / b FROM t', 'SELECT a / nullif(b, 0) FROM t');
    expect(code).toBe(3);
    expect(out).toContain('The left query alone gives no answer');
  });

  it('exits 2 and names the input that is wrong', async () => {
    const { code, err } = await compare('SELECT a FROM t', 'SELECT z FROM t');
    expect(code).toBe(2);
    expect(err).toContain('right:1:8:');
  });
});

describe('check', () => {
  const SCHEMA = 'CREATE TABLE c (id int PRIMARY KEY, city text, note text);';
  const check = (text: string | Uint8Array, ...flags: string[]): ReturnType<typeof nullscope> =>
    nullscope('check', file(text), '--schema', file(SCHEMA, 'schema'), ...flags);
  const TRAP = "DELETE FROM c WHERE city <> 'a'";

  it('prints the nullable columns under the name of the statement, and exits 0', async () => {
    const { code, out } = await check(
      "-- name: Get :one\nSELECT id, city FROM c WHERE note = ';';",
    );
    expect(code).toBe(0);
    expect(out.split('\n')).toEqual([
      'input:2:1: Get: 1 of 2 columns may be NULL',
      '  c.city may be NULL, because table c does not declare it NOT NULL.',
      'Checked 1 statement: 0 warnings, 0 errors.',
    ]);
  });

  it('explains a repeated trap once, gives each place, and exits 1', async () => {
    const { code, out } = await check(`SELECT 1;\r\n${TRAP}\r\n  AND note <> 'b'`);
    expect(code).toBe(1);
    expect(out).toMatch(/^input:2:21: warning: c.city may be NULL.*\[not-equal\]$/m);
    expect(out).toContain(
      "FROM\n  DELETE FROM c WHERE city IS DISTINCT FROM 'a'\ninput:3:7: warning: The same",
    );
  });

  it('goes on past a bad statement and a missing file, and exits 2', async () => {
    const text = `SELECT (1;\nSELEC 1;\nSELECT nope FROM c;\n${TRAP};`;
    const { code, out, err } = await check(text, 'missing.sql');
    expect(code).toBe(2);
    expect(out.match(/^input:\d+:\d+: \w+/gm)).toEqual([
      'input:1:9: error',
      'input:2:1: error',
      'input:3:8: error',
      'input:4:21: warning',
    ]);
    expect(err).toBe('missing.sql: There is no such file.');
  });

  it.each([
    [`-- nullscope: ignore not-equal -- a remark\n${TRAP};\n${TRAP};`, 3],
    [`${TRAP}; -- nullscope: ignore padded-count, not-equal\n${TRAP};`, 2],
    [`${TRAP};\n${TRAP} /* nullscope: ignore not-equal */`, 1],
    [`${TRAP} AND note = '-- nullscope: ignore not-equal'`, 1],
  ])('silences only the statement that has the comment: %s', async (text, line) => {
    const { out } = await check(text, '--json');
    const { statements } = JSON.parse(out) as { statements: { warnings: unknown[] }[] };
    expect(statements.flatMap(({ warnings }) => warnings)).toMatchObject([
      { code: 'not-equal', line, column: 21 },
    ]);
  });

  it('silences a trap everywhere, and refuses a misspelt code', async () => {
    expect((await check(TRAP, '--ignore', 'padded-count,not-equal')).code).toBe(0);
    const hint = expect.stringContaining('Did you mean "not-equal"?') as string;
    expect(await check(TRAP, '--ignore', 'not-equals')).toMatchObject({ code: 2, err: hint });
    expect(await check(`-- nullscope: ignore notequal\n${TRAP}`)).toMatchObject({
      code: 2,
      out: hint,
    });
  });

  it('loads a folder of migrations in order, and names the one that is wrong', async () => {
    const migrations = path.dirname(file('CREATE TABLE m (a int)', 'migrations/9.up.sql'));
    file('ALTER TABLE m ALTER a SET NOT NULL', 'migrations/10.up.sql');
    file('DROP TABLE m', 'migrations/10.down.sql');
    const args = ['--schema', migrations];
    expect((await check('SELECT a FROM m', ...args)).out).toContain('0 of 1 column');
    file('\nCREATE TABLE n (a int,, b int)', 'migrations/11.up.sql');
    expect((await check('SELECT 1', ...args)).err).toMatch(/^migrations.11.up.sql:2:23: error/);
  });

  it('drafts only when asked or without a schema, and heeds a CREATE among the queries', async () => {
    const text = `CREATE TABLE t (a int NOT NULL);\nUPDATE u SET c = 1 FROM t WHERE a <> 1 AND u.b <> 2; TRUNCATE u`;
    expect((await check(text)).code).toBe(2);
    for (const { out } of [await check(text, '--draft'), await nullscope('check', file(text))]) {
      expect(out).toContain('only if u.b can be NULL');
      expect(out).toContain('1 warning, 0 errors');
    }
  });

  it('takes a dialect, and refuses an unknown one', async () => {
    expect((await check('SELECT 1', '--dialect', 'mysql')).code).toBe(0);
    expect((await check('SELECT 1', '--dialect', 'oracle')).err).toContain('postgres, mysql');
  });
});

describe('export', () => {
  const exported = (form: string, ...flags: string[]): ReturnType<typeof nullscope> =>
    nullscope('export', file(REPRODUCTION), '--as', form, ...flags);

  it.each([
    ['markdown', "+ 'Cy'"],
    ['slt-duckdb', 'query T rowsort'],
    ['presto', 'SET SESSION rewrite_bucketed_semi_join_to_join = true;'],
    ['mysql', 'COLLATE utf8mb4_0900_bin;'],
    ['plan', 'WHERE NOT EXISTS'],
    ['csv-optimized', 'name\r\nCy\r'],
  ])('writes %s', async (form, expected) => {
    const { code, out } = await exported(form, '--bug', BUG);
    expect(code).toBe(0);
    expect(out).toContain(expected);
  });

  it('writes the plan after a step, and refuses a step that there is not', async () => {
    expect((await exported('plan', '--bug', BUG, '--step', '0')).out).toContain(' IN (');
    expect(await exported('plan', '--step', '99')).toMatchObject({ code: 2, out: '' });
    expect(await exported('csv', '--step', '1')).toMatchObject({ code: 2, out: '' });
  });

  it('reports on two queries, with a link to their comparison', async () => {
    const other = 'SELECT name FROM customers WHERE id = 5';
    const { out } = await exported('markdown', '--against', other, '--base', 'https://example.org');
    expect(out).toContain('### The queries differ: 1 row only in B.');
    const [, hash] = /\(https:\/\/example.org\/(#v1\..*)\)/.exec(out)!;
    expect(decodeLink(hash).view).toMatchObject({ tab: 'compare', otherQuery: other });
    const { out: test } = await exported('slt-datafusion', '--against', other);
    expect(test).toContain(`# Query B\nquery T rowsort\n${other}\n----\nCy`);
  });

  it('keeps remarks and refusals off standard output', async () => {
    const joined = file('SELECT 1 FROM (SELECT 1) a FULL JOIN (SELECT 2) b ON TRUE');
    const { out, err } = await nullscope('export', joined, '--as', 'mysql', '--json');
    expect(JSON.parse(out)).toHaveProperty('remarks', [err]);
    const broken = await nullscope('export', file('SELECT 1 / 0'), '--as', 'csv');
    expect(broken).toMatchObject({ code: 3, out: '', err: expect.stringContaining('fails') });
  });

  it('names the place of an error, and the forms that there are', async () => {
    const bad = await nullscope('export', file('SELECT missing'), '--as', 'csv');
    expect(bad).toMatchObject({ code: 2, err: expect.stringContaining('input:1:8') });
    expect(await exported('pdf')).toMatchObject({
      code: 2,
      err: expect.stringContaining('slt-duckdb'),
    });
  });
});

describe('rule', () => {
  const JOIN = `name: drop-join
given: [l (k integer), r (k integer)]
from: SELECT l.* FROM l JOIN r ON l.k = r.k
to: SELECT * FROM l
when: [r.k unique, l.k references r.k`;

  it('exits 1 with the guards and an example, 0 once they are added, and 3 without an answer', async () => {
    const unsound = await nullscope('rule', file(`${JOIN}]`));
    expect(unsound.code).toBe(1);
    expect(unsound.out).toContain('input:1:1: drop-join: Unsound. It also needs l.k never null.');
    expect(unsound.out).toContain('INSERT INTO l VALUES (NULL);');
    const sound = await nullscope('rule', '--json', file(`${JOIN}, l.k never null]`));
    expect([sound.code, JSON.parse(sound.out)]).toMatchObject([
      0,
      [{ name: 'drop-join', verdict: 'proved' }],
    ]);
    const open = 'name: r\ngiven: [s text]\nfrom: reverse(reverse(s))\nto: s';
    expect((await nullscope('rule', file(open))).code).toBe(3);
  });

  it('locates a mistake in the file', async () => {
    const { code, err } = await nullscope('rule', file(`${JOIN}, l.j never null]`));
    expect(code).toBe(2);
    expect(err).toContain('input:5:42: l has no column j.');
  });

  it('reads a rule in a dialect', async () => {
    const halves = file('name: r\ngiven: [x integer]\nfrom: x / 2 * 2 + x % 2\nto: x');
    expect((await nullscope('rule', halves)).code).toBe(0);
    expect((await nullscope('rule', '--dialect', 'duckdb', halves)).code).toBe(1);
  });

  it('writes a case for each guard, which passes as written and fails as rewritten', async () => {
    const { out } = await nullscope('rule', '--as', 'slt-duckdb', file(`${JOIN}]`));
    expect([...out.matchAll(/without the guard "(.*)"/g)].map(([, guard]) => guard)).toEqual([
      'r.k unique',
      'l.k references r.k',
      'l.k never null',
    ]);
    expect((await nullscope('slt', file(out))).code).toBe(0);
    const rewritten = out.replaceAll(/^SELECT l\.\* .*/gm, 'SELECT * FROM l');
    expect((await nullscope('slt', file(rewritten))).out).toContain('3 failed');
  });
});

describe('grade', () => {
  const setup = 'CREATE TABLE t (a int)';
  const set = {
    title: 'Week 1',
    exercises: [{ task: '', setup, answer: 'SELECT a FROM t ORDER BY a' }],
  };
  const handIn = (name: string, query: string): string =>
    file(writeHandIn(set, name, [{ query }], new Date()), `class/${name}/work.json`);
  const linkTo = (view: View): string =>
    `https://example.org/${encodeLink({ scenario: { setup, query: '', options: {} }, view })}`;

  it('marks a folder as CSV, and goes on past a file that it cannot read', async () => {
    handIn('Ada', 'SELECT a FROM t ORDER BY 1');
    handIn('Bo', 'SELECT a FROM t');
    const setFile = file(writeSetFile(set), 'class/set.json');
    const { code, out } = await nullscope(
      'grade',
      setFile,
      'absent.json',
      path.join(folder, 'class'),
    );
    expect(code).toBe(3);
    expect(out.trim().split('\r\n').slice(1)).toEqual([
      ',"absent.json",,1,1,,"There is no such file.","used",,,',
      expect.stringMatching(/^"Ada","class.Ada.work.json",1,1,0,1,/),
      expect.stringMatching(/^"Bo","class.Bo.work.json",0,1,0,0,/),
    ]);
  });

  it('takes a link with the answers, and refuses one without', async () => {
    const work = handIn('Bo', 'SELECT a FROM t');
    const { code, out } = await nullscope(
      'grade',
      linkTo({ practice: { set, at: 0 } }),
      work,
      '--json',
    );
    expect(code).toBe(0);
    expect(JSON.parse(out)).toMatchObject({ outOf: 1, handIns: [{ student: 'Bo', total: 0 }] });
    const students = file(linkTo({ homework: { set: homeworkOf(set), at: 0 } }));
    expect(await nullscope('grade', students, work)).toMatchObject({
      code: 2,
      err: expect.stringContaining('holds no answers'),
    });
  });
});
