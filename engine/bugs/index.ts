import type { Bug } from './bug.ts';
import type { BugEntry } from './entry.ts';
import { allToMinMax } from './replicas/allToMinMax.ts';
import { caseTrueFalseToCondition } from './replicas/caseTrueFalseToCondition.ts';
import { constantAggregateBelowOuterJoin } from './replicas/constantAggregateBelowOuterJoin.ts';
import { constantPropagatedPastOuterJoin } from './replicas/constantPropagatedPastOuterJoin.ts';
import { constantPropagationUnderNot } from './replicas/constantPropagationUnderNot.ts';
import { contradictionToFalse } from './replicas/contradictionToFalse.ts';
import { countBelowKeylessOuterJoin } from './replicas/countBelowKeylessOuterJoin.ts';
import { countBug } from './replicas/countBug.ts';
import { countBugOvercorrectedHaving } from './replicas/countBugOvercorrectedHaving.ts';
import { countColumnToCountStar } from './replicas/countColumnToCountStar.ts';
import { countStarBelowOuterJoin } from './replicas/countStarBelowOuterJoin.ts';
import { decorrelationJoinsBackWithEquals } from './replicas/decorrelationJoinsBackWithEquals.ts';
import { disjointInLists } from './replicas/disjointInLists.ts';
import { distinctOnNullableUnique } from './replicas/distinctOnNullableUnique.ts';
import { exceptToNegatedFilter } from './replicas/exceptToNegatedFilter.ts';
import { excludedMiddle } from './replicas/excludedMiddle.ts';
import { filterBelowGlobalAggregate } from './replicas/filterBelowGlobalAggregate.ts';
import { filterIntoNullSupplyingSide } from './replicas/filterIntoNullSupplyingSide.ts';
import { filterIntoRecursiveCte } from './replicas/filterIntoRecursiveCte.ts';
import { groupingBelowOuterJoinRepeats } from './replicas/groupingBelowOuterJoinRepeats.ts';
import { havingBelowGroupingSets } from './replicas/havingBelowGroupingSets.ts';
import { inListDropsNullItem } from './replicas/inListDropsNullItem.ts';
import { innerConditionIntoLeftJoin } from './replicas/innerConditionIntoLeftJoin.ts';
import { innerJoinBeforeFullJoin } from './replicas/innerJoinBeforeFullJoin.ts';
import { innerJoinNestedInLeftJoin } from './replicas/innerJoinNestedInLeftJoin.ts';
import { intersectWithPlainEquality } from './replicas/intersectWithPlainEquality.ts';
import { limitBelowAntiJoin } from './replicas/limitBelowAntiJoin.ts';
import { limitBelowFullJoin } from './replicas/limitBelowFullJoin.ts';
import { markJoinTwoValued } from './replicas/markJoinTwoValued.ts';
import { multiplyByZero } from './replicas/multiplyByZero.ts';
import { nestedInnerJoinFlattened } from './replicas/nestedInnerJoinFlattened.ts';
import { notInAsPlainAntiJoin } from './replicas/notInAsPlainAntiJoin.ts';
import { notInChecksColumnsNotExpression } from './replicas/notInChecksColumnsNotExpression.ts';
import { nullabilityAggregateEmptyInput } from './replicas/nullabilityAggregateEmptyInput.ts';
import { nullabilityOuterJoin } from './replicas/nullabilityOuterJoin.ts';
import { nullabilityRecursiveNullReadAsZero } from './replicas/nullabilityRecursiveNullReadAsZero.ts';
import { nullabilityRollup } from './replicas/nullabilityRollup.ts';
import { nullabilityScalarSubquery } from './replicas/nullabilityScalarSubquery.ts';
import { nullabilityStddevSingleRow } from './replicas/nullabilityStddevSingleRow.ts';
import { nullabilityUnionFirstBranch } from './replicas/nullabilityUnionFirstBranch.ts';
import { nullabilityWindowEmptyFrame } from './replicas/nullabilityWindowEmptyFrame.ts';
import { nullProbeEmptyBuild } from './replicas/nullProbeEmptyBuild.ts';
import { nullSafeJoinKeyFiltered } from './replicas/nullSafeJoinKeyFiltered.ts';
import { offsetBelowOuterJoin } from './replicas/offsetBelowOuterJoin.ts';
import { offsetBelowUnion } from './replicas/offsetBelowUnion.ts';
import { outerToInnerCoalesce } from './replicas/outerToInnerCoalesce.ts';
import { outerToInnerIsDistinctFrom } from './replicas/outerToInnerIsDistinctFrom.ts';
import { outerToInnerThroughCount } from './replicas/outerToInnerThroughCount.ts';
import { pushedCountStaysNull } from './replicas/pushedCountStaysNull.ts';
import { recursiveCteRejectsNullableTerm } from './replicas/recursiveCteRejectsNullableTerm.ts';
import { recursiveCteTrustsAnchor } from './replicas/recursiveCteTrustsAnchor.ts';
import { rowNotInFirstColumnOnly } from './replicas/rowNotInFirstColumnOnly.ts';
import { rowNotInGlobalNullFlag } from './replicas/rowNotInGlobalNullFlag.ts';
import { selfEqualityToTrue } from './replicas/selfEqualityToTrue.ts';
import { semiJoinAsLeftJoin } from './replicas/semiJoinAsLeftJoin.ts';
import { semiJoinAsLeftJoinNotNullGuard } from './replicas/semiJoinAsLeftJoinNotNullGuard.ts';
import { semiJoinAsLeftJoinUsageGuard } from './replicas/semiJoinAsLeftJoinUsageGuard.ts';
import { sumPlusConstant } from './replicas/sumPlusConstant.ts';
import { topOneDropsTies } from './replicas/topOneDropsTies.ts';
import { topOneOfNoRows } from './replicas/topOneOfNoRows.ts';

