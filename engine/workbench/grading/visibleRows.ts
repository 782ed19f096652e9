/** Lets a student see whether their rows match on the visible data, without the reference answer. */
import * as v from 'valibot';
import { orSqlError, SqlError } from '../../base/error.ts';
import { withinStack } from '../../database/prepare.ts';
import type { DialectOption } from '../../dialects/names.ts';
import type { Answer } from '../../judge/answer.ts';
import { tieBounds } from '../../judge/diff.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { filledLines, hashOf } from '../homework/questions.ts';
import {
  homeworkSchema,
  type ExerciseSet,
  type Expected,
  type Homework,
  type QueryExercise,
  type PosedExercise,
} from '../links/exerciseSchema.ts';
import { columnMismatch, familiesOf } from './columns.ts';
import { unmetDemand } from './constructs.ts';
import type { Preview } from './model.ts';
import { asksForOrder, NO_ORDER_BY, referenceOf } from './query.ts';
import { answerOn, Subject } from './subject.ts';

type HomeworkQuery = Extract<PosedExercise, { expected: Expected }>;

/** The judge forgives rounding beyond about this many. */
const SIGNIFICANT_DIGITS = 9;

/** One text for the values that the judge takes as equal, whichever type of their family they have. */
function canonical(value: Value, type: SqlType): string | null {
  if (value === null) return null;
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (type.category === 'number' || (typeof value === 'number' && type.category === 'mixed')) {
    const text = type.format(value);
    const whole = /^(-?\d+)(?:\.0*)?$/.exec(text)?.[1];
    return whole ? `${BigInt(whole)}` : `${Number(Number(text).toPrecision(SIGNIFICANT_DIGITS))}`;
  }
  if (type.category === 'moment') return type.format(value).replace(/( 00:00:00)?(\+00)?$/, '');
  return `${type.hashKey?.(value) ?? type.format(value)}`;
}

/** Rows are in any order within each run, and `ends` says where the runs end. */
function hashOfRuns({ rows, types }: Answer, ends: readonly number[] = [rows.length]): string {
  const lines = rows.map((row) => JSON.stringify(types.map((type, i) => canonical(row[i], type))));
  return hashOf(ends.map((end, run) => lines.slice(ends[run - 1] ?? 0, end).sort()));
}

function expectedOf(exercise: QueryExercise, { dialect }: DialectOption): Expected {
  const subject = new Subject(exercise.setup, dialect);
  const { plan, answer } = referenceOf(subject, exercise);
  const columns = familiesOf(plan, dialect);
  if (subject.openEnd(plan)) return { columns };
  const rows = hashOfRuns(answer);
  if (plan.orderedBy.length === 0) return { columns, rows };
  const ties = tieBounds(answer).slice(1);
  const order = { ties, hash: hashOfRuns(answer, ties) };
  return { columns, rows, order, needsOrderBy: asksForOrder(plan) };
}

/** The set as students get it. Throws ExerciseFault. */
export function homeworkOf(set: ExerciseSet): Homework {
  const exercises = set.exercises.map((exercise) => {
    if (exercise.kind === undefined) return { ...exercise, expected: expectedOf(exercise, set) };
    // People tend to write the right ones first.
    if (exercise.kind === 'guards') {
      return { ...exercise, choices: filledLines(exercise.choices).sort() };
    }
    return exercise;
  });
  // The schema keeps only the fields that it lists, and it does not list the answer.
  return v.parse(homeworkSchema, { ...set, exercises });
}

const differs = (message: string): Preview => ({ verdict: 'differs', message });

function compare(subject: Subject, question: HomeworkQuery, query: string): Preview {
  const { columns, rows, order, needsOrderBy } = question.expected;
  const plan = subject.plan(query);
  const objection =
    unmetDemand(question, subject, query, plan) ??
    columnMismatch(columns, familiesOf(plan, subject.dialect));
  if (objection) return differs(objection);
  const answer = answerOn(subject.setup, plan);
  if (answer.error) throw answer.error;
  if (rows === undefined) {
    const message =
      'The columns fit. The rows cannot be checked here, as more than one result is right.';
    return { verdict: 'unknown', message };
  }
  if (hashOfRuns(answer) !== rows) return differs('The rows do not match on the task’s data.');
  const isSorted = plan.orderedBy.length > 0;
  if (needsOrderBy && !isSorted) return differs(NO_ORDER_BY);
  if (order && isSorted && hashOfRuns(answer, order.ties) !== order.hash) {
    return differs('The rows are right, but in a wrong order.');
  }
  return { verdict: 'matches', message: 'The rows match on the task’s data.' };
}

export function previewQuery(
  question: HomeworkQuery,
  query: string,
  { dialect }: DialectOption = {},
): Preview {
  const subject = new Subject(question.setup, dialect);
  const preview = orSqlError(() => withinStack(() => compare(subject, question, query)));
  if (!(preview instanceof SqlError)) return preview;
  return {
    verdict: preview.kind === 'unsupported' ? 'unknown' : 'differs',
    message: preview.message,
  };
}
