import { describe, expect, it } from 'vitest';
import type { Options } from '../database/report.ts';
import { decodeLink, encodeLink } from './links/link.ts';
import type { PageState } from './links/linkSchema.ts';
import { changesSince, fingerprintOf } from './linkResults.ts';
import { createPlayground } from './playground.ts';

const ENDLESS = 'WITH RECURSIVE r AS (SELECT 1 n UNION ALL SELECT n + 1 FROM r) SELECT n FROM r';

function page(query: string, rows = '(1, 1)', options: Options = {}): PageState {
  const setup = `CREATE TABLE t (a INT, b NUMERIC); INSERT INTO t VALUES ${rows};`;
  return { scenario: { setup, query, options } };
}

/** Stands for two versions of the engine: the link is made of `then`, and `now` is what runs. */
function changes(then: PageState, now: PageState): string[] {
  const hash = encodeLink({ ...then, fingerprint: fingerprintOf(createPlayground(), then) });
  return changesSince(decodeLink(hash), fingerprintOf(createPlayground(), now));
}

describe('a link tells of', () => {
  it.each([
    ['another value', 'SELECT a FROM t', '(1, 1)', '(2, 1)'],
    ['a NULL', 'SELECT b::float8 FROM t', '(1, 0)', '(1, NULL)'],
    ['a duplicate', 'SELECT a FROM t', '(1, 1), (1, 1), (2, 1)', '(1, 1), (2, 1), (2, 1)'],
    ['another order', 'SELECT a FROM t ORDER BY b', '(1, 1), (2, 2)', '(1, 2), (2, 1)'],
    ['another double', 'SELECT b::float8 FROM t', '(1, 1.5)', '(1, 1.5001)'],
    ['a decided LIMIT', 'SELECT a FROM t ORDER BY b LIMIT 1', '(1, 1), (2, 2)', '(1, 2), (2, 1)'],
  ])('%s', (_, query, then, now) => {
    expect(changes(page(query, then), page(query, now))[0]).toMatch(/other values or in another/);
  });

  it('an error where there were rows', () => {
    for (const failing of ['SELECT a / 0 FROM t', 'SELECT nothing']) {
      expect(changes(page('SELECT a FROM t'), page(failing))[0]).toBe(
        'The query as written gave 1 row then, and gives an error now.',
      );
    }
  });

  it('a change in the second of two compared queries', () => {
    const comparing = (otherQuery: string): PageState => ({
      ...page('SELECT a FROM t'),
      view: { tab: 'compare', otherQuery },
    });
    expect(changes(comparing('SELECT 1'), comparing('SELECT 1 WHERE NULL'))).toEqual([
      'Query B gave 1 row then, and gives 0 rows now.',
    ]);
  });

  it('a difference far beyond the rows that the page shows', () => {
    const ending = (last: number): PageState =>
      page(
        `SELECT CASE WHEN n < 120000 THEN n ELSE ${last} END FROM generate_series(1, 120000) g(n)`,
        '(1, 1)',
        { budget: 10 },
      );
    expect(changes(ending(0), ending(-1))).toHaveLength(2);
  }, 60_000);
});

describe('a link says nothing of', () => {
  const [rows, reversed] = ['(1, 1.0), (2, 1.00)', '(2, 1.00), (1, 1.0)'];

  it.each([
    'SELECT a FROM t',
    'SELECT a FROM t ORDER BY b',
    'SELECT a FROM t LIMIT 1',
    'SELECT DISTINCT b FROM t',
    'SELECT DISTINCT ON (b) a FROM t',
    'SELECT a, row_number() OVER () FROM t',
    "SELECT string_agg(a::text, ',') FROM t",
  ])('the open order of %s', (query) => {
    expect(createPlayground().report(page(query, rows).scenario).verdict).toBe('same');
    expect(changes(page(query, rows), page(query, reversed))).toEqual([]);
  });

  it('the rounding of doubles', () => {
    const sum = 'SELECT sum(b::float8) FROM t';
    const then = page(sum, '(1, 0.1), (1, 0.2), (1, 0.3)');
    expect(changes(then, page(sum, '(1, 0.3), (1, 0.2), (1, 0.1)'))).toEqual([]);
  });

  it('a run that was stopped, then or now', () => {
    expect(changes(page(ENDLESS), page('SELECT 1'))).toEqual([]);
    expect(changes(page('SELECT 1'), page(ENDLESS))).toEqual([]);
  });

  it('a fingerprint of a kind that it does not know', () => {
    const hash = encodeLink({ ...page('SELECT 1'), fingerprint: 'later' as never });
    expect(decodeLink(hash).fingerprint).toBeUndefined();
  });
});