/** In the gallery's order. A first visit opens the first. */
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
  nullProbeEmptyBuild,
  markJoinTwoValued,
  rowNotInGlobalNullFlag,
  constantPropagatedPastOuterJoin,
  selfEqualityToTrue,
  excludedMiddle,
  contradictionToFalse,
  multiplyByZero,
  constantPropagationUnderNot,
  disjointInLists,
  inListDropsNullItem,
  caseTrueFalseToCondition,
  intersectWithPlainEquality,
  exceptToNegatedFilter,
  sumPlusConstant,
  distinctOnNullableUnique,
  countStarBelowOuterJoin,
  constantAggregateBelowOuterJoin,
  pushedCountStaysNull,
  groupingBelowOuterJoinRepeats,
  countBelowKeylessOuterJoin,
  nestedInnerJoinFlattened,
  innerJoinNestedInLeftJoin,
  innerJoinBeforeFullJoin,
  innerConditionIntoLeftJoin,
  limitBelowFullJoin,
  limitBelowAntiJoin,
  offsetBelowOuterJoin,
  offsetBelowUnion,
  topOneOfNoRows,
  topOneDropsTies,
  nullabilityOuterJoin,
  nullabilityUnionFirstBranch,
  nullabilityRollup,
  nullabilityScalarSubquery,
  nullabilityAggregateEmptyInput,
  nullabilityStddevSingleRow,
  nullabilityWindowEmptyFrame,
  nullabilityRecursiveNullReadAsZero,
  countColumnToCountStar,
];

function entryOf(bug: Bug): BugEntry {
  const { guards = [], nullability, operator, onBrokenClaim: _remark, ...description } = bug;
  return {
    ...description,
    changedGuards: guards.map(({ key, replacement }) => ({
      key,
      change: replacement ? 'swapped' : 'dropped',
    })),
    operatorRule: operator?.id,
    overridesRecursion: nullability?.workTable !== undefined,
  };
}

export const gallery: readonly BugEntry[] = BUGS.map(entryOf);
