/** "Find data that parts these two queries": runs both on the student's rows. */
import { orSqlError, SqlError } from '../../base/error.ts';
import { counted } from '../../base/wording.ts';
import { requireKnown, type TableSchema } from '../../catalog/schema.ts';
import { budgetFor } from '../../execute/budget.ts';
import { Judge, type Contest, type Ruling } from '../../judge/judge.ts';
import { rowsOf, sizeOf } from '../../search/databases.ts';
import { insertsFor } from '../../search/inserts.ts';
import { foundTables } from '../../search/search.ts';
import { tablesFor } from '../../search/tables.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import type { ExerciseOf } from '../links/exerciseSchema.ts';
import { hunt } from './hunt.ts';
import { EXACTLY_RIGHT, refused, type Grade, type Review } from './model.ts';
import { ExerciseFault, shownResult, type Subject } from './subject.ts';

/** With many more, the slower query would run out of budget, and seem to differ. */
const MOST_ADDED_ROWS = 50;

function contestOf(subject: Subject, { left, right }: ExerciseOf<'data'>): Contest {
  return { left: subject.given('Query A', left).plan, right: subject.given('Query B', right).plan };
}

function rule(contest: Contest, { data }: Setup): Ruling {
  return new Judge(contest).rule(data, budgetFor(data));
}

export function reviewData(subject: Subject, exercise: ExerciseOf<'data'>): Review {
  const contest = contestOf(subject, exercise);
  if (rule(contest, subject.setup).difference) {
    throw new ExerciseFault('The queries already differ on the rows that the tables start with.');
  }
  const { found, progress } = hunt(subject.setup, contest);
  const parting = found ?? progress.failure;
  return {
    remark: parting
      ? `It can be done with ${counted(parting.rowCount, 'row')}.`
      : 'The search found no data that parts them, so there may be no answer.',
  };
}

function columnsOf(table: TableSchema | undefined): string {
  return JSON.stringify(table?.columns.map(({ name, declared }) => [name, declared.base.name]));
}

/**
 * Only the rows of the student's setup count. They are put into the exercise's own tables, so
 * nothing is gained by dropping a constraint or changing a view. Throws SqlError.
 */
export function gradeData(subject: Subject, exercise: ExerciseOf<'data'>, text: string): Grade {
  const contest = contestOf(subject, exercise);
  const tables = tablesFor(subject.setup, [contest.left, contest.right]);
  const typed = runSetup(text, { dialect: subject.dialect });
  const typedTables = typed.relations.filter((relation) => relation.kind === 'table');
  const altered = tables.find(
    ({ name, schema }) =>
      columnsOf(typedTables.find((table) => table.name === name)) !== columnsOf(schema),
  );
  if (altered) {
    return refused(`Only rows may change, and “${altered.name}” no longer has the task’s columns.`);
  }
  for (const table of typed.data.values()) requireKnown(table, []);

  const rows = rowsOf(tables, typed.data);
  const most = sizeOf(rowsOf(tables, subject.setup.data)) + MOST_ADDED_ROWS;
  if (sizeOf(rows) > most) return refused(`The data may have at most ${counted(most, 'row')}.`);
  const broken = 'These rows break a constraint of the task’s tables.';
  const inserts = insertsFor(tables, rows);
  if (inserts === undefined) return refused(broken);
  const setup = orSqlError(() => subject.holding(inserts));
  if (setup instanceof SqlError) return refused(`${broken} ${setup.message}`);

  const ruling = rule(contest, setup);
  if (ruling.difference) return EXACTLY_RIGHT;
  if (ruling.refusal) return { kind: 'unmarked', message: ruling.refusal.message };
  return {
    kind: 'broken',
    message: whyNotParted(ruling),
    tables: foundTables(tables, rows),
    inserts,
    setup: setup.text,
    results: [
      shownResult('Query A', contest.left, ruling.left),
      shownResult('Query B', contest.right, ruling.right),
    ],
  };
}

function whyNotParted({ left, doubt }: Ruling): string {
  if (doubt) return `On this data, the difference may rest on ${doubt.reason}.`;
  return left.error ? 'Neither query runs on this data.' : 'The queries agree on this data.';
}
