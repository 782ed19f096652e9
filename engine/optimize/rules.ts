import type { Rule } from './rule.ts';
import { constantOutOfSum } from './rules/aggregate/constantOutOfSum.ts';
import { countToCountStar } from './rules/aggregate/countToCountStar.ts';
import { dropAggregateDistinct } from './rules/aggregate/dropAggregateDistinct.ts';
import { dropDistinct } from './rules/aggregate/dropDistinct.ts';
import { preAggregateJoin } from './rules/aggregate/preAggregateJoin.ts';
import {
  pushAggregateThroughOuterJoin,
  pushCountThroughOuterJoin,
} from './rules/aggregate/pushAggregateThroughOuterJoin.ts';
import { dropTrueFilter } from './rules/filter/dropTrueFilter.ts';
import { filterIntoJoin } from './rules/filter/filterIntoJoin.ts';
import { mergeFilters } from './rules/filter/mergeFilters.ts';
import { propagateEmpty } from './rules/filter/propagateEmpty.ts';
import { pushFilterIntoRecursion } from './rules/filter/pushFilterIntoRecursion.ts';
import { pushFilterThroughAggregate } from './rules/filter/pushFilterThroughAggregate.ts';
import { pushFilterThroughDistinct } from './rules/filter/pushFilterThroughDistinct.ts';
import { pushFilterThroughJoin } from './rules/filter/pushFilterThroughJoin.ts';
import { pushFilterThroughProject } from './rules/filter/pushFilterThroughProject.ts';
import { pushFilterThroughSetOperation } from './rules/filter/pushFilterThroughSetOperation.ts';
import { pushFilterThroughWindow } from './rules/filter/pushFilterThroughWindow.ts';
import { eliminateForeignKeyJoin } from './rules/join/eliminateForeignKeyJoin.ts';
import { eliminateLeftJoin } from './rules/join/eliminateLeftJoin.ts';
import { inferNotNullKeys } from './rules/join/inferNotNullKeys.ts';
import { innerJoinBeforeOuterJoin } from './rules/join/innerJoinBeforeOuterJoin.ts';
import { leftJoinToAntiJoin } from './rules/join/leftJoinToAntiJoin.ts';
import { outerJoinToInner } from './rules/join/outerJoinToInner.ts';
import { outerJoinToInnerUnderAggregate } from './rules/join/outerJoinToInnerUnderAggregate.ts';
import { pushJoinCondition } from './rules/join/pushJoinCondition.ts';
import { nestOuterJoin, unnestOuterJoin } from './rules/join/reassociateOuterJoins.ts';
import { reorderJoins } from './rules/join/reorderJoins.ts';
import {
  pushLimitThroughJoin,
  pushOffsetLimitThroughJoin,
} from './rules/limit/pushLimitThroughJoin.ts';
import {
  pushLimitThroughUnion,
  pushOffsetLimitThroughUnion,
} from './rules/limit/pushLimitThroughUnion.ts';
import { absorbNot } from './rules/scalar/absorbNot.ts';
import { booleanConstants } from './rules/scalar/booleanConstants.ts';
import { caseToCondition } from './rules/scalar/caseToCondition.ts';
import { caseToTruthTest } from './rules/scalar/caseToTruthTest.ts';
import { compareWithTruth } from './rules/scalar/compareWithTruth.ts';
import { contradiction } from './rules/scalar/contradiction.ts';
import { cutCoalesce } from './rules/scalar/cutCoalesce.ts';
import { deadCaseBranches } from './rules/scalar/deadCaseBranches.ts';
import { distinctFromNull } from './rules/scalar/distinctFromNull.ts';
import { dropNullItems } from './rules/scalar/dropNullItems.ts';
import { emptyRange } from './rules/scalar/emptyRange.ts';
import { excludedMiddle } from './rules/scalar/excludedMiddle.ts';
import { factorOr } from './rules/scalar/factorOr.ts';
import { foldConstants } from './rules/scalar/foldConstants.ts';
import { foldNullTest } from './rules/scalar/foldNullTest.ts';
import { intersectInLists } from './rules/scalar/intersectInLists.ts';
import { mergeProjections } from './rules/scalar/mergeProjections.ts';
import { multiplyByZero } from './rules/scalar/multiplyByZero.ts';
import { neutralOperand } from './rules/scalar/neutralOperand.ts';
import { notInWithNull } from './rules/scalar/notInWithNull.ts';
import { nullOperand } from './rules/scalar/nullOperand.ts';
import { nullSafeToPlain } from './rules/scalar/nullSafeToPlain.ts';
import { propagateEquality } from './rules/scalar/propagateEquality.ts';
import { propagateLiteral } from './rules/scalar/propagateLiteral.ts';
import { pruneColumns } from './rules/scalar/pruneColumns.ts';
import { repeatedOperand } from './rules/scalar/repeatedOperand.ts';
import { selfComparison } from './rules/scalar/selfComparison.ts';
import { selfEqualityToNullTest } from './rules/scalar/selfEqualityToNullTest.ts';
import { tidyCoalesce } from './rules/scalar/tidyCoalesce.ts';
import { tidyInList } from './rules/scalar/tidyInList.ts';
import { exceptToFilter } from './rules/set/exceptToFilter.ts';
import { exceptToNegatedFilter } from './rules/set/exceptToNegatedFilter.ts';
import { setOperationToJoin } from './rules/set/setOperationToJoin.ts';
import { setOperationToNullSafeJoin } from './rules/set/setOperationToNullSafeJoin.ts';
import { bucketedSemiJoinToLeftJoin } from './rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import { decorrelateAggregate } from './rules/subquery/decorrelateAggregate.ts';
import { decorrelateByDomain } from './rules/subquery/decorrelateByDomain.ts';
import { decorrelateByDomainNullSafe } from './rules/subquery/decorrelateByDomainNullSafe.ts';
import { decorrelateCount } from './rules/subquery/decorrelateCount.ts';
import { decorrelateCountWithHaving } from './rules/subquery/decorrelateCountWithHaving.ts';
import { dropNullAwareness } from './rules/subquery/dropNullAwareness.ts';
import { markToAntiJoin } from './rules/subquery/markToAntiJoin.ts';
import { markToNullAwareAntiJoin } from './rules/subquery/markToNullAwareAntiJoin.ts';
import { markToSemiJoin } from './rules/subquery/markToSemiJoin.ts';
import { pullCorrelatedFilter } from './rules/subquery/pullCorrelatedFilter.ts';
import { pullLateralProject } from './rules/subquery/pullLateralProject.ts';
import { quantifiedToCountedMinMax } from './rules/subquery/quantifiedToCountedMinMax.ts';
import { quantifiedToMinMax } from './rules/subquery/quantifiedToMinMax.ts';
import { scalarSubqueryToJoin } from './rules/subquery/scalarSubqueryToJoin.ts';
import { subqueryToSemiJoin } from './rules/subquery/subqueryToSemiJoin.ts';
import {
  topOneWindowToAggregate,
  topOneWindowToNullSafeAggregate,
} from './rules/window/topOneWindowToAggregate.ts';

