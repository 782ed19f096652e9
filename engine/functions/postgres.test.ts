import { PGlite } from '@electric-sql/pglite';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { orSqlError, SqlError } from '../base/error.ts';
import {
  acceptedCalls,
  AGGREGATE_NAMES,
  callAggregate,
  callScalar,
  edgeTexts,
  sampleOf,
  SCALAR_NAMES,
  TYPES,
  valueOf,
  type Sample,
} from '../testing/edgeValues.ts';
import { findCast } from '../types/casts.ts';
import { formatValue } from '../types/format.ts';
import { INTEGER, UNKNOWN_TYPE } from '../types/index.ts';
import { quoteText } from '../types/text.ts';
import type { SqlType, Value } from '../types/type.ts';
import { resolveTypeName } from '../types/typeNames.ts';
import { resolveAggregate, resolveFunction } from './index.ts';

/** Cases for each list of argument types. Raise it for a longer search. */
const SAMPLES = Number(process.env.VALUE_SAMPLES ?? 4);
const TIMEOUT = 60_000 * SAMPLES;

interface Case {
  /** What follows SELECT. */
  readonly sql: string;
  readonly ours: () => [SqlType, Value];
}

let postgres: PGlite;

beforeAll(async () => {
  postgres = new PGlite();
  await postgres.exec(`
    SET TIME ZONE 'UTC';
    CREATE FUNCTION answer(query text) RETURNS text LANGUAGE plpgsql AS $$
    DECLARE result text;
    BEGIN
      EXECUTE 'SELECT format(''%s: %s'', pg_typeof(v), CASE WHEN v IS NULL THEN ''NULL'' '
        || 'ELSE format(''"%s"'', v) END) FROM (' || query || ') q(v)' INTO result;
      RETURN result;
    EXCEPTION
      WHEN undefined_function OR ambiguous_function THEN RETURN 'no overload';
      WHEN OTHERS THEN RETURN 'error';
    END $$`);
}, TIMEOUT);

afterAll(() => postgres.close());

function sqlOf({ type, text }: Sample): string {
  const literal = text === null ? 'NULL' : quoteText(text);
  return type === UNKNOWN_TYPE ? literal : `${literal}::${type.name}`;
}

const rowSql = (row: readonly Sample[]): string => `(${row.map(sqlOf).join()})`;

function callSql(name: string, args: readonly string[]): string {
  if (name === 'like' || name === 'ilike') {
    return `${args[0]} ${name} ${args.slice(1).join(' ESCAPE ')}`;
  }
  if (name === 'greatest' || name === 'least') return `${name}(${args.join(', ')})`;
  if (/^\w/.test(name)) return `"${name}"(${args.join(', ')})`;
  return args.length === 1 ? `${name} ${args[0]}` : args.join(` ${name} `);
}

let nextSeed = 1;

function draw<T>(arbitrary: fc.Arbitrary<T>, count = SAMPLES): T[] {
  return fc.sample(arbitrary, { seed: nextSeed++, numRuns: count, unbiased: true });
}

/** Undefined for a refusal, which is never a wrong answer. */
function ourAnswer({ ours }: Case): string | undefined {
  const result = orSqlError(ours);
  if (result instanceof SqlError) return result.kind === 'runtime' ? 'error' : undefined;
  const [type, value] = result;
  return `${type.name}: ${value === null ? 'NULL' : `"${formatValue(value, type)}"`}`;
}

