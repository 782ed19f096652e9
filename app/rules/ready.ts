/** Rules to start from, as the editor holds them. */

export interface ReadyRule {
  readonly title: string;
  readonly text: string;
}

interface Shelf {
  readonly title: string;
  readonly rules: readonly ReadyRule[];
}

/** Presto's rewrite of a semi join's mark, within a query that reads it as `m`. */
function presto(
  name: string,
  comment: string,
  reading: (marks: string) => string,
  more: { given?: string; when?: string } = {},
): string {
  const indented = (sql: string): string => sql.replaceAll(/^/gm, '  ');
  const from = 'SELECT k, k IN (SELECT k FROM r) AS m\nFROM l';
  const to = `SELECT l.k,
  CASE WHEN l.k IS NULL THEN NULL
    ELSE d.k IS NOT NULL END AS m
FROM l
LEFT JOIN (SELECT DISTINCT k FROM r) d
  ON l.k = d.k`;
  return `${comment.replaceAll(/^/gm, '# ')}
name: ${name}
given: [l (k integer), r (k integer)${more.given ? `, ${more.given}` : ''}]
from: |
${indented(reading(from))}
to: |
${indented(reading(to))}
when: [${more.when ?? ''}]
`;
}

const filteredBy = (condition: string) => (marks: string) =>
  `SELECT k FROM (\n${marks.replaceAll(/^/gm, '  ')}\n) marked WHERE ${condition}`;

/** Each rule of the story has a name that starts so. */
export const PRESTO_NAME = 'presto-semi-join';

export const PRESTO_STORY: readonly ReadyRule[] = [
  {
    title: 'As merged',
    text: presto(
      PRESTO_NAME,
      'Presto 0.298 computes IN with a left join.\nIssue 27643 reports wrong rows.',
      (marks) => marks,
    ),
  },
  {
    title: 'Suggestion 1: r.k NOT NULL',
    text: presto(
      `${PRESTO_NAME}-build-key`,
      'The report suggests firing only where\nthe build key cannot be NULL.',
      (marks) => marks,
      { when: 'r.k never null' },
    ),
  },
  {
    title: 'Suggestion 2: in a COALESCE',
    text: presto(
      `${PRESTO_NAME}-in-coalesce`,
      'The report suggests firing only where the\nmark is a filter, or stands in a COALESCE.',
      filteredBy('coalesce(m, fallback)'),
      { given: 'fallback boolean' },
    ),
  },
  {
    title: 'Only as a filter',
    text: presto(
      `${PRESTO_NAME}-as-filter`,
      'Half of that suggestion. A filter cannot\ntell UNKNOWN from FALSE.',
      filteredBy('m'),
    ),
  },
];

const EXPRESSIONS: readonly ReadyRule[] = [
  {
    title: 'x = x is TRUE',
    text: `name: equals-itself
given: [x integer]
from: x = x
to: TRUE
`,
  },
  {
    title: 'a OR NOT a is TRUE',
    text: `name: one-or-the-other
given: [a boolean]
from: a OR NOT a
to: TRUE
`,
  },
  {
    title: 'Factor out a common operand',
    text: `name: factor-and
given: [a boolean, b boolean, c boolean]
from: (a AND b) OR (a AND c)
to: a AND (b OR c)
`,
  },
  {
    title: 'IS NOT TRUE as NOT',
    text: `name: is-not-true-as-not
given: [a boolean]
from: a IS NOT TRUE
to: NOT a
`,
  },
  {
    title: 'An empty BETWEEN is FALSE',
    text: `name: empty-between
given: [x integer, lo integer, hi integer]
from: x BETWEEN lo AND hi
to: FALSE
when: [lo > hi]
`,
  },
  {
    title: 'Null-safe equality as plain equality',
    text: `name: null-safe-as-plain
given: [s text, t text]
from: s IS NOT DISTINCT FROM t
to: s = t
`,
  },
  {
    title: 'A function into the branches of CASE',
    text: `name: function-into-case
given: [a boolean, x integer, f(integer) integer]
from: f(CASE WHEN a THEN x END)
to: CASE WHEN a THEN f(x) END
`,
  },
];

