/** Pairs that really differ, though their plans or their formulas could easily be the same. */
import type { DialectName } from '../../dialects/names.ts';
import type { Proviso } from '../../prove/proof.ts';

export interface Lookalike {
  readonly schema: string;
  /** Both queries: `{{x|y}}` is x on the left and y on the right. */
  readonly text: string;
  readonly dialect?: DialectName;
  /** A claim is allowed, if it has this proviso. */
  readonly given?: Proviso['kind'];
}

const THINGS = `CREATE TABLE t (a integer, b integer, s text, n numeric, f float8, j jsonb, c char(3),
  d date, ts timestamp, i interval, bits varbit, tz timetz, host inet);`;
const POINTS = 'CREATE TYPE pair AS (x integer, y integer); CREATE TABLE t (p pair NOT NULL);';
const HEIRS = `CREATE TABLE t (a integer PRIMARY KEY, CHECK (a > 0) NO INHERIT);
  CREATE TABLE u () INHERITS (t);`;
const HASHED = `CREATE TABLE t (a integer, b integer) PARTITION BY LIST (a);
  CREATE TABLE p PARTITION OF t FOR VALUES IN (1) PARTITION BY HASH (b);
  CREATE TABLE q PARTITION OF p FOR VALUES WITH (MODULUS 2, REMAINDER 0);
  CREATE TABLE r PARTITION OF p FOR VALUES WITH (MODULUS 2, REMAINDER 1);`;

function over(schema: string, text: string, more?: Partial<Lookalike>): Lookalike {
  return { schema, text, ...more };
}

const ofThings = (text: string): Lookalike => over(THINGS, text);

const SKIPPED = [
  'SELECT a FROM t{{| FOR UPDATE SKIP LOCKED}}',
  'SELECT a FROM t{{| FINAL}}',
  'SELECT a FROM t{{| TABLESAMPLE BERNOULLI (10)}}',
  'SELECT u.a FROM t LEFT JOIN t u ON FALSE{{| SETTINGS join_use_nulls = 0}}',
  'DECLARE x INT64 DEFAULT {{1|2}}; SELECT x',
  'SELECT bits::varbit({{2|3}}) FROM t',
  'SELECT tz{{|::timetz(0)}} FROM t',
  'SELECT x.a FROM t, jsonb_to_record(j) AS x (a {{numeric|numeric(5, 0)}})',
  `SELECT s{{| COLLATE "unicode"}} < 'a' FROM t`,
].map(ofThings);

const OPAQUE_CALLS = [
  'SELECT to_jsonb(x) FROM (SELECT a{{| AS b}} FROM t) x',
  'SELECT row_to_json(x) FROM (SELECT a FROM t) x{{| (b)}}',
  'SELECT json_agg(x.*) FROM (SELECT a{{| AS b}} FROM t) x',
  'SELECT make_interval({{days|hours}} => a) FROM t',
  'SELECT first(a{{| IGNORE NULLS}}) FROM t',
  'SELECT array_agg(host{{| IGNORE NULLS}}) FROM t',
  'SELECT json_object_agg(s, a) FROM (SELECT * FROM t ORDER BY a{{| DESC}}) x',
  'SELECT count(*) FROM (SELECT {{a|json_arrayagg(a)}} FROM t) x',
  "SELECT count(*) FROM (SELECT {{a|jsonb_path_query_tz(j, '$[*]')}} FROM t) x",
  'SELECT {{count(DISTINCT gen_random_bytes(4)) <= 1|TRUE}} FROM t',
].map(ofThings);

const ROWS_AS_VALUES = [
  ofThings('SELECT {{w IS NULL|FALSE}} FROM (SELECT ROW(a, b) AS w FROM t) x'),
  over(POINTS, 'SELECT {{p IS NULL|FALSE}} FROM t'),
  over(POINTS, 'SELECT {{NOT p IS NULL|p IS NOT NULL}} FROM t'),
  over(
    'CREATE TABLE u (x integer, y integer); CREATE TABLE t (p u);',
    'SELECT {{NOT p IS NULL|p IS NOT NULL}} FROM t',
  ),
];

