import { expect, test } from 'vitest';
import { gallery } from '../bugs/index.ts';
import type { Options } from '../database/report.ts';
import { createPlayground } from './playground.ts';
import { relevanceOf, type Relevance } from './relevance.ts';

const SETUP = 'CREATE TABLE a (k int NOT NULL, x int); CREATE TABLE b (k int NOT NULL, y int);';

function relevance(query: string, setup = SETUP, options: Options = {}): Relevance | undefined {
  return relevanceOf(createPlayground(), { setup, query, options });
}

test.each(gallery)('$id bears on its own example', ({ id, example }) => {
  expect(relevance(example.query, example.setup)?.bugs).toContain(id);
});

test('nothing bears on a plain query, and a query with no plan has no answer', () => {
  expect(relevance('SELECT k FROM a WHERE x > 1')).toEqual({
    bugs: [],
    hasBucketedSemiJoin: false,
  });
  expect(relevance('SELECT nothing FROM a')).toBeUndefined();
});

test('a bug whose guard holds anyway does not bear on the query', () => {
  const bugsOf = (column: string): readonly string[] | undefined =>
    relevance(`SELECT k FROM a WHERE k NOT IN (SELECT ${column} FROM b)`)?.bugs;
  expect(bugsOf('y')).toContain('not-in-as-plain-anti-join');
  expect(bugsOf('k')).not.toContain('not-in-as-plain-anti-join');
});

test('the bucketed semi join needs buckets, and the answer is the same with its bug on', () => {
  const [{ id, example }] = gallery;
  const sound = relevance(example.query, example.setup);
  expect(sound?.hasBucketedSemiJoin).toBe(true);
  expect(relevance(example.query, example.setup, { bugs: [id] })).toEqual(sound);
  expect(relevance('SELECT k FROM a WHERE k IN (SELECT y FROM b)')?.hasBucketedSemiJoin).toBe(
    false,
  );
});

test('the recursion modes agree only where every column may be NULL', () => {
  const modesOf = (term: string): string | undefined =>
    relevance(
      `WITH RECURSIVE t (n) AS (SELECT 1 UNION ALL SELECT ${term} FROM t WHERE n < 3) TABLE t`,
    )?.recursionModes;
  expect(modesOf('n + 1')).toBe('differ');
  expect(modesOf('NULLIF(n + 1, 3)')).toBe('agree');
});
