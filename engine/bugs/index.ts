import type { Bug } from './bug.ts';
import type { BugEntry } from './entry.ts';
import { allToMinMax } from './replicas/allToMinMax.ts';
import { countBug } from './replicas/countBug.ts';
import { countBugOvercorrectedHaving } from './replicas/countBugOvercorrectedHaving.ts';
import { decorrelationJoinsBackWithEquals } from './replicas/decorrelationJoinsBackWithEquals.ts';
import { filterBelowGlobalAggregate } from './replicas/filterBelowGlobalAggregate.ts';
import { filterIntoNullSupplyingSide } from './replicas/filterIntoNullSupplyingSide.ts';
import { filterIntoRecursiveCte } from './replicas/filterIntoRecursiveCte.ts';
import { havingBelowGroupingSets } from './replicas/havingBelowGroupingSets.ts';
import { notInAsPlainAntiJoin } from './replicas/notInAsPlainAntiJoin.ts';
import { notInChecksColumnsNotExpression } from './replicas/notInChecksColumnsNotExpression.ts';
import { nullSafeJoinKeyFiltered } from './replicas/nullSafeJoinKeyFiltered.ts';
import { outerToInnerCoalesce } from './replicas/outerToInnerCoalesce.ts';
import { outerToInnerIsDistinctFrom } from './replicas/outerToInnerIsDistinctFrom.ts';
import { outerToInnerThroughCount } from './replicas/outerToInnerThroughCount.ts';
import { recursiveCteRejectsNullableTerm } from './replicas/recursiveCteRejectsNullableTerm.ts';
import { recursiveCteTrustsAnchor } from './replicas/recursiveCteTrustsAnchor.ts';
import { rowNotInFirstColumnOnly } from './replicas/rowNotInFirstColumnOnly.ts';
import { semiJoinAsLeftJoin } from './replicas/semiJoinAsLeftJoin.ts';
import { semiJoinAsLeftJoinNotNullGuard } from './replicas/semiJoinAsLeftJoinNotNullGuard.ts';
import { semiJoinAsLeftJoinUsageGuard } from './replicas/semiJoinAsLeftJoinUsageGuard.ts';

export const BUGS: readonly Bug[] = [
  semiJoinAsLeftJoin,
  recursiveCteTrustsAnchor,
  semiJoinAsLeftJoinUsageGuard,
  semiJoinAsLeftJoinNotNullGuard,
  recursiveCteRejectsNullableTerm,
  notInAsPlainAntiJoin,
  notInChecksColumnsNotExpression,
  rowNotInFirstColumnOnly,
  countBug,
  countBugOvercorrectedHaving,
  decorrelationJoinsBackWithEquals,
  outerToInnerIsDistinctFrom,
  outerToInnerCoalesce,
  outerToInnerThroughCount,
  filterIntoNullSupplyingSide,
  allToMinMax,
  filterIntoRecursiveCte,
  filterBelowGlobalAggregate,
  havingBelowGroupingSets,
  nullSafeJoinKeyFiltered,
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
