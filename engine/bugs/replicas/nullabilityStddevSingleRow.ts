import { following } from '../../facts/fact.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Bug } from '../bug.ts';
import { PETS } from '../tables.ts';

export const nullabilityStddevSingleRow: Bug = {
  id: 'nullability-stddev-single-row',
  title: 'STDDEV of one row taken for NOT NULL',
  engine: 'CockroachDB',
  url: 'https://github.com/cockroachdb/cockroach/pull/46436',
  report: '#46436',
  kind: 'nullability-inference',
  evidence: 'constructed',
  story:
    'Variance, deviation and correlation were marked NOT NULL when their input was, though they need two values and are NULL for a group of one row. The report is about that flag, and this model shows it through a folded IS NULL test.',
  example: {
    setup: PETS,
    query: `SELECT owner_id
FROM pets
GROUP BY owner_id
HAVING STDDEV_SAMP(age) IS NULL`,
  },
  family: 'aggregate-nullability',
  nullability: {
    aggregate: (args, call, mayBeEmpty) =>
      call.fn.fewestValues === 2 &&
      !mayBeEmpty &&
      !call.filter &&
      args.every((arg) => !arg.nullable)
        ? following('the bug takes one row to be enough, and its argument', call.args[0], args[0])
        : SOUND_RULES.conservative.aggregate(args, call, mayBeEmpty),
  },
};
