import { neverNull } from '../../facts/fact.ts';
import { joinName } from '../../facts/joinName.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import { say } from '../../plan/phrase.ts';
import type { Bug } from '../bug.ts';
import { OWNERS_AND_PETS } from '../tables.ts';

export const nullabilityOuterJoin: Bug = {
  id: 'nullability-outer-join',
  title: 'NOT NULL survives an outer join',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/11371',
  report: '#11371',
  kind: 'nullability-inference',
  evidence: 'stated',
  story:
    'A column kept its NOT NULL flag on the side that an outer join pads. An IS NULL test on it was then folded to FALSE, and the search for rows without a match found none.',
  example: {
    setup: OWNERS_AND_PETS,
    query: `SELECT o.owner_id
FROM owners o
LEFT JOIN pets p ON p.owner_id = o.owner_id
WHERE p.age IS NULL`,
  },
  nullability: {
    padded: (input, join, column) =>
      input.nullable || join.type === 'single'
        ? SOUND_RULES.conservative.padded(input, join, column)
        : neverNull(
            'padded',
            () => say`the bug forgets that ${joinName(join)} pads it with NULL`,
            input,
          ),
  },
};
