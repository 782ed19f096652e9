import { aggregates } from './content/aggregates.ts';
import { allAndAny } from './content/allAndAny.ts';
import { andOr } from './content/andOr.ts';
import { arraysAndJson } from './content/arraysAndJson.ts';
import { constraints } from './content/constraints.ts';
import { counting } from './content/counting.ts';
import { decorrelation } from './content/decorrelation.ts';
import { dialects } from './content/dialects.ts';
import { emptyInput } from './content/emptyInput.ts';
import { engines } from './content/engines.ts';
import { equalsNull } from './content/equalsNull.ts';
import { expressions } from './content/expressions.ts';
import { filterPushdown } from './content/filterPushdown.ts';
import { grouping } from './content/grouping.ts';
import { joinKeys } from './content/joinKeys.ts';
import { notEqual } from './content/notEqual.ts';
import { notExists } from './content/notExists.ts';
import { notIn } from './content/notIn.ts';
import { onOrWhere } from './content/onOrWhere.ts';
import { optimizerNotIn } from './content/optimizerNotIn.ts';
import { optimizerRecursion } from './content/optimizerRecursion.ts';
import { outerJoins } from './content/outerJoins.ts';
import { outerToInner } from './content/outerToInner.ts';
import { readingPlans } from './content/readingPlans.ts';
import { recursion } from './content/recursion.ts';
import { rowValues } from './content/rowValues.ts';
import { semiJoins } from './content/semiJoins.ts';
import { sorting } from './content/sorting.ts';
import type { Lesson } from './lesson.ts';

export interface CoursePart {
  readonly title: string;
  readonly lessons: readonly Lesson[];
}

export const PARTS: readonly CoursePart[] = [
  { title: 'Three-valued logic', lessons: [equalsNull, notEqual, andOr, constraints] },
  {
    title: 'Subqueries and joins',
    lessons: [notIn, notExists, allAndAny, joinKeys, outerJoins, onOrWhere],
  },
  { title: 'Groups and order', lessons: [counting, aggregates, emptyInput, grouping, sorting] },
  {
    title: 'Values and dialects',
    lessons: [expressions, rowValues, arraysAndJson, engines, dialects],
  },
  {
    title: 'Plans and the optimizer',
    lessons: [readingPlans, filterPushdown, outerToInner, semiJoins, decorrelation, recursion],
  },
  { title: 'Real optimizer bugs', lessons: [optimizerNotIn, optimizerRecursion] },
];

/** In the order in which they are taught. */
export const COURSE: readonly Lesson[] = PARTS.flatMap(({ lessons }) => lessons);

export function partOf(lesson: Lesson): CoursePart | undefined {
  return PARTS.find(({ lessons }) => lessons.includes(lesson));
}
