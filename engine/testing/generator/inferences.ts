/** Queries in which a column is never NULL only by inference, or misses that narrowly. */
import { scanOf, type From } from './from.ts';
import type { Kind } from './kinds.ts';
import {
  COMPARISONS,
  literal,
  pickForm,
  resultFields,
  termsOf,
  withColumnList,
  type Scope,
} from './scope.ts';
import { plainSelect, simpleTest } from './select.ts';

/**
 * L and R are tables, X and Y whole-number columns of L, V and W of R. P and Q test L and R, KEY
 * links them, OUTER is an outer join's type, K a literal and OP any comparison.
 */
const FORMS = [
  'SELECT X, COALESCE(X, Y) FROM L WHERE P',
  'SELECT X, Y FROM L WHERE COALESCE(X, K) OP K',
  'SELECT NULLIF(X, K), COALESCE(X, Y) FROM L WHERE X OP K OR Y OP K',
  'SELECT (X IS NULL OR X OP K)::int, (Y IS NOT NULL AND X OP Y)::int FROM L',
  'SELECT CASE WHEN P THEN X ELSE Y END, CASE WHEN X OP K THEN 1 WHEN X OP K THEN 2 END FROM L',
  'SELECT X, Y FROM L WHERE EXISTS (SELECT 1 FROM R WHERE V OP X)',
  'SELECT X, Y FROM L WHERE (SELECT count(W) FROM R WHERE V = X) OP K',
  'SELECT X, (SELECT max(W) FROM R WHERE KEY) FROM L WHERE P',
  'SELECT V, W FROM L OUTER JOIN R ON KEY',
  'SELECT V, W FROM L OUTER JOIN R ON KEY WHERE P',
  'SELECT V, W FROM L OUTER JOIN R ON KEY AND P',
  'SELECT X, W FROM L OUTER JOIN R ON KEY WHERE Q',
  'SELECT CASE WHEN Q THEN W ELSE K END, CASE WHEN V IS NULL THEN X ELSE W END FROM L OUTER JOIN R ON KEY',
  'SELECT COALESCE(X, V), COALESCE(Y, W) FROM L FULL JOIN R ON KEY',
  'SELECT COALESCE(x, v), x FROM (SELECT X AS x FROM L WHERE X OP K) l FULL JOIN (SELECT V AS v FROM R WHERE V OP K) r ON x = v',
  'SELECT sum(X), max(Y) FROM L WHERE P HAVING count(X) OP K',
  'SELECT V, sum(W) FROM L OUTER JOIN R ON KEY GROUP BY V HAVING count(V) OP K',
  'SELECT Y, sign(var_samp(X))::int FROM L GROUP BY Y HAVING count(X) OP K',
  'SELECT X, min(Y) FROM L WHERE X IS NOT NULL GROUP BY ROLLUP (X) HAVING GROUPING(X) OP K',
  'SELECT X, V FROM L, R GROUP BY ROLLUP (X, V) HAVING V OP K',
  'SELECT X, CASE WHEN count(Y) OVER (ORDER BY X) OP K THEN min(Y) OVER (ORDER BY X) ELSE K END FROM L',
  'SELECT COALESCE(x, y), y FROM (SELECT X AS x, Y AS y FROM L INTERSECT SELECT X, Y FROM L WHERE X OP K OR Y OP K) z',
  'SELECT (SELECT max(W) FROM R), (SELECT min(X) FROM L) FROM L OUTER JOIN R ON KEY',
  'SELECT sum(X), min(Y) FROM L HAVING count(X) OP count(*)',
  'SELECT K, X FROM L UNION ALL SELECT K, V FROM R',
];

/** Of the columns `id`, `a` and `b`, by position. The checks are on the last two. */
const PAIRS = [
  [1, 2],
  [2, 1],
  [0, 2],
  [1, 0],
  [2, 0],
  [0, 1],
  [1, 1],
];

/** Often a child and its parent. */
function tablesOf(scope: Scope): { left: From; right: From; key?: string } {
  const { dice, named } = scope;
  const stored = named.filter(({ fields }) => fields[0].stored);
  const table = dice.pick(stored);
  const parent = stored.find(({ name }) => name === table.fields[1].parent);
  const isChild = dice.chance(0.7) && parent;
  const left = scanOf(table, scope);
  const right = scanOf(isChild ? parent : dice.pick(stored), scope);
  return { left, right, key: isChild ? `${left.terms[1].sql} = ${right.terms[0].sql}` : undefined };
}

function filled(form: string, scope: Scope): string {
  const { dice } = scope;
  const { left, right, key } = tablesOf(scope);
  const [own, other] = [left, right].map(({ terms }) => terms.slice(0, 3));
  const [[x, y], [v, w]] = [own, other].map((terms) => dice.pick(PAIRS).map((at) => terms[at].sql));
  const parts: Record<string, () => string> = {
    L: () => left.sql,
    R: () => right.sql,
    X: () => x,
    Y: () => y,
    V: () => v,
    W: () => w,
    P: () => simpleTest(own, scope),
    Q: () => simpleTest(other, scope),
    KEY: () => key ?? `${x} = ${v}`,
    OUTER: () => pickForm(['LEFT', 'LEFT', 'LEFT', 'RIGHT', 'FULL'], scope),
    K: () => (dice.chance(0.5) ? '0' : literal('int', scope)),
    OP: () => dice.pick(['>', ...COMPARISONS]),
  };
  return form.replace(/\b[A-Z]+\b/g, (word) => (word in parts ? parts[word]() : word));
}

/** The outer query gives the rules something to do with the facts. */
export function inference(kinds: readonly Kind[], scope: Scope): string {
  const { dice, writer } = scope;
  const name = writer.newName('inferred');
  const terms = termsOf({ name, fields: resultFields(['int', 'int']) }, name);
  const above = { ...scope, terms };
  const where = dice.maybe(0.4, () => ` WHERE ${simpleTest(terms, above)}`) ?? '';
  const sql = ` FROM ${withColumnList(filled(pickForm(FORMS, scope), scope), name, 'c1, c2', scope)}${where}`;
  return plainSelect(kinds, { sql, scope: above });
}
