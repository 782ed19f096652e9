import { inferNotNullKeys } from '../../optimize/rules/join/inferNotNullKeys.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const nullSafeJoinKeyFiltered: Bug = {
  id: 'null-safe-join-key-filtered',
  title: 'NULL keys dropped before a NULL-safe join',
  engine: 'Databend',
  url: 'https://github.com/databendlabs/databend/pull/20000',
  report: '#20000',
  kind: 'null-safe-join',
  evidence: 'stated',
  story:
    'Where statistics showed many NULLs in a join key, those rows were filtered out before the join, as they may be for =. The rule also ran for IS NOT DISTINCT FROM, under which two NULLs match, so their pairs were lost. This model has no statistics, and always filters.',
  example: {
    setup: `CREATE TABLE shirts (id INT NOT NULL, pattern INT);
CREATE TABLE ties (id INT NOT NULL, pattern INT);

INSERT INTO shirts VALUES (1, 7), (2, NULL);
INSERT INTO ties VALUES (10, 7), (20, NULL);
`,
    query: `SELECT s.id AS shirt, t.id AS tie
FROM shirts s
JOIN ties t
  ON s.pattern IS NOT DISTINCT FROM t.pattern`,
  },
  guards: [dropGuard(inferNotNullKeys, 'condition-rejects-null')],
};
