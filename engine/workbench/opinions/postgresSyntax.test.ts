import { expect, it } from 'vitest';
import { runSetup } from '../../statements/setup.ts';
import { postgresMayRun } from './postgresSyntax.ts';

const setup = runSetup(`CREATE TYPE pair AS (x integer, y integer);
  CREATE TABLE t (a text, p pair);
  CREATE FUNCTION median(text) RETURNS text LANGUAGE sql AS 'SELECT $1';`);

it.each([
  ['SELECT md5(a) FROM t', true],
  ["SELECT md5(a) FROM {{ ref('t') }}", true],
  ['SELECT (p).x FROM t', true],
  ['SELECT median(a) FROM t', true],
  ['SELECT {{ cents(a) }} FROM t', false],
  ['SELECT parse_json(a) FROM t', false],
  ['SELECT a:b FROM t', false],
  ['SELECT md5(a) FROM t QUALIFY row_number() OVER () = 1', false],
  ['DELETE FROM t RETURNING md5(a)', false],
])('%s: %s', (query, expected) => {
  expect(postgresMayRun(query, setup)).toBe(expected);
});
