import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  findCounterexample,
  type CounterexampleOptions,
  type CounterexampleResult,
} from '../database/counterexample.ts';
import { runSetup } from '../statements/setup.ts';
import { compareQueries } from '../workbench/comparison.ts';
import { createSearchApi } from '../workbench/searchApi.ts';
import { nothingFound } from './conclusion.ts';

/** In `text`, `{{x|y}}` is x on the left and y on the right. */
type Case = readonly [name: string, schema: string, text: string];

const sidesOf = (text: string): string[] =>
  ['$1', '$2'].map((group) => text.replace(/\{\{(.*?)\|(.*?)\}\}/gs, group));

function find(schema: string, text: string, options?: CounterexampleOptions): CounterexampleResult {
  const [left, right] = sidesOf(text);
  return findCounterexample(schema, left, right, { databases: 500, timeMs: Infinity, ...options });
}

const table = (columns: string): string => `CREATE TABLE t (${columns});`;
const SCORES = table('id int PRIMARY KEY, score int NOT NULL');
const MOODS = `CREATE TYPE mood AS ENUM ('a', 'b', 'c', 'd', 'e'); CREATE TYPE side AS ENUM ('x', 'y');`;
const PARTS = `CREATE TABLE t (k int PRIMARY KEY) PARTITION BY RANGE (k);
  CREATE TABLE low PARTITION OF t FOR VALUES FROM (100) TO (200);
  CREATE TABLE high PARTITION OF t FOR VALUES FROM (200) TO (300);`;
const HEIRS = `${table('k int PRIMARY KEY')} CREATE TABLE heir (note text) INHERITS (t);`;
const TWO_ROWS = 'SELECT count(*) {{> 1|< 0}} FROM t';
const RANKS =
  'SELECT id FROM (SELECT id, {{rank|row_number}}() OVER (ORDER BY score) r FROM t) x WHERE r = 1';

