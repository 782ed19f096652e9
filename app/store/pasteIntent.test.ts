import { expect, it } from 'vitest';
import { readPaste } from '../../engine/import/paste/index.ts';
import { scriptsFor } from './pasteIntent.ts';
import type { Script, ScriptPart } from './playground.ts';

const before = { setup: 'CREATE TABLE old (a INT);', query: 'SELECT a FROM old' };
const CREATE = 'CREATE TABLE t (a INT);';
const INSERT = 'INSERT INTO old VALUES (1);';

function paste(source: ScriptPart, raw: string, fillsEditor = true): Script[] {
  return scriptsFor(readPaste(raw), { source, raw, fillsEditor, before });
}

it.each(['query', 'setup'] as const)('splits a whole script in the %s editor', (source) => {
  const expected = [{ setup: CREATE, query: 'SELECT a FROM t;' }];
  expect(paste(source, `${CREATE}\nSELECT a FROM t;`)).toEqual(expected);
  expect(paste(source, `${CREATE}\nSELECT a FROM t;`, false)).toEqual(expected);
});

it('leaves text that is already in the right editor', () => {
  expect(paste('query', 'SELECT 1\r\nFROM old;\r\n')).toEqual([]);
  expect(paste('setup', `${CREATE}\n${INSERT}\n`)).toEqual([]);
});

it.each([
  '-- name: Clear :exec\nUPDATE old SET a = NULL WHERE a <> 1;',
  'INSERT INTO old VALUES ($1)',
  'WITH d AS (DELETE FROM old RETURNING a) SELECT a FROM d',
])('leaves a change in the query editor, to be analysed: %s', (change) => {
  expect(paste('query', change)).toEqual([]);
});

it('leaves a fragment that is pasted into other text', () => {
  expect(paste('query', 'a IS NULL', false)).toEqual([]);
  expect(paste('query', 'SELECT 1; SELECT 2', false)).toEqual([]);
});

it('keeps the tables for queries that come without any', () => {
  expect(paste('query', 'SELECT 1;\nSELECT 2;')).toEqual([
    { setup: before.setup, query: 'SELECT 1;' },
    { setup: before.setup, query: 'SELECT 2;' },
  ]);
  expect(paste('setup', 'SELECT 1')).toEqual([{ setup: before.setup, query: 'SELECT 1' }]);
});

it('keeps the query when a dump is pasted over it', () => {
  expect(paste('query', CREATE)).toEqual([{ setup: CREATE, query: before.query }]);
});

it('adds rows to the tables that are there', () => {
  expect(paste('query', INSERT)).toEqual([{ ...before, setup: `${before.setup}\n${INSERT}` }]);
  expect(paste('query', `${INSERT}\nSELECT 1`)).toEqual([
    { setup: `${before.setup}\n${INSERT}`, query: 'SELECT 1' },
  ]);
});
