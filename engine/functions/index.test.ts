import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { orSqlError, SqlError } from '../base/error.ts';
import { LIMITS } from '../base/limits.ts';
import {
  acceptedCalls,
  AGGREGATE_NAMES,
  callAggregate,
  callScalar,
  sampleOf,
  SCALAR_NAMES,
  valueOf,
} from '../testing/edgeValues.ts';
import { formatValue } from '../types/format.ts';
import { BIGINT, DOUBLE, INTEGER, NUMERIC, TEXT, TIMESTAMP } from '../types/index.ts';
import type { Cell, SqlType, Value } from '../types/type.ts';
import { dialectNoteFor, functionNames, resolveAggregate, resolveFunction } from './index.ts';
import type { NullBehaviour } from './signature.ts';
import { findUnmodelled } from './unmodelled.ts';

const RUNS = { seed: 1, numRuns: 12, unbiased: true };

function rowsOf(params: readonly SqlType[]): fc.Arbitrary<Value[]> {
  return fc.tuple(...params.map((type) => sampleOf(type).map((sample) => valueOf(sample))));
}

/** Whether the result must be NULL, or undefined where it may be either. */
function mustBeNull(nulls: NullBehaviour, args: readonly Value[]): boolean | undefined {
  const promises = {
    strict: args.includes(null),
    'strict-or-null': args.includes(null) || undefined,
    first: args[0] === null,
    'first-or-null': args[0] === null || undefined,
    all: args.every((arg) => arg === null),
    never: false,
    'any-of': undefined,
    'all-of': undefined,
    maybe: undefined,
  };
  return promises[nulls];
}

/** Each whole value has one form, or `===` and Map keys would tell equal values apart. */
function isWellFormed(value: Value, type: SqlType): boolean {
  if (typeof value === 'bigint') return !Number.isSafeInteger(Number(value));
  if (typeof value !== 'number' || type.floatDigits) return true;
  return Number.isSafeInteger(value) && !Object.is(value, -0);
}

function call(name: string, types: SqlType[], ...args: Value[]): Cell | SqlError {
  const overload = resolveFunction(name, types);
  if (overload === undefined) throw new Error(`No function ${name}`);
  return orSqlError(() => formatValue(overload.run(...args), overload.returns));
}

describe('the catalogue is honest', () => {
  test.each(SCALAR_NAMES)('about %s', (name) => {
    const overloads = new Set(acceptedCalls(name, resolveFunction).map(({ overload }) => overload));
    expect(overloads.size).toBeGreaterThan(0);
    for (const overload of overloads) {
      for (const args of fc.sample(rowsOf(overload.params), RUNS)) {
        const result = orSqlError(() => callScalar(overload, args));
        if (result instanceof SqlError) {
          const admitted = overload.canFail && overload.isSafeWith?.(args) !== true;
          expect(admitted || result.message.includes('characters in a text value')).toBe(true);
        } else {
          expect([result === null, undefined]).toContain(mustBeNull(overload.nulls, args));
          expect(isWellFormed(result, overload.returns)).toBe(true);
        }
      }
    }
  });

  test.each(AGGREGATE_NAMES)('about the aggregate %s', (name) => {
    const calls = acceptedCalls(name, resolveAggregate);
    for (const overload of new Set(calls.map((accepted) => accepted.overload))) {
      expect(overload.start().result()).toBe(overload.fewestValues === 0 ? 0 : null);
      const tables = fc.array(rowsOf(overload.params), { minLength: 1, maxLength: 5 });
      for (const rows of fc.sample(tables, RUNS)) {
        const result = orSqlError(() => callAggregate(overload, rows));
        if (result instanceof SqlError) {
          expect(overload.canFail).toBe(true);
          continue;
        }
        const given = rows.filter(([first]) => first !== null || overload.keepsNulls).length;
        if (overload.fewestValues < 2) expect(result === null).toBe(given < overload.fewestValues);
        expect(isWellFormed(result, overload.returns)).toBe(true);
        if (overload.ignoresDuplicates && result !== null) {
          const doubled = callAggregate(overload, [...rows, ...rows]);
          expect(overload.returns.compare(result, doubled)).toBe(0);
        }
      }
    }
  });
});

