import { describe, expect, it } from 'vitest';
import { orSqlError, SqlError } from '../../base/error.ts';
import { parseRuleFile, readFiledRule, ruleToYaml, withConditions } from './ruleFile.ts';

const rulesIn = (file: string): unknown[] => parseRuleFile(file).map(({ rule }) => rule);

const TABLES = 'name: r\ngiven: [t (a integer, b text), u (a integer), p(integer) boolean]\n';
const QUERIES = `${TABLES}from: SELECT a FROM t\nto: SELECT a FROM u\n`;
const VALUES = 'name: r\ngiven: [x integer]\n';

describe('reading', () => {
  it('keeps SQL as it was typed', () => {
    const file =
      'name: 1\ngiven: [t (a integer, b numeric(5, 2))]\nfrom: 1.0 -- one\n  + 2\nto: NULL\nwhen: TRUE';
    expect(rulesIn(file)).toEqual([
      {
        name: '1',
        given: ['t (a integer, b numeric(5, 2))'],
        from: '1.0 -- one\n+ 2',
        to: 'NULL',
        when: ['TRUE'],
      },
    ]);
  });

  it('takes lists of rules, several documents and aliases', () => {
    const file =
      '- {name: a, given: &g [x int], from: x, to: x}\n- {name: b, given: *g, from: x, to: x}\n---\nname: c\nfrom: 1\nto: 1\n---\n';
    expect(rulesIn(file)).toMatchObject([
      { name: 'a' },
      { given: ['x int'] },
      { name: 'c', given: [] },
    ]);
  });

  it.each([
    '```yaml\nname: r\nfrom: |\n  1\nto: 2\n```\n',
    'name: r\rfrom: 1\rto: 2\r',
    'name:\u00a0r\nfrom: |\n\u00a0\u00a01\nto: 2',
  ])('takes a rule as it is copied: %j', (file) => {
    expect(rulesIn(file)).toEqual([{ name: 'r', given: [], from: '1', to: '2', when: [] }]);
  });

  it('reads back what it writes', () => {
    const rule = {
      name: '#: x',
      given: ['t (a int, b int)'],
      from: "'a' || 'b: c'",
      to: 'SELECT 1\nFROM t',
      when: ["x IN ('a', 'b')", 'a\nOR b'],
    };
    expect(rulesIn(ruleToYaml(rule))).toEqual([rule]);
  });
});

it.each([
  [`${VALUES}form: x\nto: x`, 'form', 'Did you mean "from"?'],
  [`${VALUES}from: x`, 'name', 'has no "to"'],
  [`${VALUES}from: 'a' || x\nto: x`, '||', 'under "from: |"'],
  [`${VALUES}from: x + zed\nto: x`, 'zed', 'declared under "given"'],
  [`${VALUES}from: x\nto: |\r\n  x +\r\n  zed\r\n`, 'zed', 'zed'],
  [`${VALUES}from: 'length(''x'') + zed'\nto: x`, 'zed', 'zed'],
  [`${VALUES}from: x\nto: x > 1`, 'x > 1', '"from" gives integer, and "to" gives boolean.'],
  [`${VALUES}from: x\nto: SELECT 1`, 'SELECT 1', 'two expressions or two queries'],
  [`${VALUES}from: x\nto: '*'`, '*', 'A star is no expression'],
  [`${VALUES}from: sum(x)\nto: 0`, '0', 'Only one side has an aggregate'],
  [`${VALUES}from: frob(x)\nto: x`, 'frob(x)', 'declare it under "given"'],
  [
    `${VALUES}from: x\nto: x\nwhen: [unknown as false]`,
    'unknown as false',
    'two boolean expressions',
  ],
  [`${VALUES}from: x\nto: x\nwhen: [x > 0, y never null]`, 'y', 'no value or column y'],
  [`${VALUES}from: x\nto: x\nwhen: [x is nice]`, 'nice', 'nice'],
  ['name: r\ngiven: [x intger]\nfrom: x\nto: x', 'intger', 'Did you mean "integer"?'],
  ['name: r\ngiven: [x int not null]\nfrom: x\nto: x', 'not', 'belongs under "when"'],
  ['name: r\ngiven: [x int, x text]\nfrom: x\nto: x', 'x', 'declared twice'],
  ['name: r\ngiven: [abs(int) int]\nfrom: 1\nto: 1', 'abs', 'a function of SQL'],
  [`${TABLES}from: SELECT * FROM t\nto: SELECT * FROM u`, 'SELECT * FROM u', '2 columns'],
  [
    `${TABLES}from: SELECT a FROM t\nto: SELECT b FROM t`,
    'SELECT b FROM t',
    'In column 1, "from" gives integer',
  ],
  [`${TABLES}from: SELECT p(a, a) FROM t\nto: SELECT 1`, 'p(a, a)', '1 argument'],
  [`${TABLES}from: SELECT p(b) FROM t\nto: SELECT 1`, 'b', 'p takes integer'],
  [`${QUERIES}when: [a unique]`, 'a', 't.a or u.a'],
  [`${QUERIES}when: [t.c never null]`, 'c', 't has no column c'],
  [`${QUERIES}when: [t.b references u.a]`, 'u.a', 'cannot refer to integer'],
  [`${QUERIES}when: [q strict]`, 'q', 'no function q'],
])('locates the mistake in %j', (file, place, message) => {
  const error = orSqlError(() => readFiledRule(parseRuleFile(file)[0], file));
  if (!(error instanceof SqlError)) throw new Error('It was read.');
  expect(error.message).toContain(message);
  expect(file.slice(error.span?.start, error.span?.end)).toBe(place);
});

it.each([
  ['name: r\nfrom: 1\nto: 1 # same\n', 'name: r\nfrom: 1\nto: 1 # same\nwhen: [a, "b, c"]\n'],
  [
    '- name: r\n  from: 1\n  to: |\n    1\n\n',
    '- name: r\n  from: 1\n  to: |\n    1\n  when: [a, "b, c"]\n\n',
  ],
  ['name: r\nwhen:\n  - x\n  - y\nfrom: 1\nto: 1', 'name: r\nwhen: [a, "b, c"]\nfrom: 1\nto: 1'],
  ['name: r\nwhen:\nfrom: 1\nto: 1', 'name: r\nwhen: [a, "b, c"]\nfrom: 1\nto: 1'],
  ['{name: r, from: 1, to: 1}', '{name: r, from: 1, to: 1, when: [a, "b, c"]}'],
])('changes only the conditions of %j', (file, changed) => {
  expect(withConditions(file, parseRuleFile(file)[0], ['a', 'b, c'])).toBe(changed);
});
