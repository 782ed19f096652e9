import { expect, test } from 'vitest';
import { resolveTypeName } from './typeNames.ts';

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
  expect(resolveTypeName({ name, args }).declared.name).toBe(expected);
});

const read = (name: string, ...args: number[]) => resolveTypeName({ name, args });

test('two spellings of a type are one object, whose base has no modifiers', () => {
  expect(read('decimal', 5, 2).declared).toBe(read('numeric', 5, 2).declared);
  expect(read('decimal', 5, 2).declared.base).toBe(read('numeric').declared);
  const { declared } = resolveTypeName({ name: 'varchar', args: [3], dimensions: 1 });
  expect([declared.name, declared.base.name]).toEqual(['varchar(3)[]', 'text[]']);
});

test('only a type that is not read exactly has a note', () => {
  for (const name of ['money', 'hugeint', 'bit']) expect(read(name).note).toContain(name);
  for (const name of ['real', 'char', 'timestamptz']) expect(read(name).note).toBeUndefined();
});

test('a type that we lack is opaque, and is told apart from a slip', () => {
  for (const name of ['inet', 'constructor', 'time with time zone']) {
    expect(read(name)).toEqual({ declared: expect.objectContaining({ name, isOpaque: true }) });
  }
  expect(read('intger').slip?.message).toContain('Did you mean "integer"?');
  expect(() => read('numeric', 0)).toThrow('between 1 and 1000');
});
