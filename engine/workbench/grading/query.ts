/** "Write a query": searches for data on which it and the reference answer differ. */
import { counted } from '../../base/wording.ts';
import { numbered } from '../../bind/tableFunctions.ts';
import type { Contest } from '../../judge/judge.ts';
import { Ids } from '../../plan/ids.ts';
import { lazily } from '../../plan/memo.ts';
import type { Plan } from '../../plan/node.ts';
import type { Finding } from '../../search/search.ts';
import { BIGINT } from '../../types/index.ts';
import type { QueryExercise } from '../links/exerciseSchema.ts';
import { assuranceOf, briefProof, fairFindOf, leavesNothingToFind } from './certainty.ts';
import { columnMismatch, familiesOf } from './columns.ts';
import { unmetDemand } from './constructs.ts';
import { FIRST_DATABASES, hunt, type Means } from './hunt.ts';
import { refused, type Grade, type Review } from './model.ts';
import { ExerciseFault, type Subject } from './subject.ts';

export const NO_ORDER_BY =
  'The rows are right, but their order matters here, and this query has no ORDER BY.';

const BREAKAGES: Record<Finding['kind'], string> = {
  rows: 'The query gives another result than it should on this data.',
  error: 'The query fails on this data.',
  endless: 'The query does not finish on this data.',
};

export function referenceOf(
  subject: Subject,
  { answer }: QueryExercise,
): ReturnType<Subject['given']> {
  return subject.given('The reference answer', answer);
}

/** Under a LIMIT, ORDER BY chooses the rows, and a query may choose the same ones in another way. */
export function asksForOrder({ orderedBy, root }: Plan): boolean {
  return orderedBy.length > 0 && root.kind !== 'limit';
}

export function reviewQuery(subject: Subject, exercise: QueryExercise): Review {
  const { answer } = referenceOf(subject, exercise);
  const grade = gradeQuery(subject, exercise, exercise.answer, { databases: FIRST_DATABASES });
  if (grade.kind !== 'passed') {
    throw new ExerciseFault(`The reference answer would not pass. ${grade.message}`);
  }
  return { remark: `On these tables, the answer has ${counted(answer.rows.length, 'row')}.` };
}

/** Holds a sorted query to the order that it gives, or a tie would pass for the reference's order. */
function withoutTies(plan: Plan): Plan {
  if (plan.orderedBy.length === 0) return plan;
  const ids = new Ids(plan.nextId);
  const place = ids.column('place', BIGINT);
  const root = numbered(plan.root, place, ids);
  return { ...plan, root, orderedBy: [place], nextId: ids.next };
}

/** Throws SqlError where the query cannot be planned. */
export function gradeQuery(
  subject: Subject,
  exercise: QueryExercise,
  query: string,
  { databases, z3 }: Means,
): Grade {
  const expected = referenceOf(subject, exercise).plan;
  const actual = subject.plan(query);
  const [wanted, given] = [expected, actual].map((plan) => familiesOf(plan, subject.dialect));
  const objection = unmetDemand(exercise, subject, query, actual) ?? columnMismatch(wanted, given);
  if (objection) return refused(objection);

  const contest: Contest = { left: expected, right: withoutTies(actual), leftIs: 'reference' };
  const proof = lazily(() => z3 && briefProof(z3, subject.setup, { ...contest, right: actual }));
  const isSettled = (): boolean => leavesNothingToFind(proof(), contest);
  const { found, progress, isCutShort } = hunt(subject.setup, contest, { databases, isSettled });
  const plans = { 'It should return': expected, 'It returns': actual };
  if (found) return subject.breakage(BREAKAGES[found.kind], found, plans);
  if (progress.refused) return { kind: 'unmarked', message: progress.refused.message };
  if (asksForOrder(expected) && actual.orderedBy.length === 0) return refused(NO_ORDER_BY);
  if (isCutShort || progress.databases === 0) {
    const tried = counted(progress.databases, 'database');
    return { kind: 'unmarked', message: `The check ran out of its budget after ${tried}.` };
  }
  const needle = fairFindOf(proof());
  if (needle) return subject.breakage(`${BREAKAGES.rows} Only the solver found it.`, needle, plans);
  return { kind: 'passed', assurance: assuranceOf(proof(), progress.databases) };
}
