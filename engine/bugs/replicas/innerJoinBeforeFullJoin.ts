import { innerJoinBeforeOuterJoin } from '../../optimize/rules/join/innerJoinBeforeOuterJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const innerJoinBeforeFullJoin: Bug = {
  id: 'inner-join-before-full-join',
  title: 'Inner join moved before a full join',
  engine: 'Turso',
  url: 'https://github.com/tursodatabase/turso/pull/7242',
  report: '#7242',
  kind: 'join-reordering',
  evidence: 'stated',
  story:
    'The planner let an inner join run before the full join that it was written after. The full join then padded rows that the inner join should have dropped, which gave an extra row with NULL for both other tables.',
  example: {
    setup: `CREATE TABLE invoices (ref INT);
CREATE TABLE payments (ref INT);
CREATE TABLE audits (ref INT);

INSERT INTO invoices VALUES (1), (2);
INSERT INTO payments VALUES (1), (3);
INSERT INTO audits VALUES (1), (2);
`,
    query: `SELECT i.ref AS invoice, p.ref AS payment, a.ref AS audit
FROM invoices i
FULL JOIN payments p ON p.ref = i.ref
JOIN audits a ON a.ref = i.ref`,
  },
  guards: [dropGuard(innerJoinBeforeOuterJoin, 'side-not-padded')],
};
