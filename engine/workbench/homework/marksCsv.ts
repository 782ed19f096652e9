/** The table of marks, for a spreadsheet. */
import Papa from 'papaparse';
import { shortened } from '../../base/wording.ts';
import type { ExerciseSet } from '../links/exerciseSchema.ts';
import { countOf, type Mark, type MarkedRow } from './marking.ts';
import { answerText, reasonFor } from './wording.ts';

/** What a spreadsheet would run, also behind blanks or in its full-width form. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Excel takes 32,767 characters a cell. */
const LONGEST_CELL = 30_000;

type Field = string | number;

function scoreOf(mark: Mark | undefined): Field {
  if (!mark || mark.grade.kind === 'unmarked') return '';
  return mark.grade.kind === 'passed' ? 1 : 0;
}

function detailsOf(mark: Mark | undefined): Field[] {
  if (!mark) return ['', '', ''];
  const { answer, grade } = mark;
  const hasData = grade.kind === 'broken' && grade.tables.length > 0;
  const data = hasData ? grade.inserts || 'Every table is empty.' : '';
  return [reasonFor(grade), answer ? answerText(answer) : '', data];
}

/** The marks come first, and the reasons after them. */
export function marksCsv(
  { exercises }: ExerciseSet,
  rows: readonly MarkedRow[],
  usesSolver: boolean,
): string {
  const numbers = exercises.map((_, at) => at + 1);
  const header = [
    'student',
    'file',
    'total',
    'out of',
    'not marked',
    ...numbers.map((number) => `mark ${number}`),
    'note',
    'solver',
    ...numbers.flatMap((number) => [`why ${number}`, `answer ${number}`, `data ${number}`]),
  ];
  const lines = rows.map(({ student, file, notes, marks }): Field[] => [
    student,
    file,
    marks ? countOf('passed', marks) : '',
    exercises.length,
    marks ? countOf('unmarked', marks) : exercises.length,
    ...exercises.map((_, at) => scoreOf(marks?.[at])),
    notes.join(' '),
    usesSolver ? 'used' : 'not used',
    ...exercises.flatMap((_, at) => detailsOf(marks?.[at])),
  ]);
  const fitted = lines.map((line) =>
    line.map((field) => (typeof field === 'string' ? shortened(field, LONGEST_CELL) : field)),
  );
  // Text is always quoted, since some spreadsheets also split a line at a semicolon or a tab.
  const quotes = (field: Field): boolean => typeof field === 'string' && field !== '';
  return `${Papa.unparse([header, ...fitted], { escapeFormulae: FORMULA, quotes })}\r\n`;
}
