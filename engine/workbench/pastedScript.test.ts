import { expect, test } from 'vitest';
import { needsSetup } from './pastedScript.ts';
import { createPlayground } from './playground.ts';

const OWN = 'CREATE TABLE own (a int) -- imported';
const CREATE = 'CREATE TABLE t (a int);';

test.each([
  [CREATE, 'SELECT * FROM t, own', true],
  [CREATE, 'SELECT typo FROM t, own', true],
  ['CREATE VIEW v AS SELECT a FROM own;', 'SELECT * FROM v', true],
  ['CREATE INDEX ON own (a);', 'SELECT a FROM own', true],
  [CREATE, 'SELECT a AS own FROM t', false],
  [CREATE, 'SELECT * FROM typo', false],
  [CREATE, '', false],
  ['CREATE TABLE own (b int);', 'SELECT typo FROM own', false],
])('%s %s: %s', (setup, query, expected) => {
  expect(needsSetup(createPlayground(), { setup, query }, OWN)).toBe(expected);
});
