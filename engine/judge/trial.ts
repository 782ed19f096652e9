/** Holds the optimized plan against the plan as written, and finds the step to blame. */
import type { Settings } from '../bugs/settings.ts';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { optimize, type Optimization, type Step } from '../optimize/driver.ts';
import type { Plan } from '../plan/node.ts';
import { compileAnswer, type Answer } from './answer.ts';
import type { ResultDiff } from './diff.ts';
import { againstStep, Judge, type Ruling, type WrittenRun } from './judge.ts';
import type { Doubt } from './unspecifiedOrder.ts';

/** A stopped run keeps this many rows beyond the right answer's. */
const ROWS_KEPT = 100;
/** A sound plan may cost somewhat more than the plan as written without being called wrong. */
const LEEWAY = 4;

/** Its `budget` is what every plan after the written one may spend. */
export interface Trial extends Optimization, WrittenRun {
  readonly final: Plan;
  readonly settings: Settings;
  readonly optimized: Answer;
  readonly diff: ResultDiff;
  readonly verdict: 'same' | 'different' | 'inconclusive';
  /** Why the verdict is inconclusive, when the plan as written ran to its end. */
  readonly doubt?: Doubt;
  readonly culprit: number | null;
}

export function cutShort(answer: Answer, expectedRows: number): Answer {
  if (answer.status === 'ok') return answer;
  const kept = answer.status === 'error' ? 0 : expectedRows + ROWS_KEPT;
  return { ...answer, rows: answer.rows.slice(0, kept) };
}

function withLeeway(budget: Budget, { status, spent }: Answer): Budget {
  if (status !== 'ok') return budget;
  const allowed = (part: keyof Budget): number => Math.max(budget[part], LEEWAY * spent[part]);
  return {
    rows: budget.rows,
    iterations: allowed('iterations'),
    memory: allowed('memory'),
    work: allowed('work'),
  };
}

/** Sound steps on true facts cannot change a result, so the others are run first. */
function blame(
  steps: readonly Step[],
  settings: Settings,
  differs: (step: Step) => boolean,
): number {
  const isSuspect = ({ rule, guards, claims }: Step): boolean =>
    rule.isUsers === true ||
    guards.some(({ violation }) => violation) ||
    settings.bugs.some((bug) => bug.operator === rule || (bug.nullability && claims.length > 0));
  const found = steps.findIndex((step) => isSuspect(step) && differs(step));
  let culprit = found >= 0 ? found : steps.length - 1;
  while (culprit > 0 && differs(steps[culprit - 1])) culprit--;
  return culprit;
}

function verdictOf({ left, difference, doubt, refusal }: Ruling): Trial['verdict'] {
  if (difference) return 'different';
  return (left.error ?? doubt ?? refusal) ? 'inconclusive' : 'same';
}

export function runTrial(written: Plan, data: Data, settings: Settings, allowed: Budget): Trial {
  const optimization = optimize(written, settings);
  const original = cutShort(compileAnswer(written)(data, allowed), 0);
  const budget = withLeeway(allowed, original);
  const last = optimization.steps.at(-1);
  const judge = new Judge(againstStep(written, last));
  const ruling = judge.rule(data, budget, { left: original, right: last ? undefined : original });
  const expectedRows = original.error ? 0 : original.rows.length;
  const optimized = last ? cutShort(ruling.right, expectedRows) : original;
  const differs = (step: Step): boolean => {
    if (step === last) return true;
    const stepJudge = new Judge(againstStep(written, step));
    return stepJudge.rule(data, budget, { left: original }).difference !== undefined;
  };
  return {
    ...optimization,
    written,
    final: last?.after ?? written,
    data,
    settings,
    budget,
    original,
    optimized,
    diff: judge.diff(original, optimized),
    verdict: verdictOf(ruling),
    doubt: ruling.doubt,
    culprit: ruling.difference ? blame(optimization.steps, settings, differs) : null,
  };
}
