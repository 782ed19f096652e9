/** The one grader: of lessons and of homework, in the page and in the command. */
import { SqlError } from '../../base/error.ts';
import { withinStack } from '../../database/prepare.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { answerTo } from '../homework/questions.ts';
import type { Attempt, Exercise } from '../links/exerciseSchema.ts';
import { gradeData, reviewData } from './data.ts';
import { gradeGuards, reviewGuards } from './guards.ts';
import type { Means } from './hunt.ts';
import { refused, type Grade, type Review } from './model.ts';
import { gradeNullable, reviewNullable } from './nullable.ts';
import { gradeQuery, reviewQuery } from './query.ts';
import { gradeRows, reviewRows } from './rows.ts';
import { ExerciseFault, Subject } from './subject.ts';

export type GradeOptions = DialectOption & Means;

function reviewKind(exercise: Exercise, { dialect }: DialectOption): Review {
  if (exercise.kind === 'guards') return reviewGuards(exercise, { dialect });
  const subject = new Subject(exercise.setup, dialect);
  switch (exercise.kind) {
    case undefined:
      return reviewQuery(subject, exercise);
    case 'data':
      return reviewData(subject, exercise);
    case 'rows':
      return reviewRows(subject, exercise);
    case 'nullable':
      return reviewNullable(subject, exercise);
  }
}

/** Whether an exercise can be set, and what its answer is like. */
export function reviewExercise(exercise: Exercise, options: DialectOption = {}): Review {
  try {
    return withinStack(() => reviewKind(exercise, options));
  } catch (error) {
    if (error instanceof ExerciseFault || error instanceof SqlError) {
      return { fault: error.message };
    }
    throw error;
  }
}

function gradeKind(exercise: Exercise, attempt: Attempt, options: GradeOptions): Grade {
  const { query = '', setup = '', rows = [], nullable = [], guards = [] } = attempt;
  if (exercise.kind === 'guards') return gradeGuards(exercise, guards, options);
  const subject = new Subject(exercise.setup, options.dialect);
  switch (exercise.kind) {
    case undefined:
      return gradeQuery(subject, exercise, query, options);
    case 'data':
      return gradeData(subject, exercise, setup);
    case 'rows':
      return gradeRows(subject, exercise, rows);
    case 'nullable':
      return gradeNullable(subject, exercise, nullable);
  }
}

/** Never throws for a bad exercise or a bad attempt. */
export function gradeAttempt(
  exercise: Exercise,
  attempt: Attempt,
  options: GradeOptions = {},
): Grade {
  if (!answerTo(exercise, attempt)) return refused('There is no answer.');
  try {
    return withinStack(() => gradeKind(exercise, attempt, options));
  } catch (error) {
    if (error instanceof ExerciseFault) {
      return { kind: 'unmarked', message: `This exercise has a fault. ${error.message}` };
    }
    if (!(error instanceof SqlError)) throw error;
    // What only we cannot run may well be right.
    return { kind: error.kind === 'unsupported' ? 'unmarked' : 'refused', message: error.message };
  }
}