const QUERIES: readonly ReadyRule[] = [
  {
    title: 'NOT IN as an anti join',
    text: `name: not-in-as-anti-join
given: [l (k integer, v integer), r (k integer)]
from: |
  SELECT * FROM l
  WHERE k NOT IN (SELECT k FROM r)
to: |
  SELECT * FROM l
  WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = l.k)
when: [r.k never null]
`,
  },
  {
    title: 'EXISTS as an inner join',
    text: `name: exists-as-join
given: [l (k integer), r (k integer)]
from: |
  SELECT * FROM l
  WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k)
to: SELECT l.* FROM l JOIN r ON r.k = l.k
`,
  },
  {
    title: 'A left join under a filter as an inner join',
    text: `name: left-join-as-inner
given:
  - l (k integer)
  - r (k integer, v integer)
  - p(integer) boolean
from: |
  SELECT * FROM l LEFT JOIN r ON l.k = r.k
  WHERE p(r.v)
to: |
  SELECT * FROM l JOIN r ON l.k = r.k
  WHERE p(r.v)
`,
  },
  {
    title: 'Drop a join along a foreign key',
    text: `name: drop-parent-join
given: [child (parent_id integer), parent (id integer)]
from: |
  SELECT child.* FROM child
  JOIN parent ON parent.id = child.parent_id
to: SELECT * FROM child
when:
  - child.parent_id references parent.id
  - parent.id unique
  - parent.id never null
`,
  },
  {
    title: 'A filter below UNION ALL',
    text: `name: filter-below-union
given: [s (a integer), t (a integer), p(integer) boolean]
from: |
  SELECT a FROM (
    SELECT a FROM s UNION ALL SELECT a FROM t
  ) u WHERE p(a)
to: |
  SELECT a FROM s WHERE p(a)
  UNION ALL SELECT a FROM t WHERE p(a)
`,
  },
  {
    title: 'EXCEPT as NOT EXISTS',
    text: `name: except-as-not-exists
given: [s (a text), t (a text)]
from: SELECT a FROM s EXCEPT SELECT a FROM t
to: |
  SELECT DISTINCT a FROM s
  WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.a = s.a)
`,
  },
  {
    title: 'A filter below a window',
    text: `name: filter-below-window
given: [t (g integer, a integer), p(integer) boolean]
from: |
  SELECT * FROM (
    SELECT g, a, count(*) OVER (PARTITION BY g) AS n
    FROM t
  ) w WHERE p(a)
to: |
  SELECT g, a, count(*) OVER (PARTITION BY g)
  FROM t WHERE p(a)
`,
  },
];

const PULL_REQUESTS: readonly ReadyRule[] = [
  {
    title: 'DataFusion: a boolean CASE as AND and OR',
    text: `# The idea of github.com/apache/datafusion/pull/1719
name: case-as-logic
given: [c boolean, a boolean, b boolean]
from: CASE WHEN c THEN a ELSE b END
to: (c AND a) OR (NOT c AND b)
`,
  },
  {
    title: 'Trino: a CASE of 1 and 0 as its condition',
    text: `# Proposed in github.com/trinodb/trino/pull/19744
name: flag-as-condition
given: [x integer, c integer]
from: CASE WHEN x = c THEN 1 ELSE 0 END <> 0
to: x = c
when: [c never null]
`,
  },
  {
    title: 'Gluten: a conditional sum as FILTER',
    text: `# The first rule of github.com/apache/gluten/pull/9185
name: sum-of-case-as-filter
given: [c boolean, x integer]
from: sum(CASE WHEN c THEN x ELSE 0 END)
to: sum(x) FILTER (WHERE c)
`,
  },
  {
    title: 'Calcite: a UNION of filters as OR',
    text: `# The idea of github.com/apache/calcite/pull/4372
name: union-as-or
given:
  - t (a integer, b integer)
  - p(integer) boolean
  - q(integer) boolean
from: |
  SELECT * FROM t WHERE p(a)
  UNION SELECT * FROM t WHERE q(b)
to: SELECT DISTINCT * FROM t WHERE p(a) OR q(b)
`,
  },
  {
    title: 'Doris: a join pulled out of UNION ALL',
    text: `# The idea of github.com/apache/doris/pull/36397
name: join-out-of-union
given: [t (k integer), a (k integer), b (k integer)]
from: |
  SELECT t.k FROM t JOIN a ON t.k = a.k
  UNION ALL
  SELECT t.k FROM t JOIN b ON t.k = b.k
to: |
  SELECT t.k FROM t JOIN (
    SELECT k FROM a UNION ALL SELECT k FROM b
  ) u ON t.k = u.k
`,
  },
];

export const READY_RULES: readonly Shelf[] = [
  { title: 'Presto’s semi join', rules: PRESTO_STORY },
  { title: 'Expressions', rules: EXPRESSIONS },
  { title: 'Queries', rules: QUERIES },
  { title: 'From pull requests', rules: PULL_REQUESTS },
];

export const ALL_READY_RULES = READY_RULES.flatMap(({ rules }) => rules);
