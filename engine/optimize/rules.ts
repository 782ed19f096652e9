import type { Rule } from './rule.ts';
import { bucketedSemiJoinToLeftJoin } from './rules/bucketedSemiJoinToLeftJoin.ts';
import { decorrelateAggregate } from './rules/decorrelateAggregate.ts';
import { decorrelateByDomain } from './rules/decorrelateByDomain.ts';
import { decorrelateByDomainNullSafe } from './rules/decorrelateByDomainNullSafe.ts';
import { decorrelateCount } from './rules/decorrelateCount.ts';
import { decorrelateCountWithHaving } from './rules/decorrelateCountWithHaving.ts';
import { dropNullAwareness } from './rules/dropNullAwareness.ts';
import { dropTrueFilter } from './rules/dropTrueFilter.ts';
import { eliminateForeignKeyJoin } from './rules/eliminateForeignKeyJoin.ts';
import { eliminateLeftJoin } from './rules/eliminateLeftJoin.ts';
import { filterIntoJoin } from './rules/filterIntoJoin.ts';
import { foldConstants } from './rules/foldConstants.ts';
import { foldNullTest } from './rules/foldNullTest.ts';
import { inferNotNullKeys } from './rules/inferNotNullKeys.ts';
import { leftJoinToAntiJoin } from './rules/leftJoinToAntiJoin.ts';
import { markToAntiJoin } from './rules/markToAntiJoin.ts';
import { markToNullAwareAntiJoin } from './rules/markToNullAwareAntiJoin.ts';
import { markToSemiJoin } from './rules/markToSemiJoin.ts';
import { mergeFilters } from './rules/mergeFilters.ts';
import { outerJoinToInner } from './rules/outerJoinToInner.ts';
import { outerJoinToInnerUnderAggregate } from './rules/outerJoinToInnerUnderAggregate.ts';
import { propagateEmpty } from './rules/propagateEmpty.ts';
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
import { scalarSubqueryToJoin } from './rules/scalarSubqueryToJoin.ts';
import { subqueryToSemiJoin } from './rules/subqueryToSemiJoin.ts';

/** In order of precedence: after each step, the first rule that can fire does. */
export const RULES: readonly Rule[] = [
  // Expressions first, so that a false "never NULL" shows before a join rewrite can mask it.
  foldConstants,
  foldNullTest,
  dropTrueFilter,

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

  pruneColumns,
];
