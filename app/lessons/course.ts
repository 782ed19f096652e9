import { aggregates } from './content/aggregates.ts';
import { allAndAny } from './content/allAndAny.ts';
import { andOr } from './content/andOr.ts';
import { constraints } from './content/constraints.ts';
import { counting } from './content/counting.ts';
import { emptyInput } from './content/emptyInput.ts';
import { engines } from './content/engines.ts';
import { equalsNull } from './content/equalsNull.ts';
import { expressions } from './content/expressions.ts';
import { grouping } from './content/grouping.ts';
import { joinKeys } from './content/joinKeys.ts';
import { notEqual } from './content/notEqual.ts';
import { notExists } from './content/notExists.ts';
import { notIn } from './content/notIn.ts';
import { onOrWhere } from './content/onOrWhere.ts';
import { optimizerNotIn } from './content/optimizerNotIn.ts';
import { optimizerRecursion } from './content/optimizerRecursion.ts';
import { outerJoins } from './content/outerJoins.ts';
import { rowValues } from './content/rowValues.ts';
import { sorting } from './content/sorting.ts';
import type { Lesson } from './lesson.ts';

/** In the order in which they are taught. */
export const COURSE: readonly Lesson[] = [
  equalsNull,
  notEqual,
  andOr,
  constraints,
  notIn,
  notExists,
  allAndAny,
  joinKeys,
  outerJoins,
  onOrWhere,
  counting,
  aggregates,
  emptyInput,
  grouping,
  sorting,
  expressions,
  rowValues,
  engines,
  optimizerNotIn,
  optimizerRecursion,
];
