import { following } from '../../facts/fact.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import { isAggregate } from '../../functions/windows.ts';
import type { Bug } from '../bug.ts';

export const nullabilityWindowEmptyFrame: Bug = {
  id: 'nullability-window-empty-frame',
  title: 'An empty window frame taken for NOT NULL',
  engine: 'TiDB',
  url: 'https://github.com/pingcap/tidb/issues/45964',
  report: '#45964',
  kind: 'nullability-inference',
  evidence: 'constructed',
  story:
    "A window function that picks a value from its frame was typed NOT NULL when its column was, though the frame can be empty. The report is about the result column's flag, and this model shows it through a folded IS NULL test.",
  example: {
    setup: `CREATE TABLE stops (seq INT NOT NULL, km INT NOT NULL);

INSERT INTO stops VALUES (1, 0), (2, 12), (3, 30);
`,
    query: `SELECT seq
FROM (
  SELECT seq, FIRST_VALUE(km) OVER (
    ORDER BY seq
    ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING
  ) AS next_km
  FROM stops
) w
WHERE next_km IS NULL`,
  },
  nullability: {
    framed: (args, call) =>
      !isAggregate(call.fn)
        ? following(
            'the bug forgets that a frame can be empty, and its argument',
            call.args[0],
            args[0],
          )
        : SOUND_RULES.conservative.framed(args, call),
  },
};
