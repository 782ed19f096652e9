/** Checks a set as it is written, and makes of it what students will get. */
import { useCallback, useRef } from 'react';
import type { Exercise, ExerciseSet, Homework, Review } from '../../../engine/protocol.ts';
import { keysOf, kindOf } from '../../../engine/workbench/homework/questions.ts';
import { searchQueue } from '../../search/useSearch.ts';
import { isBlank } from '../../store/playground.ts';
import type { SharedSet } from '../../store/savedSets.ts';
import { useRequest } from '../../store/useRequest.ts';
import { KINDS, textIn } from './kinds.ts';

interface Reviewed {
  readonly reviews: readonly (Review | undefined)[];
  /** Absent while an exercise has a fault, or is being checked. */
  readonly shared?: SharedSet;
}

function gapIn(exercise: Exercise): string | undefined {
  const needed = KINDS[kindOf(exercise)].fields.filter(
    ({ key }) => !['hint', 'setup', 'given'].includes(key),
  );
  const gap = needed.find((field) => isBlank(textIn(exercise, field)));
  return gap && `Fill in “${gap.label}”.`;
}

async function sharedForm(set: ExerciseSet, signal: AbortSignal): Promise<SharedSet> {
  if (!set.isHomework) return { kind: 'practice', set };
  const homework = await searchQueue.call<Homework>((api) => api.homeworkOf(set), { signal });
  return { kind: 'homework', set: homework };
}

export function useReviews(set: ExerciseSet): Reviewed {
  // A review may take a search, which a change of wording must not start again.
  const known = useRef(new Map<string, Review>());
  const { value, error, status } = useRequest<Reviewed>(
    useCallback(
      async (signal) => {
        const keys = keysOf(set);
        const reviews: Review[] = [];
        for (const [at, exercise] of set.exercises.entries()) {
          const twin = keys.indexOf(keys[at]);
          const fault =
            gapIn(exercise) ??
            (twin < at ? `It asks just what exercise ${twin + 1} does.` : undefined);
          const substance = JSON.stringify([set.dialect, { ...exercise, task: '', hint: '' }]);
          if (!fault && !known.current.has(substance)) {
            const review = await searchQueue.call<Review>(
              (api) => api.reviewExercise(exercise, { dialect: set.dialect }),
              { signal },
            );
            known.current.set(substance, review);
          }
          reviews.push(fault ? { fault } : known.current.get(substance)!);
        }
        if (reviews.some(({ fault }) => fault)) return { reviews };
        return { reviews, shared: await sharedForm(set, signal) };
      },
      [set],
    ),
  );
  if (error) return { reviews: set.exercises.map(() => ({ fault: error })) };
  return { reviews: value?.reviews ?? [], shared: status === 'done' ? value?.shared : undefined };
}
