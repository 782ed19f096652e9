/**
 * "Which columns may be NULL?" The analysis errs towards "may", so it is trusted only when it says
 * "never". That a column may be NULL takes data on which it is.
 */
import { plainText } from '../../base/wording.ts';
import { reasonsFor } from '../../facts/fact.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import { isNot, ref } from '../../plan/build.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan } from '../../plan/node.ts';
import type { Finding } from '../../search/search.ts';
import type { ExerciseOf } from '../links/exerciseSchema.ts';
import { hunt } from './hunt.ts';
import { EXACTLY_RIGHT, refused, type Grade, type Review } from './model.ts';
import type { Subject } from './subject.ts';

/** With neither, it is undecided, and either answer passes. */
interface ColumnTruth {
  readonly name: string;
  readonly whyNever?: string;
  /** It takes a search, so it is asked for only where it matters. */
  readonly witness?: () => Finding | undefined;
}

/** Data on which it matters whether the rows with a NULL in the column are dropped. */
function witnessFor({ setup }: Subject, plan: Plan, column: Column): Finding | undefined {
  const { root: input, nextId: id } = plan;
  const root = { kind: 'filter', id, input, condition: isNot(ref(column), null) } as const;
  const right = { ...plan, root, nextId: id + 1 };
  const { found } = hunt(setup, { left: plan, right, leftIs: 'reference' });
  return found?.kind === 'rows' ? found : undefined;
}

function truthsOf(subject: Subject, plan: Plan): ColumnTruth[] {
  const nullability = new NullabilityAnalysis(plan.root, SOUND_RULES.fixpoint);
  return plan.columns.map((column) => {
    const { name } = column;
    const fact = nullability.output(plan.root, column);
    if (fact.nullable) return { name, witness: () => witnessFor(subject, plan, column) };
    return { name, whyNever: `${reasonsFor(column, fact).map(plainText).join(', ')}.` };
  });
}

export function reviewNullable(subject: Subject, { query }: ExerciseOf<'nullable'>): Review {
  const truths = truthsOf(subject, subject.given('The query', query).plan);
  const suspects = truths.filter(({ witness }) => witness);
  const shown = suspects.filter(({ witness }) => witness?.());
  const nullable = shown.map(({ name }) => name);
  const open = suspects.filter((each) => !shown.includes(each)).map(({ name }) => name);
  const doubt = open.length > 0 ? ` Undecided, so either answer passes: ${open.join(', ')}.` : '';
  return { remark: `May be NULL: ${nullable.join(', ') || 'none'}.${doubt}` };
}

export function gradeNullable(
  subject: Subject,
  { query }: ExerciseOf<'nullable'>,
  ticked: readonly number[],
): Grade {
  const { plan } = subject.given('The query', query);
  if (!ticked.every((at) => at in plan.columns)) return refused('The query has no such column.');
  for (const [at, { name, witness, whyNever }] of truthsOf(subject, plan).entries()) {
    const isTicked = ticked.includes(at);
    if (isTicked && whyNever) return refused(`“${name}” should not be ticked: ${whyNever}`);
    const found = !isTicked && witness?.();
    if (found) {
      return subject.breakage(`“${name}” is NULL on this data.`, found, { 'It returns': plan });
    }
  }
  return EXACTLY_RIGHT;
}
