import { pushFilterIntoRecursion } from '../../optimize/rules/filter/pushFilterIntoRecursion.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const filterIntoRecursiveCte: Bug = {
  id: 'filter-into-recursive-cte',
  title: 'Filter pushed into a recursive CTE',
  engine: 'Databend',
  url: 'https://github.com/databendlabs/databend/issues/17027',
  report: '#17027',
  kind: 'recursive-cte',
  evidence: 'inferred',
  story:
    'A WHERE on the output of a recursive CTE lost rows, and the title of the fix names filter pushdown through its union. This model pushes the filter into the anchor and the recursive term, where it removes rows that would have led to rows that pass. No NULL is involved.',
  example: {
    setup: `CREATE TABLE folders (id INT NOT NULL, parent_id INT);

INSERT INTO folders VALUES (1, NULL), (2, 1), (3, 2);
`,
    query: `WITH RECURSIVE walk(id, parent_id) AS (
  SELECT id, parent_id FROM folders
  WHERE parent_id IS NULL
  UNION ALL
  SELECT f.id, f.parent_id
  FROM folders f JOIN walk w ON f.parent_id = w.id
)
SELECT id FROM walk
WHERE parent_id IS NOT NULL`,
  },
  guards: [dropGuard(pushFilterIntoRecursion, 'columns-handed-on')],
};
