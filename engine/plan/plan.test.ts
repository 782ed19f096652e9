import { expect, test } from 'vitest';
import { bindQuery } from '../bind/query.ts';
import { parseQuery } from '../sql/parse.ts';
import { runSetup } from '../statements/setup.ts';
import { conjunctsOf, literal, ref } from './build.ts';
import { outerColumnsOf, outputsOf, substitute } from './columns.ts';
import { sameExpr } from './equality.ts';
import { checkPlan } from './invariants.ts';
import { printExpression } from './printExpression.ts';
import { mapChildren, mapExpressions, nodesOf, subqueriesOf } from './traverse.ts';

const { schema } = runSetup('CREATE TABLE t (a int, b int); CREATE TABLE u (c int, d text)');
const planOf = (sql) => bindQuery(parseQuery(sql, []), schema, { notes: [] });
const filterOf = (plan) => nodesOf(plan.root).find(({ kind }) => kind === 'filter');
const conditionOf = (sql) => filterOf(planOf(`SELECT 1 FROM t WHERE ${sql}`)).condition;
const names = (columns) => columns.map(({ name }) => name);

const CORRELATED = planOf('SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE c = b)');

test('a walk reaches subqueries, and gives back what it leaves unchanged', () => {
  const nodes = nodesOf(CORRELATED.root);
  expect(nodes.map(({ kind }) => kind).join()).toBe('project,filter,scan,project,filter,scan');
  for (const node of nodes) {
    expect(mapChildren(node, (child) => child)).toBe(node);
    expect(mapExpressions(node, (expr) => expr)).toBe(node);
  }
});

test('an outer column belongs to the subquery, and substitution follows it there', () => {
  const filter = filterOf(CORRELATED);
  const [b] = outerColumnsOf(subqueriesOf(filter)[0].query.root);
  expect([b.name, outerColumnsOf(filter)]).toEqual(['b', []]);
  const { query } = substitute(filter.condition, new Map([[b, literal(7, b.type)]]));
  expect(printExpression(filterOf(query).condition)).toBe('u.c = 7');
});

test.each([
  ['LEFT SEMI JOIN', ['a']],
  ['FULL JOIN', ['a', 'c']],
])('a %s emits %j', (join, columns) => {
  expect(names(outputsOf(planOf(`SELECT 1 FROM t ${join} u ON a = c`).root.input))).toEqual(
    columns,
  );
});

test('expressions are the same wherever they were written, but not in another type', () => {
  const [one, again, other] = conjunctsOf(conditionOf('a > 1 AND (a>1) AND a > 1.0'));
  expect([sameExpr(one, again), sameExpr(one, other)]).toEqual([true, false]);
});

test.each([
  't.a - (t.b - 1) > -(-t.a)',
  '(t.a = 1 OR t.b = 2) AND NOT(t.a IS NULL)',
  't.a NOT IN (1, NULL) OR (ARRAY[t.a])[1] = $1',
])('%s keeps its meaning when it is printed', (sql) => {
  const printed = printExpression(conditionOf(sql));
  expect(sameExpr(conditionOf(printed), conditionOf(sql))).toBe(true);
});

test.each([
  ['is read where nothing emits it', (f) => ({ ...f, input: { ...f.input, columns: [] } })],
  ['does not fit its inputs', (f) => ({ ...f, condition: ref(f.input.columns[0]) })],
  ['a second time', (f) => ({ ...f, input: f })],
])('the invariants name the rule whose plan %s', (breach, damage) => {
  const plan = planOf('SELECT 1 FROM t WHERE a > 0');
  const root = { ...plan.root, input: damage(filterOf(plan)) };
  expect(() => checkPlan({ ...plan, root }, 'my-rule')).toThrow(new RegExp(`^my-rule.*${breach}`));
});
