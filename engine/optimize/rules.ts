import type { Rule } from './rule.ts';
import { bucketedSemiJoinToLeftJoin } from './rules/bucketedSemiJoinToLeftJoin.ts';
import { dropTrueFilter } from './rules/dropTrueFilter.ts';
import { foldConstants } from './rules/foldConstants.ts';
import { foldNullTest } from './rules/foldNullTest.ts';
import { markToAntiJoin } from './rules/markToAntiJoin.ts';
import { markToNullAwareAntiJoin } from './rules/markToNullAwareAntiJoin.ts';
import { markToSemiJoin } from './rules/markToSemiJoin.ts';
import { pruneColumns } from './rules/pruneColumns.ts';
import { pushFilterThroughJoin } from './rules/pushFilterThroughJoin.ts';
import { pushFilterThroughProject } from './rules/pushFilterThroughProject.ts';
import { subqueryToSemiJoin } from './rules/subqueryToSemiJoin.ts';

/** In order of precedence: after each step, the first rule that can fire does. */
export const RULES: readonly Rule[] = [
  // Expressions first, so that a false "never NULL" shows before a join rewrite can mask it.
  foldConstants,
  foldNullTest,
  dropTrueFilter,

  // Subqueries become joins. The bucketed rule needs the mark, so it comes before the mark goes.
  bucketedSemiJoinToLeftJoin,
  subqueryToSemiJoin,
  markToSemiJoin,
  markToAntiJoin,
  markToNullAwareAntiJoin,

  pushFilterThroughProject,
  pushFilterThroughJoin,

  pruneColumns,
];
