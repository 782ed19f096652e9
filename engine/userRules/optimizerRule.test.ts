import { describe, expect, it } from 'vitest';
import { plainText } from '../base/wording.ts';
import { openDatabase, type Analysis, type Options, type UserRule } from '../index.ts';

const database = openDatabase(`
  CREATE TABLE t (a integer, b integer NOT NULL, c boolean, s text);
  INSERT INTO t VALUES (1, 1, true, 'x'), (NULL, 2, NULL, NULL);`);

const rule = (given: string, from: string, to: string, ...when: string[]): UserRule => ({
  name: 'mine',
  given: [given],
  from,
  to,
  when,
});

function analyse(own: UserRule, query: string, options?: Options): Analysis {
  return database.analyze(query, { ...options, rules: [own] });
}

function firings(own: UserRule, query: string): string[] {
  const { steps, verdict } = analyse(own, query);
  expect(verdict).toBe('same');
  return steps
    .filter((step) => step.rule === 'mine')
    .map(({ explanation }) => plainText(explanation));
}

const SELF_EQUALITY = rule('x integer', 'x = x', 'TRUE', 'x never null');

describe('guards', () => {
  it('hold a rule back, and it is blamed once they are off', () => {
    const query = 'SELECT a = a FROM t';
    const guardKey = 'mine/x never null';
    expect(analyse(SELF_EQUALITY, query).heldBack).toContainEqual(
      expect.objectContaining({ guardKey }),
    );
    const { verdict, steps, culprit } = analyse(SELF_EQUALITY, query, {
      disabledGuards: [guardKey],
    });
    expect([verdict, steps[culprit!].rule]).toEqual(['different', 'mine']);
  });

  it('are not needed for blame, among other steps', () => {
    const { steps, culprit } = analyse(
      rule('x integer', 'x - x', '0'),
      'SELECT a - a FROM t WHERE 1 = 1 AND b IN (SELECT b FROM t)',
    );
    expect(steps.length).toBeGreaterThan(1);
    expect(steps[culprit!].rule).toBe('mine');
  });

  it.each<[UserRule, string, string]>([
    [SELF_EQUALITY, 'b + 1 = b + 1 FROM t', 's = s FROM t'],
    [
      rule('p boolean', 'p IS TRUE', 'p', 'unknown as false'),
      '1 FROM t WHERE c IS TRUE',
      'c IS TRUE FROM t',
    ],
    [
      rule('x integer, lo integer, hi integer', 'x > lo AND x > hi', 'x > hi', 'lo <= hi'),
      'a > 5 AND c AND a > 0 FROM t',
      'a > b AND a > 0 FROM t',
    ],
    [
      rule(
        'x integer, p(integer) boolean',
        'p(x) AND x IS NOT NULL',
        'p(x)',
        'p strict',
        'unknown as false',
      ),
      '1 FROM t WHERE a + b > 1 AND a IS NOT NULL',
      '1 FROM t WHERE coalesce(a, 5) > 1 AND a IS NOT NULL',
    ],
    [rule('x integer', 'x * 2', 'x + x'), 'a * 2 FROM t', '(SELECT max(a) FROM t) * 2'],
  ])('let %j fire only where they hold', (own, firing, nearMiss) => {
    expect(firings(own, `SELECT ${firing}`)).toHaveLength(1);
    expect(firings(own, `SELECT ${nearMiss}`)).toEqual([]);
  });
});

it('fits a pattern to a longer AND, and a function to what surrounds its argument', () => {
  const deMorgan = rule('p boolean, q boolean', 'NOT (p AND q)', 'NOT p OR NOT q');
  expect(firings(deMorgan, 'SELECT NOT (c AND a > 0 AND b > 0) FROM t')[0]).toContain(
    'into NOT t.c OR NOT(t.a > 0 AND t.b > 0)',
  );
  const intoCase = rule(
    'p boolean, x integer, y integer, f(integer) text',
    'f(CASE WHEN p THEN x ELSE y END)',
    'CASE WHEN p THEN f(x) ELSE f(y) END',
  );
  expect(firings(intoCase, 'SELECT repeat(s, CASE WHEN c THEN a ELSE b END) FROM t')[0]).toContain(
    'THEN repeat(t.s, t.a) ELSE repeat(t.s, t.b)',
  );
});

it.each<[UserRule, string, string]>([
  [rule('x integer, y integer', 'x + y', 'y + x'), 'a + b', 'loops: it comes back'],
  [rule('x integer', 'x + 1', '(x + 1) + 0'), 'a + 1', 'loops: its "to" holds its "from"'],
  [rule('x integer', 'x', 'x + x - x'), 'a + 1', 'loops: its "to" holds its "from"'],
  [rule('x integer, y integer', 'x <> y', 'NOT (x = y)'), 'a <> b', 'loops: it comes back'],
  [
    rule('x integer', 'x * 1', 'x * 1.0'),
    'a * 1',
    'breaks the plan: it gives numeric where integer is read',
  ],
])('says that %j loops or breaks the plan', (own, expression, message) => {
  expect(plainText(analyse(own, `SELECT ${expression} FROM t`).detail)).toContain(
    `The rule "mine" ${message}`,
  );
});

it('says that a copied subquery breaks the plan', () => {
  const options = { disabledGuards: ['mine/copies-safely'] };
  const { detail } = analyse(
    rule('x integer', 'x * 2', 'x + x'),
    'SELECT (SELECT max(a) FROM t) * 2',
    options,
  );
  expect(plainText(detail)).toContain('The rule "mine" breaks the plan');
});

it.each<[UserRule, string]>([
  [rule('u (a integer)', 'SELECT a FROM u', 'SELECT a FROM u'), 'only a rule on two expressions'],
  [rule('x integer, y integer', 'x', 'y'), '"from" does not mention y'],
  [rule('x integer', 'x +', 'x'), 'In its "from"'],
])('refuses %j', (own, message) => {
  expect(() => analyse(own, 'SELECT 1')).toThrow(message);
});