/** In order of precedence: after each step, the first rule that can fire does. */
export const RULES: readonly Rule[] = [
  // Expressions first, so that a false "never NULL" shows before a join rewrite can mask it.
  foldConstants,
  foldNullTest,
  booleanConstants,
  deadCaseBranches,
  tidyCoalesce,
  cutCoalesce,
  selfComparison,
  selfEqualityToNullTest,
  excludedMiddle,
  contradiction,
  emptyRange,
  nullOperand,
  repeatedOperand,
  absorbNot,
  compareWithTruth,
  distinctFromNull,
  nullSafeToPlain,
  notInWithNull,
  dropNullItems,
  intersectInLists,
  tidyInList,
  caseToCondition,
  caseToTruthTest,
  multiplyByZero,
  neutralOperand,
  propagateEquality,
  factorOr,
  dropTrueFilter,

  // While the two sides of an EXCEPT still look alike.
  exceptToNegatedFilter,
  exceptToFilter,
  setOperationToJoin,
  setOperationToNullSafeJoin,

  // Subqueries become joins. The bucketed rule needs the mark, so it comes before the mark goes.
  propagateEmpty,
  bucketedSemiJoinToLeftJoin,
  quantifiedToMinMax,
  quantifiedToCountedMinMax,
  subqueryToSemiJoin,
  scalarSubqueryToJoin,
  markToSemiJoin,
  markToAntiJoin,
  markToNullAwareAntiJoin,
  dropNullAwareness,

  // Lateral joins become plain ones. Of two rules for one shape, the simpler goes first.
  pullLateralProject,
  pullCorrelatedFilter,
  decorrelateAggregate,
  decorrelateCount,
  decorrelateCountWithHaving,

  outerJoinToInner,
  outerJoinToInnerUnderAggregate,
  leftJoinToAntiJoin,

  mergeFilters,
  pushFilterThroughProject,
  filterIntoJoin,
  reorderJoins,
  pushFilterThroughJoin,
  pushJoinCondition,
  pushFilterThroughAggregate,
  pushFilterThroughWindow,
  pushFilterThroughDistinct,
  pushFilterThroughSetOperation,
  pushFilterIntoRecursion,

  // These gain from filters that have found their place.
  decorrelateByDomain,
  decorrelateByDomainNullSafe,
  eliminateLeftJoin,
  eliminateForeignKeyJoin,
  inferNotNullKeys,

  // These would only blur the shapes that the rules above look for.
  propagateLiteral,
  dropDistinct,
  countToCountStar,
  dropAggregateDistinct,
  constantOutOfSum,

  mergeProjections,
  pruneColumns,

  // These move whole operators, once it is settled which joins are outer and which columns are read.
  innerJoinBeforeOuterJoin,
  nestOuterJoin,
  unnestOuterJoin,
  topOneWindowToAggregate,
  topOneWindowToNullSafeAggregate,
  pushAggregateThroughOuterJoin,
  pushCountThroughOuterJoin,
  preAggregateJoin,
  pushLimitThroughJoin,
  pushOffsetLimitThroughJoin,
  pushLimitThroughUnion,
  pushOffsetLimitThroughUnion,
];
