/** Grades in words, for the page, the command and the CSV alike. */
import { counted } from '../../base/wording.ts';
import type { Assurance, Grade } from '../grading/model.ts';
import type { Attempt } from '../links/exerciseSchema.ts';

function sureness(assurance: Assurance): string {
  switch (assurance.kind) {
    case 'exact':
      return 'That is right.';
    case 'searched': {
      const { databases } = assurance;
      const reach = databases === undefined ? '' : ` in ${counted(databases, 'database')}`;
      return `No counterexample found${reach}, which is not a proof.`;
    }
    case 'bounded':
      return [
        `No counterexample found, and none exists with up to ${counted(assurance.rows, 'row')} a table. It is not proved for larger tables.`,
        ...assurance.provisos,
      ].join(' ');
    case 'proved':
      return ['Proved right on all data.', ...assurance.provisos].join(' ');
  }
}

/** Why the grade is what it is. */
export function reasonFor(grade: Grade): string {
  return grade.kind === 'passed' ? sureness(grade.assurance) : grade.message;
}

/** An answer as text. Columns are counted from 1. */
export function answerText({ query, setup, rows, nullable, guards }: Attempt): string {
  if (rows) return rows.map((row) => `(${row.join(', ')})`).join('\n') || 'no rows';
  if (nullable) return nullable.map((at) => `column ${at + 1}`).join(', ') || 'no column';
  if (guards) return guards.join('\n') || 'no guard';
  return (query ?? setup ?? '').trim();
}
