import { expect, test } from 'vitest';
import { orSqlError } from '../base/error.ts';
import { formatDeclaredType, resolveTypeName } from './typeNames.ts';

test.each<[string, number[], string]>([
  ['int', [11], 'integer'],
  ['int unsigned', [11], 'int unsigned'],
  ['int8', [], 'bigint'],
  ['UInt16', [], 'smallint unsigned'],
  ['number', [10, 2], 'numeric(10, 2)'],
  ['decimal', [5], 'numeric(5, 0)'],
  ['Float64', [], 'double precision'],
  ['nvarchar', [20], 'varchar(20)'],
  ['character', [], 'char(1)'],
  ['String', [], 'text'],
  ['datetime', [3], 'timestamp(3)'],
  ['datetime2', [7], 'timestamp'],
])('%s %j is %s', (name, args, expected) => {
  expect(formatDeclaredType(resolveTypeName(name, args).declared)).toBe(expected);
});

test('only a type that is not read exactly has a note', () => {
  for (const name of ['real', 'char', 'timestamptz', 'uuid', 'bit']) {
    expect(resolveTypeName(name, []).note).toContain(name);
  }
  expect(resolveTypeName('varchar', [3]).note).toBeUndefined();
});

test('a type that we lack is told apart from a slip', () => {
  expect(orSqlError(() => resolveTypeName('jsonb', []))).toMatchObject({ kind: 'unsupported' });
  expect(orSqlError(() => resolveTypeName('constructor', []))).toMatchObject({ kind: 'bind' });
  expect(() => resolveTypeName('intger', [])).toThrow('Did you mean "integer"?');
  expect(() => resolveTypeName('numeric', [0])).toThrow('between 1 and 1000');
});