describe('names', () => {
  test('an unknown name has no function, even one that every object has', () => {
    for (const name of ['frob', 'constructor', '__proto__']) {
      expect(resolveFunction(name, [TEXT])).toBeUndefined();
      expect(resolveAggregate(name, [TEXT])).toBeUndefined();
      expect(dialectNoteFor(name)).toBeUndefined();
    }
  });

  test('a function that runs is not also listed as one that does not', () => {
    const both = functionNames().filter((name) => findUnmodelled(name));
    expect(both).toEqual([]);
  });

  test('wrong arguments get a list of the right ones', () => {
    expect(() => resolveFunction('upper', [INTEGER])).toThrow(
      'The function upper does not take (integer). It takes (text).',
    );
    expect(() => resolveFunction('+', [TEXT, INTEGER])).toThrow(
      'The operator + cannot be applied to text and integer.',
    );
  });

  test("other dialects' overloads do not displace PostgreSQL's", () => {
    expect(resolveFunction('round', [INTEGER, INTEGER])?.returns).toBe(NUMERIC);
    expect(call('round', [DOUBLE, INTEGER], 1.256, 2)).toBe('1.26');
  });

  test("other dialects' spellings keep their order of arguments", () => {
    expect(call('instr', [TEXT, TEXT], 'abc', 'c')).toBe('3');
    expect(call('charindex', [TEXT, TEXT], 'c', 'abc')).toBe('3');
    expect(call('month', [TIMESTAMP], valueOf({ type: TIMESTAMP, text: '2024-02-29' }))).toBe('2');
  });
});

describe('size', () => {
  const long = 'ab'.repeat(LIMITS.textCharacters / 2);

  test.each<[string, SqlType[], Value[]]>([
    ['||', [TEXT, TEXT], [long, 'x']],
    ['concat', [TEXT, TEXT], [long, 'x']],
    ['repeat', [TEXT, INTEGER], ['ab', 2e9]],
    ['lpad', [TEXT, INTEGER], ['ab', 2e9]],
    ['replace', [TEXT, TEXT, TEXT], ['a'.repeat(1000), 'a', long]],
    ['regexp_replace', [TEXT, TEXT, TEXT], [long, '^a', '\\&\\&']],
    ['factorial', [BIGINT], [1e15]],
    ['power', [NUMERIC, NUMERIC], [NUMERIC.parse('9.9'), NUMERIC.parse('1e9')]],
    ['round', [NUMERIC, INTEGER], [NUMERIC.parse('1'), 2e9]],
    ['like', [TEXT, TEXT], ['a'.repeat(100_000), `%${'a'.repeat(10_000)}b`]],
  ])('%s stops at a limit', (name, types, args) => {
    expect(call(name, types, ...args)).toMatchObject({ kind: 'limit' });
  });

  test('LIKE copes with a pattern that defeats backtracking', () => {
    expect(call('like', [TEXT, TEXT], 'a'.repeat(2000), `${'%a'.repeat(100)}b`)).toBe('f');
  });
});

test('a root just under a half is rounded down', () => {
  const squared = NUMERIC.parse('2500000000000000000000350000000000000000000012');
  expect(call('sqrt', [NUMERIC], squared)).toBe('50000000000000000000003');
});

test('whole powers of a double are rounded correctly', () => {
  const doubles: SqlType[] = [DOUBLE, DOUBLE];
  expect(call('power', doubles, 10, -4)).toBe('0.0001');
  expect(call('power', doubles, 1.07, 3)).toBe('1.225043');
});

test.each(['((a{200}){200})', '\\bword', '(a)\\1', '(?i)a'])(
  'the regex %s is refused',
  (pattern) => {
    expect(call('~', [TEXT, TEXT], 'a', pattern)).toMatchObject({ kind: 'unsupported' });
  },
);

test.each(['a+?', '(a|ab)(b?)'])('%s extracts nothing, since PostgreSQL may differ', (pattern) => {
  expect(call('substring', [TEXT, TEXT], 'ab', pattern)).toMatchObject({ kind: 'unsupported' });
  expect(call('~', [TEXT, TEXT], 'ab', pattern)).toBe('t');
});