// prettier-ignore
const DIFFERING: readonly Case[] = [
  ['uuid keys', table('id uuid PRIMARY KEY'), 'SELECT count(*) {{> 5|< 0}} FROM t'],
  ['enums', MOODS + table('m mood, s side'), `SELECT s FROM t WHERE m {{>|>=}} 'd'`],
  ['a domain', `CREATE DOMAIN zip AS text NOT NULL CHECK (VALUE ~ '^[0-9]{5}$');${table('z zip UNIQUE')}`, TWO_ROWS],
  ['char(n) keys', `CREATE TABLE p (k char(3) PRIMARY KEY);${table('k text NOT NULL UNIQUE REFERENCES p')}`, TWO_ROWS],
  ['real', table('r real'), 'SELECT r FROM t WHERE r {{>|>=}} 2.5'],
  ['time', table('at time'), `SELECT at FROM t WHERE at {{>|>=}} '09:30'`],
  ['timestamptz', table('at timestamptz'), `SELECT at FROM t WHERE at > '2024-03-01 10:00{{+02|+01}}'`],
  ['bytea', table('b bytea'), `SELECT 1 FROM t WHERE {{b = '\\xbeef'|false}}`],
  ["JSON's null", table('d jsonb'), `SELECT 1 FROM t WHERE d {{->|->>}} 'k' IS NULL`],
  ['nested keys', table('d json'), `SELECT 1 FROM t WHERE d -> 'a' ->> 'b' = 'x' AND {{d ->> 'c' = 'y'|false}}`],
  ['an empty array', table('a int[] NOT NULL'), 'SELECT {{cardinality(a)|array_length(a, 1)}} FROM t'],
  ['a NULL item', table('a text[] NOT NULL'), `SELECT 1 FROM t WHERE {{'x' <> ALL (a)|('x' = ANY (a)) IS NOT TRUE}}`],
  ['named items', table('a int[] UNIQUE'), 'SELECT 1 FROM t WHERE 41 = ANY (a) AND {{77 = ANY (a)|false}}'],
  ['opaque columns', table(`a inet NOT NULL UNIQUE, b box, c circle NOT NULL DEFAULT '<(0,0),1>', d tsvector NOT NULL`), TWO_ROWS],
  ['NaN or infinity', table('n numeric NOT NULL'), 'SELECT {{n - n = 0|true}} FROM t'],
  ['long text', table('s text'), 'SELECT {{s::varchar(1000)|s}} FROM t'],
  ['a long fraction', table('n numeric'), 'SELECT {{round(n, 8)|n}} FROM t'],
  ['an identity', table('id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY'), TWO_ROWS],
  ['a generated column', table('a int, b int GENERATED ALWAYS AS (a * 2) STORED UNIQUE, c text'), 'SELECT a FROM t WHERE b {{>|>=}} 84'],
  ['an expression index', `${table('s text NOT NULL')} CREATE UNIQUE INDEX ON t (lower(s));`, TWO_ROWS],
  ['outside a partial index', `${table('s text NOT NULL, live bool')} CREATE UNIQUE INDEX ON t (s) WHERE live;`, 'SELECT {{DISTINCT|}} s FROM t'],
  ['partitions', PARTS, 'SELECT k FROM {{t|low}}'],
  ['an heir', HEIRS, 'SELECT k FROM {{t|heir}}'],
  ['a key that only an heir may repeat', HEIRS, 'SELECT {{DISTINCT|}} k FROM t'],
  ['a reference to a table with heirs', `${HEIRS} CREATE TABLE r (k int NOT NULL REFERENCES t);`, 'SELECT k FROM r WHERE k {{>|>=}} 7'],
  ['another schema', 'CREATE SCHEMA audit; CREATE TABLE audit.log (a int);', 'SELECT count({{a|*}}) FROM audit.log'],
  ['rank against row_number', SCORES, RANKS],
  ['WITH TIES', SCORES, 'SELECT id FROM t ORDER BY score {{LIMIT 1|FETCH FIRST 1 ROW WITH TIES}}'],
  ['a top row within', SCORES, 'SELECT id FROM t WHERE {{id IN (SELECT id FROM t ORDER BY score LIMIT 1)|score = (SELECT min(score) FROM t)}}'],
  ['DISTINCT ON', SCORES, 'SELECT {{DISTINCT ON (score)|}} id FROM t'],
  ['string_agg', SCORES, `SELECT string_agg(id::text, '{{,|;}}') FROM t`],
];

// prettier-ignore
const ALIKE: readonly Case[] = [
  ['an expression index', `${table('s text NOT NULL')} CREATE UNIQUE INDEX ON t (lower(s));`, 'SELECT {{DISTINCT|}} lower(s) FROM t'],
  ['a generated column', table('a int, b bigint GENERATED ALWAYS AS (a::bigint + 1) STORED'), 'SELECT {{b|a::bigint + 1}} FROM t'],
  ['partitions', PARTS, 'SELECT k FROM {{t WHERE k < 200|low}}'],
  ['an heir', HEIRS, 'SELECT k FROM heir {{WHERE k IS NULL OR k IN (SELECT k FROM t)|}}'],
  ['a jsonb key', table('d jsonb PRIMARY KEY'), 'SELECT {{DISTINCT|}} d FROM t'],
  ['an array key', table('a int[] PRIMARY KEY'), 'SELECT {{DISTINCT|}} a FROM t'],
];

// prettier-ignore
const OPEN: readonly (readonly [name: string, text: string])[] = [
  ['LIMIT', 'SELECT id FROM t ORDER BY score{{|, id DESC}} LIMIT 2'],
  ['DISTINCT ON', 'SELECT DISTINCT ON (score) id FROM t ORDER BY score{{|, id DESC}}'],
  ['row_number', 'SELECT id, row_number() OVER (ORDER BY score{{|, id DESC}}) FROM t'],
  ['array_agg', 'SELECT score, array_agg(id {{|ORDER BY id DESC}}) FROM t GROUP BY score'],
  ['a correlated LIMIT', 'SELECT (SELECT id FROM t WHERE score >= o.score {{|ORDER BY id DESC}} LIMIT 1) FROM t o'],
  ['both sides', 'SELECT id FROM {{t|(SELECT id FROM t ORDER BY id DESC) s}} LIMIT 1'],
];

