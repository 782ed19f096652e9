/** "Predict the rows": reads the typed cells as values, and holds them against the query's. */
import { SqlError } from '../../base/error.ts';
import { counted } from '../../base/wording.ts';
import type { Answer } from '../../judge/answer.ts';
import { diffAnswers, isSame, type ResultDiff } from '../../judge/diff.ts';
import type { SqlType, Value } from '../../types/type.ts';
import type { ExerciseOf } from '../links/exerciseSchema.ts';
import { EXACTLY_RIGHT, refused, type Grade, type Review } from './model.ts';
import { ExerciseFault, shownResult, type Subject } from './subject.ts';

/** Nobody should have to type more. */
const MOST_ROWS = 20;
const LEAST_ROUNDED_PLACES = 2;
const MOST_ROUNDED_PLACES = 15;

function resultOf(subject: Subject, { query }: ExerciseOf<'rows'>): ReturnType<Subject['given']> {
  const result = subject.given('The query', query);
  const openEnd = subject.openEnd(result.plan);
  if (openEnd) throw new ExerciseFault(`Its rows cannot be predicted: they rest on ${openEnd}.`);
  if (result.answer.rows.length > MOST_ROWS) {
    throw new ExerciseFault(`The query returns over ${MOST_ROWS} rows, too many to type.`);
  }
  return result;
}

export function reviewRows(subject: Subject, exercise: ExerciseOf<'rows'>): Review {
  const { rows } = resultOf(subject, exercise).answer;
  return { remark: `The query returns ${counted(rows.length, 'row')}.` };
}

/** 3.33 stands for the 3.3333333333333333 in its column. */
function unrounded(text: string, type: SqlType, column: readonly Value[]): Value | undefined {
  const places = /^-?\d*\.(\d+)$/.exec(text)?.[1].length ?? 0;
  if (type.category !== 'number' && type.category !== 'mixed') return undefined;
  if (places < LEAST_ROUNDED_PLACES || places > MOST_ROUNDED_PLACES) return undefined;
  const gap = (value: Value): number => Math.abs(Number(type.format(value)) - Number(text));
  const near = column.filter((value) => value !== null && gap(value) <= 0.500001 * 10 ** -places);
  return near.toSorted((a, b) => gap(a) - gap(b)).at(0);
}

/** Keyboards differ in whether é is one character or two. */
function lookalike(text: string, column: readonly Value[]): Value | undefined {
  if (column.includes(text)) return undefined;
  return column.find(
    (value) => typeof value === 'string' && value.normalize() === text.normalize(),
  );
}

/** NULL is typed as a bare word, and any text may be put in single quotes. Throws SqlError. */
function valueOf(typed: string, type: SqlType, column: readonly Value[]): Value {
  const trimmed = typed.trim();
  const text = type.category === 'number' ? trimmed.replace(/(?<=^-?\d+)\.0?$/, '') : trimmed;
  if (text.toUpperCase() === 'NULL') return null;
  const quoted = /^'(.*)'$/s.exec(text)?.[1].replaceAll("''", "'");
  return (
    unrounded(text, type, column) ?? lookalike(quoted ?? text, column) ?? type.parse(quoted ?? text)
  );
}

function predicted(answer: Answer, typed: readonly (readonly string[])[]): Answer {
  const { types } = answer;
  if (typed.some((row) => row.length !== types.length)) {
    throw new SqlError('bind', `Each row needs ${counted(types.length, 'value')}.`);
  }
  const columns = types.map((_, at) => answer.rows.map((row) => row[at]));
  const rows = typed.map((row) => row.map((cell, at) => valueOf(cell, types[at], columns[at])));
  return { ...answer, rows, orderTypes: [] };
}

function summaryOf({ missing, extra, changed }: ResultDiff): string {
  const parts = [
    missing > 0 && `lacks ${counted(missing, 'row')}`,
    extra > 0 && `has ${counted(extra, 'row')} that the query does not return`,
    changed > 0 && `has a wrong value in ${counted(changed, 'row')}`,
  ].filter((part) => part !== false);
  return `The prediction ${parts.join(', and ') || 'has the right rows in a wrong order'}.`;
}

/** Throws SqlError where a cell is no value of its column's type. */
export function gradeRows(
  subject: Subject,
  exercise: ExerciseOf<'rows'>,
  typed: readonly (readonly string[])[],
): Grade {
  const { plan, answer } = resultOf(subject, exercise);
  if (typed.length > 2 * MOST_ROWS) return refused('The prediction has far too many rows.');
  const prediction = predicted(answer, typed);
  const diff = diffAnswers(answer, prediction);
  if (isSame(diff)) return EXACTLY_RIGHT;
  return {
    kind: 'broken',
    message: summaryOf(diff),
    tables: [],
    inserts: '',
    setup: exercise.setup,
    results: [shownResult('It returns', plan, answer), shownResult('Predicted', plan, prediction)],
  };
}
