import type { Rule } from './rule.ts';
import { absorbNot } from './rules/absorbNot.ts';
import { booleanConstants } from './rules/booleanConstants.ts';
import { bucketedSemiJoinToLeftJoin } from './rules/bucketedSemiJoinToLeftJoin.ts';
import { caseToCondition } from './rules/caseToCondition.ts';
import { caseToTruthTest } from './rules/caseToTruthTest.ts';
import { compareWithTruth } from './rules/compareWithTruth.ts';
import { constantOutOfSum } from './rules/constantOutOfSum.ts';
import { contradiction } from './rules/contradiction.ts';
import { countToCountStar } from './rules/countToCountStar.ts';
import { cutCoalesce } from './rules/cutCoalesce.ts';
import { deadCaseBranches } from './rules/deadCaseBranches.ts';
import { decorrelateAggregate } from './rules/decorrelateAggregate.ts';
import { decorrelateByDomain } from './rules/decorrelateByDomain.ts';
import { decorrelateByDomainNullSafe } from './rules/decorrelateByDomainNullSafe.ts';
import { decorrelateCount } from './rules/decorrelateCount.ts';
import { decorrelateCountWithHaving } from './rules/decorrelateCountWithHaving.ts';
import { distinctFromNull } from './rules/distinctFromNull.ts';
import { dropAggregateDistinct } from './rules/dropAggregateDistinct.ts';
import { dropDistinct } from './rules/dropDistinct.ts';
import { dropNullAwareness } from './rules/dropNullAwareness.ts';
import { dropNullItems } from './rules/dropNullItems.ts';
import { dropTrueFilter } from './rules/dropTrueFilter.ts';
import { eliminateForeignKeyJoin } from './rules/eliminateForeignKeyJoin.ts';
import { eliminateLeftJoin } from './rules/eliminateLeftJoin.ts';
import { emptyRange } from './rules/emptyRange.ts';
import { exceptToFilter } from './rules/exceptToFilter.ts';
import { exceptToNegatedFilter } from './rules/exceptToNegatedFilter.ts';
import { excludedMiddle } from './rules/excludedMiddle.ts';
import { factorOr } from './rules/factorOr.ts';
import { filterIntoJoin } from './rules/filterIntoJoin.ts';
import { foldConstants } from './rules/foldConstants.ts';
import { foldNullTest } from './rules/foldNullTest.ts';
import { inferNotNullKeys } from './rules/inferNotNullKeys.ts';
import { intersectInLists } from './rules/intersectInLists.ts';
import { leftJoinToAntiJoin } from './rules/leftJoinToAntiJoin.ts';
import { markToAntiJoin } from './rules/markToAntiJoin.ts';
import { markToNullAwareAntiJoin } from './rules/markToNullAwareAntiJoin.ts';
import { markToSemiJoin } from './rules/markToSemiJoin.ts';
import { mergeFilters } from './rules/mergeFilters.ts';
import { mergeProjections } from './rules/mergeProjections.ts';
import { multiplyByZero } from './rules/multiplyByZero.ts';
import { neutralOperand } from './rules/neutralOperand.ts';
import { notInWithNull } from './rules/notInWithNull.ts';
import { nullOperand } from './rules/nullOperand.ts';
import { nullSafeToPlain } from './rules/nullSafeToPlain.ts';
import { outerJoinToInner } from './rules/outerJoinToInner.ts';
import { outerJoinToInnerUnderAggregate } from './rules/outerJoinToInnerUnderAggregate.ts';
import { propagateEmpty } from './rules/propagateEmpty.ts';
import { propagateEquality } from './rules/propagateEquality.ts';
import { propagateLiteral } from './rules/propagateLiteral.ts';
import { pruneColumns } from './rules/pruneColumns.ts';
import { pullCorrelatedFilter } from './rules/pullCorrelatedFilter.ts';
import { pullLateralProject } from './rules/pullLateralProject.ts';
import { pushFilterIntoRecursion } from './rules/pushFilterIntoRecursion.ts';
import { pushFilterThroughAggregate } from './rules/pushFilterThroughAggregate.ts';
import { pushFilterThroughDistinct } from './rules/pushFilterThroughDistinct.ts';
import { pushFilterThroughJoin } from './rules/pushFilterThroughJoin.ts';
import { pushFilterThroughProject } from './rules/pushFilterThroughProject.ts';
import { pushFilterThroughSetOperation } from './rules/pushFilterThroughSetOperation.ts';
import { pushFilterThroughWindow } from './rules/pushFilterThroughWindow.ts';
import { pushJoinCondition } from './rules/pushJoinCondition.ts';
import { quantifiedToCountedMinMax } from './rules/quantifiedToCountedMinMax.ts';
import { quantifiedToMinMax } from './rules/quantifiedToMinMax.ts';
import { reorderJoins } from './rules/reorderJoins.ts';
import { repeatedOperand } from './rules/repeatedOperand.ts';
import { scalarSubqueryToJoin } from './rules/scalarSubqueryToJoin.ts';
import { selfComparison } from './rules/selfComparison.ts';
import { selfEqualityToNullTest } from './rules/selfEqualityToNullTest.ts';
import { setOperationToJoin } from './rules/setOperationToJoin.ts';
import { setOperationToNullSafeJoin } from './rules/setOperationToNullSafeJoin.ts';
import { subqueryToSemiJoin } from './rules/subqueryToSemiJoin.ts';
import { tidyCoalesce } from './rules/tidyCoalesce.ts';
import { tidyInList } from './rules/tidyInList.ts';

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
];