describe('a find', () => {
  let pg: PGlite;
  beforeAll(async () => {
    pg = await PGlite.create();
  }, 120_000);
  afterAll(() => pg.close());

  async function answerOf(query: string): Promise<string[]> {
    const { rows } = await pg.query(`SELECT q::text FROM (${query}) q`, [], { rowMode: 'array' });
    return rows.map((row) => JSON.stringify(row)).sort();
  }

  test.each(DIFFERING)(
    'holds on PostgreSQL and in Compare: %s',
    async (_, schema, text) => {
      const outcome = find(schema, text, { databases: 5000 });
      if (!outcome.found) throw new Error(nothingFound(outcome));
      expect(outcome.caveats).toBeUndefined();
      const [left, right] = sidesOf(text);
      const setup = `${schema}\n${outcome.inserts}`;
      expect(compareQueries((sql) => runSetup(sql), { setup, left, right }).report.verdict).toBe(
        'different',
      );
      await pg.exec('BEGIN');
      try {
        await pg.exec(setup);
        expect(await answerOf(left)).not.toEqual(await answerOf(right));
      } finally {
        await pg.exec('ROLLBACK');
      }
    },
    60_000,
  );

  test('names skipped constraints and placeholders', () => {
    const schema = table(
      'a int, c circle NOT NULL, CONSTRAINT apart EXCLUDE USING gist (c WITH &&)',
    );
    expect(find(schema, TWO_ROWS)).toMatchObject({
      caveats: [
        { kind: 'exclusion constraint', name: 'apart' },
        { kind: 'opaque value', name: 'c' },
      ],
    });
  });

  test('loads into the page with its identity and generated columns', () => {
    const setup = `${table('id int GENERATED ALWAYS AS IDENTITY, b int GENERATED ALWAYS AS (id + 1) STORED')}
      INSERT INTO t DEFAULT VALUES;`;
    const api = createSearchApi();
    const [query, other] = sidesOf('SELECT b FROM t WHERE id {{>|>=}} 7');
    api.start({ scenario: { setup, query, options: {} }, other, shrinksOwnData: false });
    let report = api.advance(5000);
    while (!report?.isAtRest) report = api.advance(5000);
    expect(runSetup(report.counterexample?.setup ?? '').data.get('t')?.columns).toEqual([[7], [8]]);
  });
});

test.each(ALIKE)('no false alarm with %s', (_, schema, text) => {
  expect(find(schema, text)).toMatchObject({ found: false, databases: 500 });
});

test.each(OPEN)(
  'sets aside what some order makes agree: %s',
  (_, text) => {
    const outcome = find(SCORES, text, { databases: 200 });
    expect(outcome.found).toBe(false);
    expect(nothingFound(outcome)).toContain('set aside because SQL leaves open');
  },
  60_000,
);

describe('inputs', () => {
  const BY_PARAMETER = 'SELECT id FROM t WHERE score {{>|>=}} $1';

  test('are the given parameters and clock', () => {
    expect(find(SCORES, BY_PARAMETER, { parameters: { 1: '70' } })).toMatchObject({
      inserts: 'INSERT INTO t VALUES (1, 70);',
    });
    const byClock = 'SELECT d FROM t WHERE d {{>|>=}} current_date';
    expect(find(table('d date'), byClock, { now: '2031-05-06 12:00' })).toMatchObject({
      inserts: "INSERT INTO t VALUES (DATE '2031-05-06');",
    });
  });

  test('that are missing are named', () => {
    expect(nothingFound(find(SCORES, BY_PARAMETER))).toBe(
      'Nothing could be compared. The parameter $1 has no value.',
    );
  });
});

test('a refused run is no failure of the query', () => {
  const outcome = find(table('a inet NOT NULL'), `SELECT 1 FROM t {{WHERE a = '10.0.0.1'|}}`);
  expect(outcome).toMatchObject({ found: false, refused: { side: 'left' } });
  expect(outcome.failure).toBeUndefined();
});
