/** Holds the optimized plan against the plan as written, and finds the step to blame. */
import type { Settings } from '../bugs/settings.ts';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import type { ResultDiff } from '../explain/view.ts';
import { optimize, type Optimization, type Step } from '../optimize/driver.ts';
import type { Plan } from '../plan/node.ts';
import { compileAnswer, type Answer } from './answer.ts';
import { diffAnswers, isSame } from './diff.ts';
import { compileDoubts, sparesRowCount, type Doubt } from './unspecifiedOrder.ts';

/** A stopped run keeps this many rows beyond the right answer's. */
const ROWS_KEPT = 100;
/** A sound plan may cost somewhat more than the plan as written without being called wrong. */
const LEEWAY = 4;

export interface Trial extends Optimization {
  readonly written: Plan;
  readonly final: Plan;
  readonly data: Data;
  readonly settings: Settings;
  /** What every plan after the written one may spend. */
  readonly budget: Budget;
  readonly original: Answer;
  readonly optimized: Answer;
  readonly diff: ResultDiff;
  readonly verdict: 'same' | 'different' | 'inconclusive';
  /** Why the verdict is inconclusive, when the plan as written ran to its end. */
  readonly doubt?: Doubt;
  readonly culprit: number | null;
}

export function cutShort(answer: Answer, expectedRows: number): Answer {
  if (answer.status === 'ok') return answer;
  return {
    ...answer,
    rows: answer.status === 'error' ? [] : answer.rows.slice(0, expectedRows + ROWS_KEPT),
  };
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
    guards.some(({ violation }) => violation) ||
    settings.bugs.some((bug) => bug.operator === rule || (bug.nullability && claims.length > 0));
  const found = steps.findIndex((step) => isSuspect(step) && differs(step));
  let culprit = found >= 0 ? found : steps.length - 1;
  while (culprit > 0 && differs(steps[culprit - 1])) culprit--;
  return culprit;
}

/** The open order that may explain why two answers differ, if there is one. */
export function excuseAmong(
  doubts: readonly Doubt[],
  plan: Plan,
  original: Answer,
  other: Answer,
): Doubt | undefined {
  const countsDiffer = other.status === 'ok' && other.rows.length !== original.rows.length;
  return doubts.find(({ node }) => !(countsDiffer && sparesRowCount(node, plan.root)));
}

export function runTrial(written: Plan, data: Data, settings: Settings, allowed: Budget): Trial {
  const { steps, withheld, isFinished } = optimize(written, settings);
  const original = cutShort(compileAnswer(written)(data, allowed), 0);
  const budget = withLeeway(allowed, original);
  const answerAfter = ({ after, failure }: Step): Answer =>
    failure
      ? { ...original, status: 'error', error: failure, rows: [] }
      : cutShort(
          compileAnswer(after)(data, budget),
          original.status === 'ok' ? original.rows.length : 0,
        );
  const last = steps.at(-1);
  const optimized = last ? answerAfter(last) : original;
  const diff = diffAnswers(original, optimized);
  const trial = {
    written,
    final: last?.after ?? written,
    data,
    settings,
    budget,
    steps,
    withheld,
    isFinished,
    original,
    optimized,
    diff,
    culprit: null,
  };

  // A sound rewrite may come to look at an opaque value that the query as written only passed on.
  const isRefused = optimized.error?.kind === 'unsupported' && !last?.failure;
  if (original.status !== 'ok' || isRefused) return { ...trial, verdict: 'inconclusive' };
  if (optimized.status === 'ok' && isSame(diff)) return { ...trial, verdict: 'same' };
  const doubts = last?.failure ? [] : compileDoubts(written)(data, budget);
  const doubt = excuseAmong(doubts, written, original, optimized);
  if (doubt) return { ...trial, verdict: 'inconclusive', doubt };

  const differs = (step: Step): boolean => {
    const answer = step === last ? optimized : answerAfter(step);
    if (answer.status === 'ok' && isSame(diffAnswers(original, answer))) return false;
    return !excuseAmong(doubts, written, original, answer);
  };
  return { ...trial, verdict: 'different', culprit: blame(steps, settings, differs) };
}