/** Where only one side fails, in corners that docs/functions.md owns up to. */
const KNOWN_FAILURES = [
  /^CAST\('0x1F'::text AS (double|real)/,
  // The binder makes these casts opaque.
  /::(jsonb AS (?!json|text)|bytea AS \w*int|(integer|bigint|uuid) AS bytea)/,
  /^CAST\('[.\\].*'::text AS interval/,
  /boolean AS smallint/,
  /^"to_jsonb?"\(('[^']*'|NULL)\)$/,
  /^NULL\S* i?like .* ESCAPE/s,
  /^"avg".*1e308/s,
];

/** The same, but for the differences that docs/functions.md lists. */
function agrees(ours: string, theirs: string, query: string): boolean {
  if (theirs === 'no overload') return true;
  const hasFailure = ours === 'error' || theirs === 'error';
  if (hasFailure && KNOWN_FAILURES.some((known) => known.test(query))) return true;
  const plain = theirs
    .replace(/^(\w+) without time zone/, '$1')
    .replace(/^timestamp with time zone/, 'timestamptz')
    .replace(/^character(?! varying)/, 'bpchar')
    .replace(/^(character varying|regtype):/, 'text:')
    .replace(/^smallint:/, 'integer:');
  if (ours === plain) return true;
  const [a, b] = [ours, plain].map((text) => Number(/^double precision: "(.*)"$/.exec(text)?.[1]));
  const usesPlatformMath = /^"(a?(sin|cos|tan)|cot|exp|ln|log|pow|cbrt)| \^ /.test(query);
  return usesPlatformMath && Math.abs(a - b) <= 1e-15 * Math.abs(b);
}

async function expectAgreement(cases: readonly Case[]): Promise<void> {
  const answered = cases.flatMap((item) => {
    const ours = ourAnswer(item);
    return ours === undefined ? [] : [{ ours, query: item.sql }];
  });
  const { rows } = await postgres.query<{ theirs: string }>(
    'SELECT answer(query) AS theirs FROM json_array_elements_text($1) query',
    [answered.map(({ query }) => `SELECT ${query}`)],
  );
  const differences = answered.flatMap(({ ours, query }, index) => {
    const { theirs } = rows[index];
    return agrees(ours, theirs, query) ? [] : [`${query} is ${ours}, not ${theirs}`];
  });
  expect(differences).toEqual([]);
  const compared = rows.filter(({ theirs }) => theirs !== 'no overload');
  expect(compared.length).toBeGreaterThan(cases.length / 3);
}

function scalarCases(name: string): Case[] {
  return acceptedCalls(name, resolveFunction).flatMap(({ types, overload }) =>
    draw(fc.tuple(...types.map(sampleOf))).map((samples) => ({
      sql: callSql(name, samples.map(sqlOf)),
      ours: () => {
        const args = samples.map((sample, index) => valueOf(sample, overload.params[index]));
        return [overload.returns, callScalar(overload, args)];
      },
    })),
  );
}

function aggregateCases(name: string): Case[] {
  const calls = acceptedCalls(name, resolveAggregate).filter(
    ({ types }) => types.length > 0 && !types.includes(UNKNOWN_TYPE),
  );
  return calls.flatMap(({ types, overload }) => {
    const columns = ['a', 'b'].slice(0, types.length);
    const tables = fc.array(fc.tuple(...types.map(sampleOf)), { minLength: 1, maxLength: 4 });
    return draw(tables, 2 * SAMPLES).map((rows) => ({
      sql: `${callSql(name, columns)} FROM (VALUES ${rows.map(rowSql).join()}) t(${columns.join()})`,
      ours: () => {
        const values = rows.map((row) => row.map((cell, at) => valueOf(cell, overload.params[at])));
        return [overload.returns, callAggregate(overload, values)];
      },
    }));
  });
}

const BOUNDED_TYPES: [string, number[]][] = [
  ['smallint', []],
  ['numeric', [5, 2]],
  ['numeric', [3, -2]],
  ['varchar', [2]],
  ['timestamp', [0]],
  ['timestamptz', [1]],
  ['time', [0]],
  ['char', [3]],
];

function castCases(declared: SqlType): Case[] {
  return TYPES.flatMap((type) => {
    const cast = findCast(type, declared, 'explicit');
    const texts = edgeTexts(type === UNKNOWN_TYPE ? declared : type);
    return (cast === undefined ? texts.slice(0, 1) : texts).map((text) => ({
      sql: `CAST(${sqlOf({ type, text })} AS ${declared.name})`,
      ours: () => {
        if (cast === undefined) throw new SqlError('runtime', 'There is no such cast.');
        return [declared.base, cast.run(valueOf({ type, text }))];
      },
    }));
  });
}

function comparisonCases(type: SqlType): Case[] {
  const present = sampleOf(type).filter(({ text }) => text !== null);
  return draw(fc.tuple(present, present), 20 * SAMPLES).map(([a, b]) => ({
    sql: `(${sqlOf(a)} > ${sqlOf(b)})::int - (${sqlOf(a)} < ${sqlOf(b)})::int`,
    ours: () => [INTEGER, Math.sign(type.compare(valueOf(a), valueOf(b)))],
  }));
}

const isPostgres = (name: string): boolean => !/^arg|_by$/.test(name);

const plainTypes = TYPES.filter((type) => type !== UNKNOWN_TYPE);

test.each([
  ['functions and operators', () => SCALAR_NAMES.flatMap(scalarCases)],
  ['aggregates', () => AGGREGATE_NAMES.filter(isPostgres).flatMap(aggregateCases)],
  ['casts', () => plainTypes.flatMap(castCases)],
  [
    'casts to bounded types',
    () =>
      BOUNDED_TYPES.flatMap(([name, args]) => castCases(resolveTypeName({ name, args }).declared)),
  ],
  ['comparisons', () => TYPES.flatMap(comparisonCases)],
])('%s agree with PostgreSQL', (_, cases) => expectAgreement(cases()), TIMEOUT);
