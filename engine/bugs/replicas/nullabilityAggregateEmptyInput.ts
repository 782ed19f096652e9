import { following } from '../../facts/fact.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Bug } from '../bug.ts';
import { PETS } from '../tables.ts';

const PICKING = ['min', 'max', 'any_value'];

export const nullabilityAggregateEmptyInput: Bug = {
  id: 'nullability-aggregate-empty-input',
  title: 'MAX of no rows taken for NOT NULL',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/881',
  report: '#881',
  kind: 'nullability-inference',
  evidence: 'constructed',
  story:
    'MAX, MIN and FIRST were not always marked nullable, though they are NULL over no rows. The report gives only the corrected flag. This model assumes that the old one followed the argument, and lets a sound rule fold an IS NULL test on it.',
  example: {
    setup: PETS,
    query: `SELECT MAX(age) IS NULL AS none_found
FROM pets
WHERE owner_id = 3`,
  },
  family: 'aggregate-nullability',
  nullability: {
    aggregate: (args, call, mayBeEmpty) =>
      PICKING.includes(call.fn.name) && (mayBeEmpty || call.filter)
        ? following(
            'the bug forgets that there may be no rows, and its argument',
            call.args[0],
            args[0],
          )
        : SOUND_RULES.conservative.aggregate(args, call, mayBeEmpty),
  },
};