const VALUES = [
  'SELECT {{n|1}}::text FROM t WHERE n = 1',
  'SELECT {{f|0::float8}}::text FROM t WHERE f = 0',
  "SELECT {{j|'1'::jsonb}}::text FROM t WHERE j = '1'",
  "SELECT ts + {{i|interval '1 month'}} FROM t WHERE i = interval '1 month'",
  "SELECT {{c LIKE 'a'|c = 'a'}} FROM t",
  'SELECT {{n - n = 0|n = n}} FROM t',
  'SELECT {{d + 1 > d|d = d}} FROM t',
  'SELECT {{statement_timestamp()|now()}}',
].map(ofThings);

const ORDERS = [
  'SELECT * FROM generate_series({{1, 5|5, 1, -1}}) WITH ORDINALITY',
  'SELECT * FROM unnest(ARRAY[{{1, 2|2, 1}}, 3, 4, 5]) WITH ORDINALITY',
  'SELECT array_agg(x) FROM generate_series({{1, 3|3, 1, -1}}) x',
  "SELECT string_agg(x, '') FROM (VALUES {{('a'), ('b')|('b'), ('a')}}) v (x)",
].map(ofThings);

const SCHEMAS = [
  over('CREATE TYPE e AS ENUM (); CREATE TABLE t (x e);', 'SELECT x, {{1|2}} FROM t'),
  over(
    'CREATE TABLE t (a integer NOT NULL); ALTER TABLE t ADD CHECK (a > 0) NOT VALID;',
    'SELECT a FROM t{{| WHERE a > 0}}',
  ),
  over(HEIRS, 'SELECT {{|DISTINCT }}a FROM t'),
  over(HEIRS, 'SELECT a FROM t{{| WHERE a > 0}}'),
  over(HEIRS, 'SELECT a FROM {{|ONLY }}t'),
  over(HASHED, 'SELECT b FROM {{q|t WHERE a = 1}}'),
  over(HASHED, 'SELECT b FROM {{q|p}}'),
];

const DIALECTS = [
  over('CREATE TABLE t (a bigint unsigned);', 'SELECT {{a <= 9223372036854775807|a = a}} FROM t', {
    dialect: 'mysql',
  }),
  over('CREATE TABLE t (a time);', "SELECT {{a >= '00:00:00'|a = a}} FROM t", { dialect: 'mysql' }),
  over('CREATE TABLE t (a integer);', 'SELECT a FROM t LIMIT {{0|0 - 1}}', { dialect: 'sqlite' }),
];

const QUALIFIED = [
  over(`CREATE TABLE t (s text COLLATE "unicode");`, `SELECT s{{| COLLATE "C"}} < 'a' FROM t`, {
    given: 'reading',
  }),
  over(`${THINGS} CREATE MATERIALIZED VIEW v AS SELECT a FROM t;`, 'SELECT a FROM {{t|v}}', {
    given: 'reading',
  }),
  over(THINGS, 'SELECT s{{|::name}} FROM t', { given: 'reading' }),
  over(THINGS, 'SELECT count(*) FROM (SELECT {{a|mystery(a)}} FROM t) x', { given: 'functions' }),
  over('CREATE TABLE t (a text, b text);', 'SELECT {{a|b}} FROM t WHERE a = b', {
    dialect: 'mysql',
    given: 'types',
  }),
  over('CREATE TABLE t (a integer);', 'SELECT a FROM t WHERE a {{> 1|>= 2}}', {
    dialect: 'sqlite',
    given: 'types',
  }),
];

/** Small tables part these, which would hide a false proof for all sizes. So that is asked alone. */
export const TOTALS: readonly Lookalike[] = [
  'SELECT sum(c) FROM (SELECT {{|DISTINCT }}count(*) AS c FROM t GROUP BY a) x',
  'SELECT sum(c) FROM (SELECT sum(b) AS c FROM t GROUP BY a UNION{{| ALL}} SELECT NULL) x',
  'SELECT {{sum(c) FROM (SELECT count(*) AS c FROM t GROUP BY ROLLUP (a)) x|count(*) FROM t}}',
  'SELECT sum((SELECT count(*) FROM t y WHERE y.a {{<|<=}} x.a)) FROM t x',
  'SELECT count(*) FROM t LEFT JOIN (SELECT {{|DISTINCT }}b FROM t) x ON a = x.b',
].map(ofThings);

export const LOOKALIKES: readonly Lookalike[] = [
  ...SKIPPED,
  ...OPAQUE_CALLS,
  ...ROWS_AS_VALUES,
  ...VALUES,
  ...ORDERS,
  ...SCHEMAS,
  ...DIALECTS,
  ...QUALIFIED,
];
