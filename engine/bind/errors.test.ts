/** Each case is a query with « and » around what the error points to, and a part of its message. */
import { describe, expect, test } from 'vitest';
import { orSqlError, SqlError, type SqlErrorKind } from '../base/error.ts';
import { openDatabase } from '../open.ts';

type Cases = readonly (readonly [marked: string, message: string])[];

const database = openDatabase(`
  CREATE TABLE users (id int PRIMARY KEY, name text, age int);
  INSERT INTO users VALUES (1, 'Ada', 30);
  CREATE TABLE orders (id int, user_id int);
  INSERT INTO orders VALUES (1, 1), (2, NULL);
  CREATE VIEW ratios AS SELECT 1 / (age - 30) AS ratio FROM users;
`);

function refuses(area: string, kind: SqlErrorKind, cases: Cases): void {
  describe(area, () => {
    test.for(cases)('%s', ([marked, message]) => {
      const error = orSqlError(() => database.query(marked.replace(/[«»]/g, '')));
      expect(error).toBeInstanceOf(SqlError);
      expect(error).toMatchObject({
        kind,
        message: expect.stringContaining(message) as string,
        span: { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 },
      });
    });
  });
}

refuses('near names', 'bind', [
  ['SELECT «nmae» FROM users', 'There is no column "nmae". Did you mean "name"?'],
  ['SELECT «u.nmae» FROM users u', 'Did you mean "name"?'],
  ['SELECT «usres».name FROM users', 'Did you mean "users"?'],
  ['SELECT * FROM «usres»', 'Did you mean "users"?'],
  ['WITH recent AS (SELECT 1) SELECT * FROM «recnet»', 'Did you mean "recent"?'],
  ['SELECT «coalese(age, 0)» FROM users', 'Did you mean "coalesce"?'],
  ['SELECT * FROM «generate_seris(1, 2)»', 'Did you mean "generate_series"?'],
  ['SELECT * FROM users JOIN users u USING («nmae»)', 'Did you mean "name"?'],
  ['SELECT * EXCEPT («nmae») FROM users', 'Did you mean "name"?'],
  ['SELECT rank() OVER «by_aeg» FROM users WINDOW by_age AS ()', 'Did you mean "by_age"?'],
  ['SELECT 1 FROM users WINDOW w AS (ORDER BY «nmae»)', 'Did you mean "name"?'],
  ['SELECT 1::«integr»', 'Did you mean "integer"?'],
]);

refuses('names out of reach', 'bind', [
  ['SELECT «users».name FROM users u', 'Its alias hides that name, so write "u".'],
  ['SELECT «id» FROM users, orders', 'is ambiguous'],
  ['SELECT «next» + 1, age + 1 AS next FROM users', 'There is no column "next"'],
  ['SELECT «u.age.years» FROM users u', 'has no fields'],
  ['SELECT * FROM users, «users»', 'is used twice'],
  ['SELECT * FROM users u, (SELECT «u».id) q', 'No table called "u" is in reach'],
  ['SELECT * FROM users u, orders o JOIN orders p ON p.id = «u».id', 'No table called "u"'],
  ['SELECT * FROM users JOIN orders USING (id, «id»)', 'USING names "id" twice.'],
  ['SELECT * FROM «users u RIGHT JOIN LATERAL (SELECT u.id) q ON TRUE»', 'cannot read its left'],
  ['SELECT * FROM users u (a, b, c, «d»)', '"u" has 3 columns, but 4 are named.'],
  ['SELECT «*»', 'needs a FROM clause'],
  ['SELECT «constructor» FROM users', 'There is no column "constructor".'],
  ['SELECT * FROM «__proto__»', '"__proto__" does not exist'],
]);

refuses('types and widths', 'bind', [
  ['SELECT * FROM users WHERE «age»', 'must be of type boolean, not integer'],
  ['SELECT «name + 1» FROM users', 'cannot be applied to text and integer'],
  ["SELECT «name + 'x'» FROM users", 'To join texts, write ||.'],
  ['SELECT «name = age» FROM users', 'cannot mix text and integer'],
  ['SELECT «CASE WHEN TRUE THEN age ELSE name END» FROM users', 'CASE cannot mix'],
  ['SELECT age FROM users UNION «SELECT name FROM users»', 'Column 1 of UNION cannot mix'],
  ['SELECT 1 UNION «SELECT 1, 2»', '1 column on its left and 2 on its right'],
  ['VALUES (1, 2), («3»)', 'This row has 1 value, but the first has 2.'],
  ['SELECT «nullif(1)»', 'takes 2 arguments, not 1'],
  ['SELECT «(SELECT 1, 2)»', 'must have 1 column, not 2'],
  ['SELECT «1 IN (SELECT 1, 2)»', 'The left side has 1 value and the right side has 2.'],
  ['SELECT «(1, 2) = (1, 2, 3)»', 'The left side has 2 values'],
]);

