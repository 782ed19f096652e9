import { setOperationToJoin } from '../../optimize/rules/set/setOperationToJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const intersectWithPlainEquality: Bug = {
  id: 'intersect-with-plain-equality',
  title: 'INTERSECT on plain equality',
  engine: 'CockroachDB',
  url: 'https://github.com/cockroachdb/cockroach/pull/28097',
  report: '#28097',
  kind: 'set-operation',
  evidence: 'stated',
  story:
    'In distributed execution, INTERSECT and EXCEPT ran on the join operators, in which a NULL key matched nothing. To a set operation two NULLs are the same, so INTERSECT lost rows with a NULL and EXCEPT kept them.',
  example: {
    setup: `CREATE TABLE spring (colour INT);
CREATE TABLE autumn (colour INT);

INSERT INTO spring VALUES (1), (2), (NULL);
INSERT INTO autumn VALUES (2), (3), (NULL);
`,
    query: `SELECT colour FROM spring
INTERSECT
SELECT colour FROM autumn`,
  },
  guards: [dropGuard(setOperationToJoin, 'nulls-never-meet')],
};
