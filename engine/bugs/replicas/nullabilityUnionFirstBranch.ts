import { following } from '../../facts/fact.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Bug } from '../bug.ts';

export const nullabilityUnionFirstBranch: Bug = {
  id: 'nullability-union-first-branch',
  title: 'UNION trusts its first input',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/14352',
  report: '#14352',
  kind: 'nullability-inference',
  evidence: 'stated',
  story:
    'A union took its schema, nullability included, from its first input alone. The NULLs of the other inputs were thereby declared impossible, and IS NOT NULL was folded to TRUE.',
  example: {
    setup: `CREATE TABLE members (
  id INT NOT NULL,
  phone INT NOT NULL
);
CREATE TABLE walk_ins (id INT NOT NULL, phone INT);

INSERT INTO members VALUES (1, 555);
INSERT INTO walk_ins VALUES (2, NULL);
`,
    query: `SELECT phone, phone IS NOT NULL AS reachable
FROM (
  SELECT id, phone FROM members
  UNION ALL
  SELECT id, phone FROM walk_ins
) u`,
  },
  nullability: {
    setOperation: (inputs, node, position) =>
      node.operator === 'union'
        ? following(
            'the bug looks only at the first input of the UNION, where',
            node.inputs[0].columns[position],
            inputs[0],
          )
        : SOUND_RULES.conservative.setOperation(inputs, node, position),
  },
};