refuses('grouping', 'bind', [
  ['SELECT «name», count(*) FROM users', '"users.name" must be in GROUP BY'],
  ['SELECT «(SELECT name)» FROM users GROUP BY age', '"users.name" must be in GROUP BY'],
  ['SELECT lag(1) OVER (ORDER BY «id») FROM users GROUP BY name', 'must be in GROUP BY'],
  ['SELECT 1 FROM users WHERE «count(*)» > 1', 'To filter groups, use HAVING.'],
  ['SELECT 1 FROM users JOIN orders o ON «sum(o.id)» > 1', 'not allowed in ON'],
  ['SELECT * FROM users u, LATERAL (SELECT «max(u.age)») q', 'not allowed in FROM'],
  ['SELECT «sum(count(*))» FROM users', 'cannot hold another aggregate'],
  ['SELECT count(*) FROM users GROUP BY «1»', 'cannot point to an aggregate'],
  ['SELECT GROUPING(«name») FROM users GROUP BY age', 'must be in GROUP BY'],
  ['SELECT «abs(DISTINCT age)» FROM users', 'abs is not an aggregate'],
  ["SELECT string_agg(DISTINCT name, ',' ORDER BY «age») FROM users", 'ordered by its arguments'],
]);

refuses('ordering', 'bind', [
  ['SELECT name FROM users ORDER BY «2»', 'the select list has 1 column'],
  ['SELECT name AS x, age AS x FROM users ORDER BY «x»', 'is ambiguous'],
  ['SELECT DISTINCT name FROM users ORDER BY «age»', 'what is in the select list'],
  ['SELECT DISTINCT ON (name) age FROM users ORDER BY «age»', 'must start with'],
  ['SELECT name FROM users «FETCH FIRST 1 ROW WITH TIES»', 'needs an ORDER BY'],
]);

refuses('windows', 'bind', [
  ['SELECT «rank()» FROM users', 'needs an OVER clause'],
  ['SELECT 1 FROM users WHERE «rank() OVER ()» = 1', 'not allowed in WHERE'],
  ['SELECT «sum(rank() OVER ()) OVER ()» FROM users', 'cannot hold another'],
  ['SELECT 1 FROM users WINDOW w AS (), «w» AS ()', 'two windows called "w"'],
  ['SELECT sum(1) OVER («ROWS BETWEEN CURRENT ROW AND 1 PRECEDING»)', 'end before it starts'],
  ['SELECT sum(1) OVER (ORDER BY id, age «RANGE 1 PRECEDING») FROM users', 'exactly one ORDER BY'],
  ['SELECT sum(1) OVER (ROWS «id» PRECEDING) FROM users', 'cannot depend on the row'],
]);

refuses('CTEs', 'bind', [
  ['WITH w AS (SELECT 1), «w» AS (SELECT 2) TABLE w', 'two CTEs called "w"'],
  ['WITH unused AS (SELECT «nope») SELECT 1', 'There is no column "nope".'],
  ['WITH RECURSIVE r AS (SELECT * FROM «r») TABLE r', 'A recursive CTE must be'],
  ['WITH RECURSIVE r AS (SELECT 1 UNION SELECT 1 FROM r p, «r q») TABLE r', 'only once'],
  ['WITH RECURSIVE r AS (SELECT 1 UNION SELECT («TABLE r»)) TABLE r', 'within a subquery'],
  [
    'WITH RECURSIVE r AS (SELECT 1 UNION SELECT 1 FROM users LEFT JOIN «r» ON TRUE) TABLE r',
    'the padded side of an outer join',
  ],
]);

refuses('valid SQL that we lack', 'unsupported', [
  ['WITH RECURSIVE p AS (TABLE q), q AS («TABLE p») TABLE p', 'Recursion between "p" and'],
  ['SELECT «(1, 2)»', 'A row as one value'],
  ['SELECT * FROM «constructor(1)»', 'The table function constructor'],
  ['SELECT «generate_series(1, 2)» FROM users GROUP BY 1', 'A series within GROUP BY'],
  ['SELECT generate_series(1, «generate_series(1, 2)»)', 'another series'],
]);

refuses('values', 'runtime', [
  ["SELECT age IN (1, «'x'») FROM users", 'Invalid input for type integer: "x".'],
  ["SELECT «DATE '2024-02-30'»", 'has no day 30'],
  ['SELECT «name::int» FROM users', 'Invalid input for type integer: "Ada".'],
  ['SELECT «1 / (age - 30)» FROM users', 'Division by zero.'],
  ['SELECT «ratio» FROM ratios', 'Division by zero.'],
  ['SELECT sum(«age * 100000000») FROM users', 'out of range for type integer'],
  ['SELECT «(SELECT id FROM orders)»', 'more than one row'],
  ['SELECT 1 LIMIT «-1»', 'must not be negative'],
]);

refuses('what PostgreSQL would answer otherwise', 'unsupported', [
  ['SELECT DISTINCT ON (id) id, «generate_series(1, 2)» FROM users ORDER BY id', 'DISTINCT ON'],
]);
