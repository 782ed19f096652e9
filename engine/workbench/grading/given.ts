/** What the page shows of an exercise's own queries. */
import type { DialectOption } from '../../dialects/names.ts';
import type { ExerciseOf } from '../links/exerciseSchema.ts';
import type { ShownResult } from './model.ts';
import { answerOn, lecturers, shownResult, Subject } from './subject.ts';

/** What it takes to ask for a prediction, and nothing that gives it away. */
export interface ResultShape {
  readonly names: readonly string[];
  readonly isOrdered: boolean;
}

/** Throws ExerciseFault. */
export function resultShape(
  { setup, query }: Pick<ExerciseOf<'rows'>, 'setup' | 'query'>,
  { dialect }: DialectOption,
): ResultShape {
  const plan = lecturers('The query does not run.', () => new Subject(setup, dialect).plan(query));
  return { names: plan.columns.map(({ name }) => name), isOrdered: plan.orderedBy.length > 0 };
}

/** Both queries on the tables as the student now has them. Throws ExerciseFault or SqlError. */
export function pairResults(
  { setup, left, right }: Pick<ExerciseOf<'data'>, 'setup' | 'left' | 'right'>,
  { dialect }: DialectOption,
): ShownResult[] {
  const subject = new Subject(setup, dialect);
  return Object.entries({ 'Query A': left, 'Query B': right }).map(([name, sql]) => {
    const plan = subject.plan(sql);
    return shownResult(name, plan, answerOn(subject.setup, plan));
  });
}
