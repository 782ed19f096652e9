import { dropDistinct } from '../../optimize/rules/aggregate/dropDistinct.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const distinctOnNullableUnique: Bug = {
  id: 'distinct-on-nullable-unique',
  title: 'DISTINCT dropped for a UNIQUE column',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/pull/23636',
  report: '#23636',
  kind: 'key-inference',
  evidence: 'stated',
  story:
    'A UNIQUE constraint was taken as proof that a column has no duplicates, and DISTINCT was removed. UNIQUE allows any number of NULLs, which DISTINCT must merge into one.',
  example: {
    setup: `CREATE TABLE lockers (id INT NOT NULL, pin INT UNIQUE);

INSERT INTO lockers VALUES
  (1, 4821), (2, NULL), (3, NULL);
`,
    query: `SELECT DISTINCT pin
FROM lockers`,
  },
  guards: [dropGuard(dropDistinct, 'key-never-null')],
};
