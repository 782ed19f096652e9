import type { Bug } from '../bug.ts';
import { keyCountOf, markOperator } from '../markOperator.ts';

export const nullProbeEmptyBuild: Bug = {
  id: 'null-probe-empty-build',
  title: 'NULL probe against an empty set',
  engine: 'Presto',
  url: 'https://github.com/prestodb/presto/issues/6622',
  report: '#6622',
  kind: 'mark-join',
  evidence: 'stated',
  story:
    'The semi join operator answered NULL for every NULL probe key, without looking at the other side. But nothing is a member of an empty set, so there the answer is FALSE even for NULL.',
  example: {
    setup: `CREATE TABLE guests (id INT NOT NULL, badge INT);
CREATE TABLE banned (badge INT);

INSERT INTO guests VALUES (1, 10), (2, NULL);
`,
    query: `SELECT id, badge IN (
  SELECT badge FROM banned
) AS hit
FROM guests`,
  },
  operator: markOperator({
    id: 'mark-null-probes-null',
    title: 'NULL probe → NULL mark',
    label: 'NULL for every NULL probe',
    fault: 'marks every NULL probe key NULL, even when the build side is empty',
    takes: (join) => keyCountOf(join) === 1,
    mark: ({ mark, probeHasNull }) => (probeHasNull ? null : mark),
  }),
};
