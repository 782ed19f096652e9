import type { Bug } from './bug.ts';
import type { BugEntry } from './entry.ts';
import { recursiveCteRejectsNullableTerm } from './replicas/recursiveCteRejectsNullableTerm.ts';
import { recursiveCteTrustsAnchor } from './replicas/recursiveCteTrustsAnchor.ts';
import { semiJoinAsLeftJoin } from './replicas/semiJoinAsLeftJoin.ts';
import { semiJoinAsLeftJoinNotNullGuard } from './replicas/semiJoinAsLeftJoinNotNullGuard.ts';
import { semiJoinAsLeftJoinUsageGuard } from './replicas/semiJoinAsLeftJoinUsageGuard.ts';

export const BUGS: readonly Bug[] = [
  semiJoinAsLeftJoin,
  recursiveCteTrustsAnchor,
  semiJoinAsLeftJoinUsageGuard,
  semiJoinAsLeftJoinNotNullGuard,
  recursiveCteRejectsNullableTerm,
];

export const gallery: readonly BugEntry[] = BUGS.map(
  ({
    guards: _guards,
    nullability: _nullability,
    operator: _operator,
    onBrokenClaim: _remark,
    ...entry
  }) => entry,
);
